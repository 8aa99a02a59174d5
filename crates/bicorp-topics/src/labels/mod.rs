//! Labels: cross-lingual classification of the documents that have none.
//!
//! - `classify` is the entry point. It numbers the `classes`, runs a method of `options`, and returns a
//!   `classification`, which `save` writes.
//! - `joint` is the default method: an SVM on bilingual vectors, then self-training in each language.
//! - `knn` is Marteau and Ke's method: the vote of the nearest labelled documents.
//! - `model` keeps a `linear` classifier for each language, to label new corpora; `stored` is its file.
//! - `parameters` has the tuned numbers.

mod classes;
mod classification;
mod classify;
mod joint;
mod knn;
mod linear;
mod model;
mod options;
mod parameters;
mod save;
mod stored;

pub use classes::Labels;
pub use classification::{Classification, LabelledDocument};
pub use classify::classify;
pub use knn::cross_validated_error;
pub use model::LabelModel;
pub use options::{ClassifyMethod, ClassifyOptions};
pub use save::save_labels;
