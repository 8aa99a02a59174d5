//! The word that a spelling stands for, where stemming does not reach it: `women`, `학교에`, `בגשר`.
//!
//! Irregular forms are certain. An affix or one of Hunspell's lemmas may be a chance likeness, so the analyzer first
//! learns which words there are, from the corpus and then from the dictionary.

use std::collections::BTreeSet;
use std::sync::Arc;

use rayon::prelude::*;

use super::{Analysis, Analyzer, MAX_STEMMED_BYTES};
use crate::adaptation::{Adaptation, function_words};
use crate::hunspell::Hunspell;

impl Analyzer {
    /// The same analyzer, asking this dictionary for the lemmas of words that meet no entry.
    pub fn with_hunspell(self, hunspell: Option<Arc<Hunspell>>) -> Analyzer {
        Analyzer { hunspell: hunspell.filter(|_| self.analysis == Analysis::Standard), ..self }
    }

    /// The same analyzer as a model left it. It learns nothing from further corpora.
    pub fn with_adaptation(mut self, adaptation: Adaptation) -> Analyzer {
        self.headword_stems = self.stems(&adaptation.headwords).into_iter().collect();
        Analyzer { adaptation, is_settled: true, ..self }
    }

    /// What a model must keep, to read these spellings as it does.
    pub fn adaptation<'a>(&self, spellings: impl Iterator<Item = &'a str>) -> Adaptation {
        let mut adaptation = self.adaptation.clone();
        if self.hunspell.is_some() {
            adaptation.lemmas.extend(spellings.filter_map(|word| Some((self.fold(word), self.base(word)?))));
        }
        adaptation
    }

    /// The function words that it found, for want of a stop list.
    pub fn function_words(&self) -> impl Iterator<Item = &str> {
        self.adaptation.function_words.iter().map(String::as_str)
    }

    /// Learns from a corpus's spellings and their counts. Returns whether any term may have changed.
    pub fn adapt_to_corpus<'a>(&mut self, spellings: impl Iterator<Item = (&'a str, u32)> + Clone) -> bool {
        if self.is_settled {
            return false;
        }
        if self.lacks_stop_list {
            self.adaptation.function_words = function_words(spellings.clone(), |word| self.fold(word));
        }
        if !self.affixes.is_empty() {
            let marked = spellings.flat_map(|(word, _)| self.affixes.marked_words(&self.fold(word)));
            self.adaptation.hosts = marked.collect();
        }
        !self.adaptation.function_words.is_empty() || !self.adaptation.hosts.is_empty()
    }

    /// Learns from a dictionary's entries, each a word of this language and its translation. Returns whether any term
    /// may have changed.
    pub fn adapt_to_dictionary<'a>(
        &mut self,
        entries: impl Iterator<Item = (&'a str, &'a str)> + Clone,
        is_other_stop_word: impl Fn(&str) -> bool,
    ) -> bool {
        let has_released = self.release_content_words(entries.clone(), is_other_stop_word);
        if self.affixes.is_empty() && self.hunspell.is_none() {
            return has_released;
        }
        let words = entries.map(|(word, _)| word.trim()).filter(|word| !word.contains(' '));
        let headwords: BTreeSet<String> = words.map(|word| self.fold(word)).collect();
        self.headword_stems.extend(self.stems(&headwords));
        let has_headwords = !headwords.is_empty();
        if !self.affixes.is_empty() {
            self.adaptation.headwords.extend(headwords);
        }
        has_released || has_headwords
    }

    /// A short, frequent word is no function word if the dictionary translates it, and never by a stop word.
    fn release_content_words<'a>(
        &mut self,
        entries: impl Iterator<Item = (&'a str, &'a str)>,
        is_other_stop_word: impl Fn(&str) -> bool,
    ) -> bool {
        let found = &self.adaptation.function_words;
        if self.is_settled || found.is_empty() {
            return false;
        }
        let (mut translated, mut confirmed) = (BTreeSet::new(), BTreeSet::new());
        for (word, translation) in entries.map(|(word, translation)| (self.fold(word), translation)) {
            if found.contains(&word) {
                if is_other_stop_word(translation) { &mut confirmed } else { &mut translated }.insert(word);
            }
        }
        let released = &translated - &confirmed;
        self.adaptation.function_words = found - &released;
        !released.is_empty()
    }

    fn stems(&self, words: &BTreeSet<String>) -> Vec<String> {
        words.par_iter().map(|word| self.stem(word.clone())).collect()
    }

    /// The folded word that a spelling is an irregular form of, or has affixes on.
    pub fn base(&self, word: &str) -> Option<String> {
        self.base_of(word, &self.fold(word))
    }

    pub(super) fn base_of(&self, word: &str, folded: &str) -> Option<String> {
        let listed = |folded: &str| {
            let kept = || self.adaptation.lemmas.get(folded).map(String::as_str);
            self.irregular.lemma(folded).or_else(kept).map(String::from)
        };
        let may_have_affixes = !self.affixes.is_empty() || self.hunspell.is_some();
        let found = listed(folded).or_else(|| {
            let base = (may_have_affixes && folded.len() <= MAX_STEMMED_BYTES)
                .then(|| self.without_affixes(word, folded))??;
            Some(listed(&base).unwrap_or(base))
        });
        found.filter(|base| base != folded && !self.is_stop(folded))
    }

    /// The first of a word's readings that is known: as it is spelt, or else by its stem.
    fn without_affixes(&self, word: &str, folded: &str) -> Option<String> {
        let Adaptation { headwords, hosts, .. } = &self.adaptation;
        let readings: Vec<Vec<String>> = self
            .affixes
            .hosts(folded)
            .into_iter()
            .map(|host| [vec![host.clone()], self.affixes.uninflected(&host)].concat())
            .collect();
        let known = |forms: &Vec<String>| {
            let headword = forms.iter().find(|form| headwords.contains(*form));
            // The corpus shows plurals to be words too, so there the uninflected form comes first.
            let attested = || forms.iter().rfind(|form| hosts.contains(*form));
            headword.or_else(attested).or(forms.first().filter(|host| self.is_stop(host))).cloned()
        };
        let has_entry = |word: &&String| self.headword_stems.contains(&self.stem((*word).clone()));
        let spelt = readings.iter().find_map(known);
        let by_stem = || readings.iter().flatten().find(has_entry).cloned();
        let found = spelt.or_else(by_stem);
        let Some(hunspell) = self.hunspell.as_ref().filter(|_| !found.iter().any(|word| has_entry(&word)))
        else {
            return found;
        };
        let lemmas = hunspell.lemmas(word, self.affixes.has_prefixes());
        let lemmas: Vec<String> = lemmas.iter().map(|lemma| self.fold(lemma)).collect();
        lemmas.iter().find(has_entry).or(found.as_ref()).or(lemmas.first()).cloned()
    }
}
