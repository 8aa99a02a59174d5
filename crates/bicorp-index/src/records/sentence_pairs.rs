//! Pairs of sentences in one language, as the user gave them.

use bicorp_text::Language;
use serde::Serialize;

use super::skipped::{Skipped, skip_warnings};

/// Two sentences that may say the same.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SentencePair {
    /// Its number from 1: in a table, its data row.
    pub row: usize,
    /// The first sentence and the second. Their order changes no score.
    pub texts: [String; 2],
    /// Whether they are paraphrases, where that is known.
    pub label: Option<bool>,
}

impl SentencePair {
    /// A pair, with its label if it has one.
    pub fn new(row: usize, texts: [impl Into<String>; 2], label: Option<bool>) -> SentencePair {
        SentencePair { row, texts: texts.map(Into::into), label }
    }
}

/// Pairs to score, or to learn from.
#[derive(Clone, Debug)]
pub struct SentencePairs {
    #[doc(hidden)]
    pub name: String,
    #[doc(hidden)]
    pub pairs: Vec<SentencePair>,
    #[doc(hidden)]
    pub skipped: Vec<Skipped>,
}

impl SentencePairs {
    /// Pairs that messages call `name`.
    pub fn new(name: impl Into<String>, pairs: Vec<SentencePair>) -> SentencePairs {
        SentencePairs { name: name.into(), pairs, skipped: Vec::new() }
    }

    /// The pairs, in input order.
    pub fn pairs(&self) -> &[SentencePair] {
        &self.pairs
    }

    /// The records that could not be read, as messages.
    #[doc(hidden)]
    pub fn warnings(&self) -> Vec<String> {
        skip_warnings(&self.name, &self.skipped)
    }

    #[doc(hidden)]
    pub fn detect_language(&self) -> Language {
        Language::detect(&self.pairs.iter().map(|pair| &*pair.texts[0]).collect::<Vec<_>>())
    }
}
