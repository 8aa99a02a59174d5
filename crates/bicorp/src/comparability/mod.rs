//! How much of one text's vocabulary another translates: Marteau and Ke's equations 3 to 5.

mod corpora;
mod documents;
mod measure;

pub use corpora::Scores;
pub(crate) use corpora::subset_scores;
pub(crate) use documents::{document_matrix, group_means, sampled_group_means};
pub use measure::Measure;
