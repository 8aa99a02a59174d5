//! Metrics: results scored against gold data.
//!
//! - `alignments`: precision, recall and F1 of pairs, fragments and sentence alignments, and the alignment
//!   error rate of word links.
//! - `labels`: topics and predicted labels against the corpora's own labels, by the metrics in `agreement`
//!   (AC and NMI), `davies_bouldin` and `cross_validation` (the error of k-NN).

mod agreement;
mod alignments;
mod cross_validation;
mod davies_bouldin;
mod labels;

pub use agreement::Agreement;
pub use alignments::{
    LadderEvaluation, LinkEvaluation, Retrieval, evaluate_fragments, evaluate_ladder, evaluate_links,
    evaluate_pairs,
};
pub use cross_validation::NeighbourErrors;
pub(crate) use cross_validation::neighbour_errors;
pub(crate) use davies_bouldin::davies_bouldin;
pub use labels::{
    ClusterEvaluation, LabelEvaluation, NeighbourEvaluation, evaluate_clusters, evaluate_labels,
    evaluate_neighbours, topic_agreement,
};
