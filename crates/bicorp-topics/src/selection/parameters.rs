//! The tuned numbers of selection. The defaults that a user can change are in `options`.

/// The search of `enhance` for candidate pairs, in a pruned inverted index. These bound the cost of a query.
pub(super) struct Retrieval {
    /// The documents kept for each term.
    pub max_postings: usize,
    /// The terms of a document that are translated, and of their translations that are looked up.
    pub query_terms: usize,
    /// The documents of the other language that are scored against each document.
    pub candidates: usize,
}

pub(super) const RETRIEVAL: Retrieval = Retrieval { max_postings: 150, query_terms: 50, candidates: 10 };

/// The z-scores of candidate pairs in `enhance`.
pub(super) struct Linking {
    /// Random documents of the other language that give the mean and deviation of a document's comparability.
    pub background_documents: usize,
    /// Clusters merge while the mean z-score of their pairs reaches this: the usual mark of more than chance.
    pub min_z_score: f32,
}

pub(super) const LINKING: Linking = Linking { background_documents: 200, min_z_score: 2.0 };

/// Rocchio's pseudo-relevance feedback in `demand`. There is one round: more drift to whichever story has the
/// most near-duplicates.
pub(super) struct Feedback {
    /// The best matches of each language that expand the query.
    pub documents: usize,
    /// The weight of the original query against the expansion: enough to keep its own matches in front.
    pub query_weight: f32,
}

pub(super) const FEEDBACK: Feedback = Feedback { documents: 100, query_weight: 0.5 };

/// The curve of comparability against size.
pub(super) struct Curve {
    /// The sizes at which a ranking is measured. Each costs a pass over the vocabulary.
    pub points: usize,
}

pub(super) const CURVE: Curve = Curve { points: 24 };
