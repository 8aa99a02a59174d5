//! The tuned numbers of paraphrase identification and mining.

use std::ops::RangeInclusive;

/// The features. Saved models were trained with these values, so a change needs new feature names.
pub(crate) struct FeatureExtraction {
    /// Words with a common prefix of this many characters are as a rule related, whatever the stemmer says.
    pub prefix_length: usize,
    /// The length of character n-grams: long enough to be part of a word, and no more.
    pub character_ngram: usize,
}

pub(crate) const FEATURES: FeatureExtraction = FeatureExtraction { prefix_length: 4, character_ngram: 3 };

/// Training. `cost` and `lexical_value` were chosen by cross-validation on the training pairs of the
/// Microsoft Research Paraphrase Corpus.
pub(crate) struct SvmTraining {
    /// The folds of cross-validation. Each costs one more training.
    pub folds: usize,
    /// The SVM's C.
    pub cost: f32,
    /// The value of a lexical feature, beside numeric features of standard deviation 1.
    pub lexical_value: f32,
    /// A lexical feature that fewer examples have could only overfit.
    pub min_feature_count: usize,
    /// A word pair that was seen less often would only help on the examples that it came from.
    pub min_association_count: u32,
    /// The L2 penalty of Platt scaling. It keeps probabilities short of 0 and 1 when the examples are
    /// separable.
    pub calibration_penalty: f64,
}

pub(crate) const TRAINING: SvmTraining = SvmTraining {
    folds: 5,
    cost: 0.02,
    lexical_value: 0.5,
    min_feature_count: 2,
    min_association_count: 3,
    calibration_penalty: 1.0,
};

/// Approximate nearest neighbours from a pruned inverted index. These bound the cost of a query.
pub(crate) struct Retrieval {
    /// The top-weighted terms of a query that are looked up.
    pub query_terms: usize,
    /// The rows kept for each term.
    pub max_postings: usize,
    /// The rows retrieved for each query before filtering: as many as the largest cluster has documents.
    pub candidates: usize,
}

pub(crate) const RETRIEVAL: Retrieval = Retrieval { query_terms: 30, max_postings: 100, candidates: 30 };

/// The clustering of documents by story.
pub(crate) struct StoryClustering {
    /// The nearest documents that a document may be linked to.
    pub neighbours: usize,
    /// The tf-idf cosine that a link needs.
    pub min_cosine: f32,
    /// A story has a few dozen documents at most. Without a limit, single link chains stories into topics.
    pub max_size: usize,
}

pub(crate) const STORIES: StoryClustering = StoryClustering { neighbours: 5, min_cosine: 0.2, max_size: 30 };

/// The candidate sentence pairs of a cluster.
pub(crate) struct SentencePairing {
    /// The nearest sentences that a sentence is paired with.
    pub neighbours: usize,
    /// It is low, as it only has to spare the classifier hopeless pairs.
    pub min_cosine: f32,
    /// In words. Shorter sentences are headings, and longer ones lists.
    pub length: RangeInclusive<usize>,
    /// Sentences that differ in fewer distinct terms are duplicates, or one template with another word in its
    /// slot.
    pub min_difference: usize,
}

pub(crate) const PAIRING: SentencePairing =
    SentencePairing { neighbours: 3, min_cosine: 0.3, length: 5..=80, min_difference: 3 };
