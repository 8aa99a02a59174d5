//! The tuned numbers of the word aligner.

/// The EM iterations of each model, which starts from what the one before has learnt.
pub(crate) struct Training {
    /// IBM Model 1, which only has to initialise the translation table.
    pub model_one_iterations: usize,
    /// The HMM.
    pub hmm_iterations: usize,
    /// The HMM with fertility.
    pub fertility_iterations: usize,
    /// The most words a side of a pair that is aligned. A longer text is no sentence, and takes quadratic
    /// time.
    pub max_words: usize,
}

pub(crate) const TRAINING: Training =
    Training { model_one_iterations: 3, hmm_iterations: 2, fertility_iterations: 2, max_words: 500 };

/// Pseudocounts.
pub(crate) struct Smoothing {
    /// The links that are added for two words that are likely translations beforehand.
    pub seed_links: f32,
    /// The links of each word that are spread by unigram frequency, so that a word seen once or twice proves
    /// little.
    pub translation: f32,
    /// Added to the text's size in a unigram frequency. Without it every word of a short text would seem
    /// common, and a dictionary entry no better than chance.
    pub unigram_words: usize,
    /// Added to each jump's count, so that a few pairs cannot forbid one.
    pub jumps: f32,
    /// The occurrences of each word that have the fertility distribution of all words together.
    pub fertility: f32,
}

pub(crate) const SMOOTHING: Smoothing =
    Smoothing { seed_links: 1.0, translation: 1.0, unigram_words: 500, jumps: 1.0, fertility: 10.0 };
