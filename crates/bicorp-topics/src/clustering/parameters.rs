//! The tuned numbers of clustering.

/// The first partition of the joint method.
pub(super) struct Kmeans {
    /// Steps of graph smoothing before k-means: enough for a document to reach its topic's other stories.
    pub smoothing_steps: usize,
    /// The principal components that k-means works on, unless k is large. Smoothed vectors have little else.
    pub dimensions: usize,
    /// Random starts, whose consensus is taken.
    pub runs: u64,
    /// Starts on the consensus. Of these and the `runs`, the one that tells most about the terms is kept.
    pub consensus_runs: u64,
    /// With more clusters a consensus is dear, and only the first runs compete.
    pub max_consensus_clusters: usize,
}

pub(super) const KMEANS: Kmeans =
    Kmeans { smoothing_steps: 5, dimensions: 32, runs: 16, consensus_runs: 4, max_consensus_clusters: 100 };

/// The choice of the number of topics.
pub(super) struct ModelSelection {
    /// The numbers that are tried, in roughly geometric steps.
    pub grid: [usize; 17],
    /// Random starts of k-means for each, and the best of them, whose silhouettes are averaged.
    pub runs: u64,
    pub counted_runs: usize,
    /// The search stops after this many in a row bring no improvement.
    pub patience: usize,
    /// The silhouette that each further topic must add. Without a penalty, every running story is a topic.
    pub penalty: f32,
    /// Scores this close to the best differ from it by chance, and the fewest topics among them are taken.
    pub tolerance: f32,
}

pub(super) const MODEL_SELECTION: ModelSelection = ModelSelection {
    grid: [2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 17, 20, 24, 29, 35, 42, 50],
    runs: 8,
    counted_runs: 4,
    patience: 4,
    penalty: 0.005,
    tolerance: 0.01,
};

/// Hard EM with naive Bayes, after k-means.
pub(super) struct Refinement {
    /// Rounds of reassignment.
    pub rounds: usize,
    /// Steps of graph smoothing of the scores in each round.
    pub smoothing_steps: usize,
    /// The share of a document's smoothed scores that comes from its neighbours.
    pub neighbour_weight: f32,
    /// The weight of the corpus's term distribution in each topic's, against that of an average topic.
    pub dirichlet_smoothing: f32,
    /// The weight of the log prior that keeps a language's documents out of a topic that is rare in it.
    pub prior_weight: f32,
    /// Rounds in which documents outside the sample are assigned again, by a model fitted to all documents.
    pub out_of_sample_rounds: usize,
    /// The difference of scores that makes one topic e times as likely as another, as for labels.
    pub temperature: f32,
}

pub(super) const REFINEMENT: Refinement = Refinement {
    rounds: 3,
    smoothing_steps: 3,
    neighbour_weight: 0.5,
    dirichlet_smoothing: 1.5,
    prior_weight: 0.08,
    out_of_sample_rounds: 2,
    temperature: 0.2,
};

/// The test of whether the two languages of a topic share a subject.
pub(super) struct Splitting {
    /// The similarity below which they do not, at full dictionary coverage. Halves on one subject score 0.55
    /// to 0.85. Unrelated halves of one genre can score as much, and go undetected.
    pub min_similarity: f32,
    /// The similarity of a smaller half is too noisy to test.
    pub min_documents: usize,
}

pub(super) const SPLITTING: Splitting = Splitting { min_similarity: 0.45, min_documents: 3 };

/// Marteau and Ke's method.
pub(super) struct Kmedoids {
    /// Random starts, of which the one with the lowest cost is kept.
    pub restarts: u64,
    /// The same for up to this many items, where starts are cheap and differ more.
    pub small_restarts: u64,
    pub max_small_items: usize,
    /// Two clusters are aligned if their residual comparability exceeds this many times the mean absolute
    /// residual of the unpaired ones.
    pub alignment_threshold: f64,
}

pub(super) const KMEDOIDS: Kmedoids =
    Kmedoids { restarts: 2, small_restarts: 4, max_small_items: 1000, alignment_threshold: 1.0 };

/// The words that k-medoids takes for stop words. They are in more documents than all three bounds allow.
pub(super) struct CommonWords {
    /// The usual bound.
    pub one_document_in: u32,
    /// A fifth of a small corpus is a few documents, which may well be one topic.
    pub min_documents: u32,
    /// Where the vocabulary is small, as in forms and tags, most of it is common, and it is all that there is.
    pub max_vocabulary_share: f64,
}

pub(super) const COMMON_WORDS: CommonWords =
    CommonWords { one_document_in: 5, min_documents: 100, max_vocabulary_share: 0.03 };

/// The key words of a topic.
pub(super) struct Keywords {
    /// How many are reported: few enough to read at a glance.
    pub count: usize,
    /// How many of them make the label.
    pub in_label: usize,
    /// The words of the highest keyness on each side, among which translation pairs are sought.
    pub candidates: usize,
    /// The weight of a word that is key on one side only. It ranks below the pairs, unless it is far
    /// stronger.
    pub one_sided_weight: f32,
    /// Below this, the displayed words are spelt too differently from the dictionary entry that links their
    /// stems.
    pub min_entry_match: f32,
    /// The power of the common-prefix ratio in that match, so that half a word in common counts for little.
    pub prefix_power: i32,
}

pub(super) const KEYWORDS: Keywords = Keywords {
    count: 10,
    in_label: 4,
    candidates: 150,
    one_sided_weight: 0.15,
    min_entry_match: 0.2,
    prefix_power: 3,
};

/// The rest of what is reported of a topic.
pub(super) struct Description {
    /// How many are named on each side: few enough to read at a glance.
    pub typical_documents: usize,
    /// A document is an outlier when its fit is below this share of its topic's median.
    pub outlier_fit: f32,
    /// A topic is one-sided when both its size and its share of the corpus are this many times larger on one
    /// side.
    pub one_sided_ratio: f64,
}

pub(super) const DESCRIPTION: Description =
    Description { typical_documents: 5, outlier_fit: 0.4, one_sided_ratio: 10.0 };
