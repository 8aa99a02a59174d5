//! How comparable two corpora are, their topics and labels, and their most comparable part.
//!
//! Each folder uses only those before it, and has its tuned numbers in its own `parameters.rs`.
//!
//! - `comparability`: the measures, for corpora and for documents, and [`compare`].
//! - `order`: an order of the input by its content, so that topics do not depend on the one given.
//! - `similarity`: native, induced and mixed similarity, and a latent space for both languages.
//! - `naive_bayes`: a classifier in one language, with which the next two refine their results.
//! - `doubt`: an encoder's say on the documents that they leave unsure.
//! - `clustering`: [`cluster`] finds topics.
//! - `labels`: [`classify`] labels documents, and [`LabelModel`] keeps what it learnt.
//! - `selection`: [`select`] picks a more comparable subcorpus.

mod clustering;
mod comparability;
mod doubt;
mod labels;
mod naive_bayes;
mod order;
mod selection;
mod similarity;

pub use clustering::{
    ClusterMethod, ClusterOptions, Clustering, Distances, Keyword, Membership, Topic, TopicSide,
    TypicalDocument, cluster, kmedoids, median_polish_residuals,
};
pub use comparability::{
    Assessment, CompareOptions, Comparison, Contrast, FieldScores, Interval, Measure, OverusedWord, Scores,
    SizedScores, UnmatchedDocument, UntranslatedWord, ValueScores, chance_scores, compare,
};
pub use labels::{
    Classification, ClassifyMethod, ClassifyOptions, LabelModel, LabelledDocument, Labels, classify,
    cross_validated_error, save_labels,
};
pub use selection::{Extent, SelectGoal, SelectMethod, SelectOptions, SelectedDocument, Selection, select};
pub use similarity::{
    Centroids, Computation, JointSpace, KeyWords, Similarity, SimilarityOptions, ThreeModeModel,
};
