//! How alike two documents of one language are: Marteau and Ke's equations 1 and 2.

mod alpha;
mod documents;
mod joint;
mod model;

pub(crate) use alpha::{alpha_by_hidden_words, alpha_by_labels, choose_alpha};
pub(crate) use documents::Similarity;
pub use documents::{Computation, SimilarityOptions};
pub(crate) use joint::JointSpace;
pub use model::ThreeModeModel;
