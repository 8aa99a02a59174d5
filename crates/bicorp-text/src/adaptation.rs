//! What an analyzer takes from one corpus and its dictionary.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::parameters::FUNCTION_WORDS;
use crate::spelling::is_han;

/// A model keeps this, so that it reads new text as it read its own. All its words are folded, and the names of its
/// fields are keys of the models' files.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Adaptation {
    /// What stands in for the stop list of a language that has none.
    pub(crate) function_words: BTreeSet<String>,
    /// The words of the dictionary, if the language attaches words to others.
    pub(crate) headwords: BTreeSet<String>,
    /// The words that the corpus shows to be whole, in such a language.
    pub(crate) hosts: BTreeSet<String>,
    /// The lemmas that a Hunspell dictionary gave, so that a model does without it.
    pub(crate) lemmas: BTreeMap<String, String>,
}

/// The words that are both frequent and short (Zipf's law of abbreviation), and no names. It needs only the count of
/// each spelling, which is all that a shard knows of its corpus.
pub(crate) fn function_words<'a>(
    spellings: impl Iterator<Item = (&'a str, u32)> + Clone,
    fold: impl Fn(&str) -> String,
) -> BTreeSet<String> {
    let total: f64 = spellings.clone().map(|(_, count)| f64::from(count)).sum();
    if total < FUNCTION_WORDS.min_corpus_words {
        return BTreeSet::new();
    }
    let is_short = |word: &str| {
        let letters = word.chars().map(|c| if is_han(c) { FUNCTION_WORDS.max_letters } else { 1 });
        letters.sum::<usize>() <= FUNCTION_WORDS.max_letters
    };
    let is_plain = |word: &str| !word.contains(|c: char| c.is_uppercase() || c.is_numeric());
    let least = FUNCTION_WORDS.min_count.max(FUNCTION_WORDS.min_share * total);
    let frequent = spellings.filter(|&(_, count)| f64::from(count) >= least).map(|(word, _)| word);
    frequent.filter(|word| is_short(word) && is_plain(word)).map(fold).collect()
}
