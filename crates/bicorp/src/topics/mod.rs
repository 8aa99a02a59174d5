//! Clusters, their alignment into topics, and labels.

mod alignment;
mod classify;
mod cluster;
mod describe;
mod halves;
mod joint;
mod keywords;
mod kmedoids;
mod label_model;
mod neighbours;
mod separate;
mod transfer;
mod word_model;

pub(crate) use alignment::excess;
pub use classify::{Classification, ClassifyMethod, ClassifyOptions, LabelledDocument, classify};
pub use cluster::{ClusterMethod, ClusterOptions, Clustering, cluster};
pub use describe::{Membership, Topic, TopicSide, TypicalDocument};
pub use keywords::Keyword;
pub(crate) use kmedoids::{Distances, kmedoids};
pub use label_model::LabelModel;
pub(crate) use neighbours::{Labels, held_out_error};
