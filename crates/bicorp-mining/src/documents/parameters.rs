//! The tuned numbers of document alignment, by step.

use std::f32::consts::LN_2;

use crate::calibration::DecoyModel;
use crate::doubt::MarginModel;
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

/// The evidence of lengths, dates and addresses.
pub(crate) struct Clues {
    /// The width of a class of the logarithm of the ratio of lengths, and of the cosine of addresses.
    pub length_step: f32,
    pub address_step: f32,
    /// The matches are mixed with some that are classed as wrong pairs are: this many, since a few prove little,
    /// and this share, so that a wrong date cannot rule out a pair.
    pub prior_matches: f32,
    pub prior_share: f32,
    /// The score that a log-likelihood ratio of 1 is worth: about the step in which wrong pairs get e times rarer.
    pub weight: f32,
    /// A class with more evidence than this, and a larger share of the matches, is searched for candidates.
    pub telling_evidence: f32,
    pub telling_share: f32,
}

pub(crate) const CLUES: Clues = Clues {
    length_step: 0.25,
    address_step: 0.2,
    prior_matches: 10.0,
    prior_share: 0.02,
    weight: 0.08,
    telling_evidence: 1.0,
    telling_share: 0.05,
};

/// The correction for documents that are like many others.
pub(crate) struct Hubs {
    /// The best candidates of a document that measure it.
    pub neighbours: usize,
    /// The score of the chance cosine, which a candidate that is lacking has.
    pub chance_score: f32,
}

pub(crate) const HUBS: Hubs = Hubs { neighbours: 4, chance_score: LN_2 };

/// Mutual-best matching. Scores are logarithms, so a margin is a ratio of similarities in any kind of text.
pub(crate) const MATCHING: MatchingParameters = MatchingParameters {
    runners_up: 4,
    runner_up_weight: 1.0,
    imputed: Imputed::Score(HUBS.chance_score),
    scale: 10.0,
    // Among corpora with no true pair, margins are about 1.5 times the decoys' in the middle, and near twice theirs
    // in the tail, where the cut falls.
    decoys: DecoyModel { stretch: 2.0, max_near_misses: 0.0 },
};

/// A match with this margin, which is usual for a wrong one, is at best as likely right as wrong, and each further
/// unit multiplies its odds by e at most. A few dozen decoys cannot show that, where most documents have a partner.
pub(crate) const EVEN_MARGIN: f32 = 1.5;

/// What an encoder is asked about documents.
pub(crate) struct Openings {
    /// The documents of a likelier match have no other candidate read.
    pub settled: f32,
    /// The candidates that are not matches and are read, for each likely match, and their prior probability.
    pub runners_up_per_likely: f32,
    pub runner_up_probability: f32,
    /// A story that is told anew may open otherwise, and the probabilities of documents are cautious.
    pub margins: MarginModel,
}

pub(crate) const OPENINGS: Openings = Openings {
    settled: 0.8,
    runners_up_per_likely: 0.75,
    runner_up_probability: 0.08,
    margins: MarginModel { unlike_share: 0.2, max_shift: 1.25 },
};
