//! Matrices, search and linear models. Nothing here knows about words.
//!
//! | For | Files |
//! |---|---|
//! | Vectors and matrices | `vector`, `dense`, `sparse/`, `product` (sparse × sparse as dense blocks), `masks` (the same with ones and zeros), `svd` |
//! | Search | `top` (top-k), `neighbours`, `assignment` |
//! | Linear models | `logistic` and `choice` (conditional logit), both fitted by `newton`; `one_vs_rest` (SVM) |
//! | Clusters and graphs | `kmeans`, `groups`, `graph`, `layout` |
//! | Statistics | `statistics`, `association` (G²), `random` |
//! | Threads | `parallel` |
//!
//! Work is cut into blocks of a fixed size and each block is summed in order, so results are the same
//! on any number of threads.

pub mod assignment;
pub mod association;
pub mod choice;
mod dense;
mod graph;
mod groups;
pub mod kmeans;
pub mod layout;
pub mod logistic;
mod masks;
pub mod neighbours;
mod newton;
mod one_vs_rest;
mod parallel;
mod product;
pub mod random;
mod sparse;
mod statistics;
pub mod svd;
mod top;
mod vector;

pub use dense::Matrix;
pub use graph::Graph;
pub use groups::{group_count, members};
pub use masks::ColumnSets;
pub use one_vs_rest::OneVsRest;
pub use parallel::{blocks, load_balanced};
pub use product::Products;
pub use sparse::{Accumulator, Row, SparseRows};
pub use statistics::{evenly_spaced, mean, median, quantile, ratio};
pub use top::{Scored, Top, argmax};
pub use vector::{dot, kept, normalize, softmax};

/// For the tests of every layer.
#[track_caller]
pub fn assert_near(found: impl Into<f64>, expected: f64) {
    let found = found.into();
    assert!((found - expected).abs() < 1e-5, "{found} is not {expected}");
}
