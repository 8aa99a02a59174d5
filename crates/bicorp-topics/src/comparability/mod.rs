//! How much of one text's vocabulary another translates: Marteau and Ke's equations 3 to 5.

mod assessment;
mod chance;
mod compare;
mod contrast;
mod corpora;
mod documents;
mod fields;
mod influence;
mod interval;
mod measure;
mod random_parts;
mod tally;

pub use assessment::{Assessment, CompareOptions, SizedScores};
pub use chance::chance_scores;
pub use compare::{Comparison, compare};
pub use contrast::{Contrast, OverusedWord, UnmatchedDocument, UntranslatedWord};
pub use corpora::Scores;
pub(crate) use corpora::subset_scores;
pub(crate) use documents::{document_matrix, group_means, sampled_group_means};
pub use fields::{FieldScores, ValueScores};
pub use interval::Interval;
pub use measure::Measure;
pub(crate) use random_parts::random_part_scores;
