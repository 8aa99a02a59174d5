//! The tuned numbers of document alignment, by step.

use std::f32::consts::LN_2;

use crate::calibration::DecoyModel;
use crate::matching::{Imputed, MatchingParameters};

/// The weight of each source of links in the choice of a term's best translation.
pub(crate) struct LinkWeights {
    /// Low, since a dictionary lists every sense.
    pub dictionary_weight: f32,
    /// Names and cognates, among which are some false friends.
    pub spelling_weight: f32,
    /// High, since mining has seen which sense these corpora use.
    pub mining_weight: f32,
}

pub(crate) const CONCEPTS: LinkWeights =
    LinkWeights { dictionary_weight: 0.1, spelling_weight: 0.5, mining_weight: 2.0 };

/// Candidate retrieval, pruned so that a query's time does not grow with the other corpus.
pub(crate) struct Retrieval {
    /// The heaviest concepts of a document that make its query.
    pub query_concepts: usize,
    /// The documents that are kept in each posting list.
    pub max_postings: usize,
    /// The candidates of each query.
    pub candidates: usize,
    /// The members of a group of near-copies that take part. Several do, since a page may have siblings among them.
    pub copies: usize,
}

pub(crate) const RETRIEVAL: Retrieval =
    Retrieval { query_concepts: 40, max_postings: 200, candidates: 16, copies: 8 };

/// A candidate's score.
pub(crate) struct Similarity {
    /// The share of the cosine that the user's vectors decide, where there are any.
    pub vector_weight: f32,
    /// The weight of ln(1 + shared sentences) beside the cosine.
    pub sentence_weight: f32,
    /// A sentence in more documents, near-copies aside, is boilerplate, and is no evidence for any of them.
    pub max_document_frequency: usize,
    /// The cosine that unrelated documents reach by chance.
    pub chance_cosine: f32,
    /// The cosine that translations mostly pass.
    pub convincing_cosine: f32,
}

pub(crate) const SIMILARITY: Similarity = Similarity {
    vector_weight: 0.25,
    sentence_weight: 0.2,
    max_document_frequency: 10,
    chance_cosine: 0.1,
    convincing_cosine: 0.6,
};

/// Mutual-best matching. Scores are logarithms, so a margin is a ratio of similarities in any kind of text.
pub(crate) const MATCHING: MatchingParameters = MatchingParameters {
    runners_up: 2,
    runner_up_weight: 1.0,
    // The score of the chance cosine.
    imputed: Imputed::Score(LN_2),
    scale: 10.0,
    // Where chance similarities have an exponential tail, the best leads the next two by 1 + 1/4, and the
    // second leads the next two by 1/2 + 1/6.
    decoys: DecoyModel { stretch: 1.875, max_near_misses: 0.0 },
};
