//! How comparable two corpora are, their topics and labels, and their most comparable part.

mod clustering;
mod comparability;
mod labels;
mod neighbours;
mod selection;
mod similarity;
mod word_model;

pub use clustering::{
    ClusterMethod, ClusterOptions, Clustering, Distances, Keyword, Membership, Topic, TopicSide,
    TypicalDocument, cluster, excess, kmedoids,
};
pub use comparability::{
    Assessment, CompareOptions, Comparison, Contrast, FieldScores, Interval, Measure, OverusedWord, Scores,
    SizedScores, UnmatchedDocument, UntranslatedWord, ValueScores, chance_scores, compare,
};
pub use labels::{
    Classification, ClassifyMethod, ClassifyOptions, LabelModel, LabelledDocument, classify, save_labels,
};
pub use neighbours::{Labels, held_out_error};
pub use selection::{Extent, SelectGoal, SelectMethod, SelectOptions, SelectedDocument, Selection, select};
pub use similarity::{Computation, JointSpace, Similarity, SimilarityOptions, ThreeModeModel};
