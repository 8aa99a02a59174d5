//! How alike two documents of one language are: Marteau and Ke's equations 1 and 2.

mod documents;
mod model;

pub(crate) use documents::Similarity;
pub use documents::{Computation, SimilarityOptions};
pub use model::ThreeModeModel;
