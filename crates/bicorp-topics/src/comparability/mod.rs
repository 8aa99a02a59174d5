//! Comparability: how much of one text's vocabulary another translates (Marteau and Ke's equations 3 to 5).
//!
//! - `measure` has the formulas, `sums` their sufficient statistics, and `scores` their values.
//! - `text_pair` and `corpora` score two whole corpora or parts of them; `incremental` scores a growing part.
//! - `documents` scores all pairs of two sets of documents, `pairs` only those listed, and `groups` takes
//!   means.
//! - `chance` and `samples` give baselines: a permuted dictionary, and random samples of documents.
//! - `jackknife` leaves each document out, and `interval` makes a confidence interval of that.
//! - `contrast`, `keyness` and `fields` tell which words, documents and metadata values lower a score.
//! - `assessment` gathers all this for `compare`, the entry point. `parameters` has the tuned numbers.

mod assessment;
mod chance;
mod compare;
mod contrast;
mod corpora;
mod documents;
mod fields;
mod groups;
mod incremental;
mod interval;
mod jackknife;
mod keyness;
mod measure;
mod pairs;
mod parameters;
mod samples;
mod scores;
mod sums;
mod text_pair;

pub use assessment::{Assessment, CompareOptions, SizedScores};
pub use chance::chance_scores;
pub use compare::{Comparison, compare};
pub use contrast::{Contrast, UnmatchedDocument, UntranslatedWord};
pub(crate) use corpora::subset_scores;
pub(crate) use documents::{DocumentScorer, document_matrix};
pub use fields::{FieldScores, ValueScores};
pub(crate) use groups::{group_means, sampled_group_means};
pub(crate) use incremental::IncrementalScore;
pub use interval::Interval;
pub use keyness::OverusedWord;
pub use measure::Measure;
pub(crate) use pairs::pair_scores;
pub(crate) use samples::expected_sample_scores;
pub use scores::Scores;
