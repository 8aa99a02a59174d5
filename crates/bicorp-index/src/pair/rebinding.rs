//! Changing a pair's dictionary, without analysing its corpora again.

use bicorp_base::{Side, fingerprint};

use super::orientation::DictionaryUse;
use super::translations::Translations;
use super::{CorpusPair, linked_entries};
use crate::dictionary::{Dictionary, Entry};

impl CorpusPair {
    /// Takes a dictionary that was learnt from these corpora, in place of none.
    ///
    /// All its words occur in them, so by the usual rule they would be perfectly comparable. Instead every
    /// word counts, and one that it lacks counts as untranslated.
    #[doc(hidden)]
    pub fn set_learnt_dictionary(&mut self, learnt: Dictionary) {
        let entries: Vec<&Entry> = learnt.entries.iter().collect();
        let (mut translations, linked) = Translations::bind(&entries, &self.sides);
        Side::BOTH.into_iter().for_each(|side| translations[side].count_every_term(&self.sides[side]));
        self.fingerprint = fingerprint(&(self.fingerprint, &entries));
        self.dictionaries = vec![DictionaryUse::learnt(&learnt)];
        (self.translations, self.entries) = (translations, linked_entries(&linked, learnt.entries));
    }

    /// Lends such a dictionary to a pair that has none, for some `work` only.
    #[doc(hidden)]
    pub fn with_learnt_dictionary<T>(
        &mut self,
        learnt: Dictionary,
        work: impl FnOnce(&CorpusPair) -> T,
    ) -> T {
        let own_fingerprint = self.fingerprint;
        self.set_learnt_dictionary(learnt);
        let result = work(self);
        (self.translations, self.fingerprint) = (Translations::bind(&[], &self.sides).0, own_fingerprint);
        (self.dictionaries, self.entries) = Default::default();
        result
    }

    /// Drops the entries whose source side has the stems of one of these texts, and counts them.
    #[doc(hidden)]
    pub fn hold_out_entries(&mut self, texts: &[String]) -> usize {
        let analyzer = &self.sides.source.analyzer;
        let stems = |text: &str| analyzer.words(text).into_iter().map(|word| word.term).collect::<Vec<_>>();
        let hidden: foldhash::HashSet<_> = texts.iter().map(|text| stems(text)).collect();
        let all = self.entries.iter().map(|(_, entry)| entry);
        let kept: Vec<&Entry> = all.filter(|entry| !hidden.contains(&stems(&entry.words.source))).collect();
        let count = self.entries.len() - kept.len();
        if count > 0 {
            let (translations, linked) = Translations::bind(&kept, &self.sides);
            self.fingerprint = fingerprint(&(self.fingerprint, texts));
            (self.translations, self.entries) =
                (translations, linked_entries(&linked, kept.into_iter().cloned()));
        }
        count
    }
}
