//! From two corpora to described topics.

mod alignment;
mod describe;
mod halves;
mod joint;
mod keywords;
mod kmedoids;
mod save;
mod separate;

use bicorp_base::{Both, Error, Progress, Result, Side, check_positive};
use bicorp_index::CorpusPair;
use bicorp_math::random::seeded;
use bicorp_math::{Matrix, group_count, members};
use serde::{Deserialize, Serialize};

use self::describe::describe;
use crate::comparability::{Measure, sampled_group_means};
use crate::similarity::{Computation, SimilarityOptions};
pub use alignment::excess;
pub use describe::{Membership, Topic, TopicSide, TypicalDocument};
pub use keywords::Keyword;
pub use kmedoids::{Distances, kmedoids};

/// The most topics that can be asked for.
const MOST_TOPICS: usize = 1000;

/// How topics are found.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = bicorp_base::Error, parse_err_fn = bicorp_base::Error::unknown_name)]
#[non_exhaustive]
pub enum ClusterMethod {
    /// Both languages at once, on the graph of their nearest neighbours.
    #[default]
    Joint,
    /// Marteau and Ke's: k-medoids on each language's mixed similarity, then the clusters are aligned.
    Kmedoids,
}

/// How to cluster.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ClusterOptions {
    /// The method.
    pub method: ClusterMethod,
    /// The number of topics; with k-medoids, of clusters in each language. Chosen from the data if absent.
    pub k: Option<usize>,
    /// The measure, α and seed.
    pub similarity: SimilarityOptions,
}

impl ClusterOptions {
    /// Checks the values, which callers may want done before reading any input.
    ///
    /// # Errors
    /// If one is outside its range.
    pub fn validate(&self) -> Result<()> {
        self.k.map_or(Ok(()), |k| check_positive("k", k))?;
        self.similarity.validate()
    }

    /// The same, and that there are documents enough.
    #[doc(hidden)]
    pub fn check_against(&self, pair: &CorpusPair) -> Result<()> {
        self.validate()?;
        self.k.map_or(Ok(()), |k| check_k(k, pair.sizes(), self.method))
    }
}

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

/// What a method finds, before it is described.
pub(super) struct Partition {
    pub k: usize,
    pub alpha: f32,
    /// Each document's group in its own language.
    pub clusters: Both<Vec<usize>>,
    /// Each document's topic.
    pub topics: Both<Vec<usize>>,
}

impl Partition {
    /// Numbers the topics from the largest down, without gaps, and gives each one's documents.
    fn sort_topics(&mut self) -> Both<Vec<Vec<usize>>> {
        let all: Vec<usize> = [&self.topics.source[..], &self.topics.target].concat();
        let mut groups = members(&all, group_count(&all));
        groups.retain(|group| !group.is_empty());
        groups.sort_by_key(|group| (std::cmp::Reverse(group.len()), group[0]));
        let sources = self.topics.source.len();
        for (topic, group) in groups.iter().enumerate() {
            for &document in group {
                match document.checked_sub(sources) {
                    None => self.topics.source[document] = topic,
                    Some(document) => self.topics.target[document] = topic,
                }
            }
        }
        self.topics.as_ref().map(|topics| members(topics, groups.len()))
    }
}

/// Finds the topics of two corpora. It never looks at the documents' labels.
///
/// # Errors
/// If an option is out of range, or `k` is more than the number of documents.
pub fn cluster(pair: &CorpusPair, options: &ClusterOptions, progress: &dyn Progress) -> Result<Clustering> {
    options.check_against(pair)?;
    pair.require_dictionary()?;
    let mut partition = match options.method {
        ClusterMethod::Joint => joint::partition(pair, options, progress),
        ClusterMethod::Kmedoids => separate::partition(pair, options, progress)?,
    };

    progress.begin("Describing the topics", 0);
    let SimilarityOptions { measure, seed, .. } = options.similarity;
    let groups = partition.sort_topics();
    let groups = groups.as_ref().map(Vec::as_slice);
    let comparability = sampled_group_means(pair, measure, groups, &mut seeded(seed, 0));
    let (topics, documents) = describe(pair, measure, &partition, groups, &comparability);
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

fn check_k(k: usize, sizes: Both<usize>, method: ClusterMethod) -> Result<()> {
    let smaller = if sizes.target < sizes.source { Side::Target } else { Side::Source };
    let (documents, side) = match method {
        ClusterMethod::Joint => (sizes.source + sizes.target, None),
        ClusterMethod::Kmedoids => (sizes[smaller], Some(smaller)),
    };
    if k > documents {
        return Err(Error::too_many_clusters(k, documents, side));
    }
    if k > MOST_TOPICS {
        return Err(Error::too_large(format!("k = {k}"), MOST_TOPICS, "choose a smaller k"));
    }
    Ok(())
}
