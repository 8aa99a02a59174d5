//! How much of a corpus the dictionary can translate.

use bicorp_math::{Top, ratio};
use serde::Serialize;

use super::translations::Translations;
use crate::corpus::CorpusIndex;

/// How many of the words that the dictionary lacks are listed.
const MISSING_WORDS: usize = 30;

/// A word and how often it occurs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct WordCount {
    /// Its most frequent spelling.
    pub word: String,
    /// Its occurrences in all spellings.
    pub count: usize,
}

/// The dictionary's coverage of one corpus. Stop words, numbers and lone letters are not counted.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Coverage {
    /// The share of running words that have an entry.
    pub tokens: f64,
    /// The share of distinct words that have an entry.
    pub types: f64,
    /// The most frequent words that have none.
    pub missing: Vec<WordCount>,
}

impl Coverage {
    pub(super) fn new(index: &CorpusIndex, translations: &Translations) -> Coverage {
        let vocabulary = index.vocabulary();
        let count = |term: usize| vocabulary.terms[term].count as usize;
        let is_known =
            |&term: &usize| translations.has_entry(term) || !translations.links.row(term).is_empty();
        let (known, unknown): (Vec<usize>, Vec<usize>) =
            (0..vocabulary.terms.len()).filter(|&term| vocabulary.is_content_word(term)).partition(is_known);
        let share = |known: usize, unknown: usize| ratio(known as f64, (known + unknown) as f64);
        let occurrences = |terms: &[usize]| terms.iter().map(|&term| count(term)).sum();
        let own = unknown.iter().filter(|&&term| index.is_own_content_word(term));
        let missing = Top::of(MISSING_WORDS, own.map(|&term| (term, count(term) as f32)))
            .iter()
            .map(|top| WordCount { word: vocabulary.display(top.index), count: count(top.index) })
            .collect();
        let tokens = share(occurrences(&known), occurrences(&unknown));
        Coverage { tokens, types: share(known.len(), unknown.len()), missing }
    }
}
