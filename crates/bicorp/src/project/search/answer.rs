//! The result of a search.

use bicorp_base::{Both, Side};
use bicorp_terms::Standing;
use serde::Serialize;

/// A word or phrase, its translations and its uses.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Search {
    /// What was asked.
    pub query: String,
    /// The side whose language it was taken to be in.
    pub side: Side,
    /// How often it occurs in each corpus.
    pub frequency: Both<usize>,
    /// Whether the phrase itself does not occur, and these are its content words with others between them.
    pub is_loose: bool,
    /// Best first.
    pub translations: Vec<Translation>,
    /// How many sentence pairs hold it.
    pub total_pairs: usize,
    /// Those asked for. Pairs with its very spelling come first, then those with a translation, then the surest.
    pub pairs: Vec<SearchPair>,
    /// How many sentences hold it and are in no pair.
    pub total_uses: usize,
    /// Those asked for: with its very spelling first, and otherwise in the corpus's order.
    pub uses: Vec<SearchUse>,
    /// Why there are no sentences, if there are none.
    pub reason: Option<String>,
    /// What may have been meant, in that case.
    pub suggestions: Vec<String>,
}

/// A translation of a query.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Translation {
    /// Its dictionary form. It is in the source language if the query is in the target language.
    pub target: String,
    /// Whether it was accepted, listed or only proposed.
    pub standing: Standing,
    /// The weight of its evidence, from 0 to 1. It orders the translations, and is no probability.
    pub score: f32,
    /// The probability that it is right, if the glossary or its ranker gave one.
    pub confidence: Option<f32>,
    /// The sentence pairs that hold both the query and it.
    pub pairs: usize,
    /// How often it occurs in its corpus.
    pub frequency: usize,
}

/// Two sentences that translate each other.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SearchPair {
    /// The source sentence's document.
    pub source_id: String,
    /// The target sentence's document.
    pub target_id: String,
    /// The source sentence, in the user's wording if there is one.
    pub source_text: String,
    /// The target sentence, likewise.
    pub target_text: String,
    /// Where the query or its translation stands in the source sentence: starts and ends, in Unicode characters.
    pub source_marks: Vec<[usize; 2]>,
    /// The same for the target sentence.
    pub target_marks: Vec<[usize; 2]>,
    /// The probability that the sentences translate each other.
    pub score: f32,
    /// Whether a person accepted the pair.
    pub accepted: bool,
    /// Which of the translations is marked. Without one, the marks are the words that are linked to the query's.
    pub translation: Option<String>,
}

/// A sentence that has no known translation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SearchUse {
    /// Its corpus.
    pub side: Side,
    /// Its document.
    pub id: String,
    /// Whether it is in the document's title rather than its text.
    pub in_title: bool,
    /// Where it begins there, in Unicode characters; 0 if the project lacks the document.
    pub start: usize,
    /// The sentence.
    pub text: String,
    /// Where the query stands in it.
    pub marks: Vec<[usize; 2]>,
}
