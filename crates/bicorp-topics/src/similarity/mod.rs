//! How alike two documents of one language are: Marteau and Ke's equations 1 and 2.

mod alpha;
mod documents;
mod joint;
mod model;
mod save;

pub(crate) use alpha::{alpha_by_hidden_words, alpha_by_labels, choose_alpha};
pub use documents::{Computation, Similarity, SimilarityOptions};
pub use joint::JointSpace;
pub use model::ThreeModeModel;
