//! Clusters, their alignment into topics, and labels.

mod alignment;
mod classify;
mod cluster;
mod describe;
mod keywords;
mod kmedoids;
mod neighbours;
mod separate;

pub use alignment::align_clusters;
pub(crate) use alignment::excess;
pub use classify::{Classification, ClassifyMethod, ClassifyOptions, LabelledDocument, classify};
pub use cluster::{ClusterMethod, ClusterOptions, Clustering, cluster};
pub use describe::{Membership, Topic, TopicSide, TypicalDocument};
pub use keywords::Keyword;
pub(crate) use kmedoids::Distances;
pub use kmedoids::{Medoids, kmedoids};
pub(crate) use neighbours::{Labels, held_out_error};
