//! The result of scoring or mining.

use bicorp_index::SentencePair;
use bicorp_text::Language;
use serde::Serialize;

use crate::model::Training;

/// Scored pairs of sentences.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Paraphrases {
    /// The language in which they were analysed.
    pub language: Language,
    /// What the model learnt from; none if the score is the unsupervised one.
    pub training: Option<Training>,
    /// How a corpus was searched; none for given pairs.
    #[doc(hidden)]
    pub search: Option<ParaphraseSearch>,
    /// The pairs that were scored.
    pub scored: usize,
    /// Those that count as paraphrases.
    pub accepted: usize,
    /// The share of the pairs that came with a label for which the decision agrees with it.
    pub accuracy: Option<f64>,
    /// All given pairs in their order, or a corpus's paraphrases from the best down.
    #[serde(skip)]
    pub pairs: Vec<ScoredSentences>,
    /// What the user should know.
    #[serde(skip)]
    pub warnings: Vec<String>,
}

/// The counts of a search for paraphrases.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct ParaphraseSearch {
    /// The documents read.
    pub documents: usize,
    /// The clusters of them whose sentences were compared.
    pub clusters: usize,
}

/// A pair with its score and decision.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ScoredSentences {
    /// The sentences.
    #[serde(flatten)]
    pub pair: SentencePair,
    /// From 0 to 1: a model's probability of a paraphrase, or else the overlap of words and character
    /// n-grams.
    pub score: f32,
    /// Whether the score reaches the threshold.
    pub paraphrase: bool,
    /// The ids of the documents that a mined pair comes from.
    pub documents: Option<[String; 2]>,
}
