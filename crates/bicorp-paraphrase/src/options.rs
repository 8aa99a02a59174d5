//! The options of training, scoring and mining.

use bicorp_text::{Analysis, Language};

/// How to learn and find paraphrases.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ParaphraseOptions {
    /// The language; when absent, the model's, or else detected.
    pub language: Option<Language>,
    /// How text becomes terms. A model keeps the analysis that it was trained with.
    pub analysis: Analysis,
    /// The score from which a pair counts as a paraphrase.
    pub threshold: f32,
    /// The seed of training.
    pub seed: u64,
}

impl Default for ParaphraseOptions {
    fn default() -> Self {
        ParaphraseOptions { language: None, analysis: Analysis::default(), threshold: 0.5, seed: 0 }
    }
}
