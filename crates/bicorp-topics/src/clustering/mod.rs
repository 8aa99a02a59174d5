//! Topics: clusters of documents across two languages.
//!
//! - `cluster` is the entry point. It runs a method of `options`, which returns a `partition`.
//! - `joint` is the default method: a `consensus` of k-means, and hard EM, on both languages at once. `split` then separates
//!   topics whose two languages are unrelated.
//! - `monolingual` is Marteau and Ke's method: `kmedoids` in each language, then `alignment` of the clusters.
//! - `describe` and `keywords` give each topic its label and typical documents, and `save` writes the result.
//! - `parameters` has the tuned numbers.

mod alignment;
mod cluster;
mod consensus;
mod describe;
mod joint;
mod keywords;
mod kmedoids;
mod monolingual;
mod options;
mod parameters;
mod partition;
mod save;
mod split;

pub use alignment::median_polish_residuals;
pub use cluster::{Clustering, cluster};
pub use describe::{Membership, Topic, TopicSide, TypicalDocument};
pub use keywords::Keyword;
pub use kmedoids::{Distances, kmedoids};
pub use options::{ClusterMethod, ClusterOptions};
