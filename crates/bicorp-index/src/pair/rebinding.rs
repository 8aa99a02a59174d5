//! Changing a pair's dictionary, without analysing its corpora again.

use std::mem;

use bicorp_base::{Side, fingerprint};
use bicorp_math::ratio;

use super::orientation::DictionaryUse;
use super::translations::Translations;
use super::{CorpusPair, part_entries};
use crate::dictionary::{Dictionary, Entry};
use crate::parameters::GOOD_COVERAGE;

impl CorpusPair {
    /// Whether its dictionary is still to be learnt: it has none, or only an encoder's words.
    #[doc(hidden)]
    pub fn awaits_learning(&self) -> bool {
        self.dictionaries.len() == usize::from(self.seeds.is_some())
    }

    /// Whether the user's dictionaries lack so many of the running content words that more are worth learning.
    #[doc(hidden)]
    pub fn has_words_to_learn(&self) -> bool {
        let translated_share = |side: Side| {
            let (terms, links) = (&self.sides[side].vocabulary().terms, &self.translations[side].links);
            let count = |is_counted: &dyn Fn(usize) -> bool| -> f64 {
                let counted = terms.iter().enumerate().filter(|(at, term)| !term.is_stop && is_counted(*at));
                counted.map(|(_, term)| f64::from(term.count)).sum()
            };
            ratio(count(&|term| !links.row(term).is_empty()), count(&|_| true))
        };
        self.is_dictionary_learnt() || Side::BOTH.iter().all(|&side| translated_share(side) < GOOD_COVERAGE)
    }

    /// Adds the words that an encoder linked to any entries that it has. All then count as learnt.
    #[doc(hidden)]
    pub fn set_seeds(&mut self, seeds: Dictionary) {
        if !seeds.entries.is_empty() {
            self.add_learnt(&seeds);
            self.seeds = Some(seeds);
        }
    }

    /// Takes a dictionary that was learnt from these corpora, in place of any but an encoder's words.
    #[doc(hidden)]
    pub fn set_learnt_dictionary(&mut self, learnt: Dictionary) {
        if self.seeds.is_none() {
            (self.dictionaries, self.entries) = Default::default();
        }
        self.add_learnt(&learnt);
    }

    /// Lends such a dictionary to the pair, for some `work` only.
    #[doc(hidden)]
    pub fn with_learnt_dictionary<T>(
        &mut self,
        learnt: Dictionary,
        work: impl FnOnce(&CorpusPair) -> T,
    ) -> T {
        let own =
            (self.translations.clone(), self.entries.clone(), self.dictionaries.clone(), self.fingerprint);
        self.set_learnt_dictionary(learnt);
        let result = work(self);
        (self.translations, self.entries, self.dictionaries, self.fingerprint) = own;
        result
    }

    /// All of a learnt dictionary's words occur in the corpora, so by the usual rule they would be perfectly
    /// comparable. Instead every word counts, and one that it lacks counts as untranslated.
    fn add_learnt(&mut self, learnt: &Dictionary) {
        let own = mem::take(&mut self.entries).into_iter().map(|(_, entry)| entry);
        let all: Vec<Entry> = own.chain(learnt.entries.iter().cloned()).collect();
        let (mut translations, linked) = Translations::bind(&all.iter().collect::<Vec<_>>(), &self.sides);
        for side in Side::BOTH {
            translations[side].count_every_term(&self.sides[side]);
            // These are not the pair's `unlinked` entries.
            translations[side].unlinked_units.clear();
        }
        self.fingerprint = fingerprint(&(self.fingerprint, &learnt.entries));
        self.dictionaries.push(DictionaryUse::learnt(learnt));
        (self.translations, self.entries) = (translations, part_entries(&linked, all).0);
    }

    /// Drops the entries whose source side has the stems of one of these texts, and counts the linked ones.
    #[doc(hidden)]
    pub fn hold_out_entries(&mut self, texts: &[String]) -> usize {
        let analyzer = &self.sides.source.analyzer;
        let stems = |text: &str| analyzer.words(text).into_iter().map(|word| word.term).collect::<Vec<_>>();
        let hidden: foldhash::HashSet<_> = texts.iter().map(|text| stems(text)).collect();
        let is_kept = |entry: &&Entry| !hidden.contains(&stems(&entry.words.source));
        let mut kept: Vec<&Entry> = self.entries.iter().map(|(_, entry)| entry).filter(is_kept).collect();
        let count = self.entries.len() - kept.len();
        // They too count among a word's translations.
        kept.extend(self.unlinked.iter().filter(is_kept));
        if kept.len() < self.entries.len() + self.unlinked.len() {
            let (translations, linked) = Translations::bind(&kept, &self.sides);
            self.fingerprint = fingerprint(&(self.fingerprint, texts));
            (self.entries, self.unlinked) = part_entries(&linked, kept.into_iter().cloned());
            self.translations = translations;
        }
        count
    }
}
