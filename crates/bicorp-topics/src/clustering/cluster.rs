//! `cluster`: from two corpora to described topics.

use bicorp_base::{Both, Progress, Result, Side};
use bicorp_index::CorpusPair;
use bicorp_math::Matrix;
use serde::{Deserialize, Serialize};

use super::describe::{Membership, Topic, describe};
use super::options::{ClusterMethod, ClusterOptions};
use super::{joint, monolingual};
use crate::comparability::{DocumentScorer, Measure, sampled_group_means};
use crate::order::Order;
use crate::similarity::{Computation, SimilarityOptions};

/// The topics of two corpora.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Clustering {
    /// The method used.
    pub method: ClusterMethod,
    /// The measure used.
    pub measure: Measure,
    /// The k used, given or chosen.
    pub k: usize,
    /// The α used, given or chosen.
    pub alpha: f32,
    /// Whether the input was small enough for the exact path.
    pub computation: Computation,
    /// The topics, largest first. A topic's number is its position.
    pub topics: Vec<Topic>,
    /// Every document, in input order.
    pub documents: Both<Vec<Membership>>,
    /// Topic × topic: the mean comparability of the source documents of one with the target documents
    /// of the other, from a sample of large topics.
    pub comparability: Matrix,
}

/// Finds the topics of two corpora. It never looks at the documents' labels. Given a dictionary, the topics depend
/// neither on the order of the documents nor on which corpus is the source.
///
/// # Errors
/// If an option is out of range, or `k` is more than the number of documents.
pub fn cluster(pair: &CorpusPair, options: &ClusterOptions, progress: &dyn Progress) -> Result<Clustering> {
    options.check_against(pair)?;
    pair.require_dictionary()?;
    let order = Order::by_content(pair);
    let mut partition = match options.method {
        ClusterMethod::Joint => joint::partition(pair, &order, options, progress)?,
        ClusterMethod::Kmedoids => monolingual::partition(pair, &order, options, progress)?,
    };

    progress.begin("Describing the topics", 0);
    let SimilarityOptions { measure, seed, .. } = options.similarity;
    let groups = partition.sort_topics(&order);
    let groups = groups.as_ref().map(Vec::as_slice);
    let means = sampled_group_means(&DocumentScorer::new(pair, measure), order.sides[0], groups, seed);
    let comparability = if order.sides[0] == Side::Source { means } else { means.transposed() };
    let (topics, documents) = describe(pair, &order, measure, &partition, groups, &comparability);
    let (method, computation) = (options.method, options.similarity.computation(pair));
    Ok(Clustering {
        method,
        measure,
        k: partition.k,
        alpha: partition.alpha,
        computation,
        topics,
        documents,
        comparability,
    })
}
