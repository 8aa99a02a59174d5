//! How to cluster, and the checks of that.

use bicorp_base::{Both, Error, Result, Side, check_positive};
use bicorp_index::CorpusPair;
use bicorp_text::SharedEncoder;
use serde::{Deserialize, Serialize};

use crate::similarity::SimilarityOptions;

/// The most topics that can be asked for.
const MAX_TOPICS: usize = 1000;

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
    /// Decides the documents that the default method leaves in doubt.
    pub encoder: Option<SharedEncoder>,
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

    /// The same, and that there are at least `k` documents.
    #[doc(hidden)]
    pub fn check_against(&self, pair: &CorpusPair) -> Result<()> {
        self.validate()?;
        self.k.map_or(Ok(()), |k| check_k(k, pair.sizes(), self.method))
    }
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
    if k > MAX_TOPICS {
        return Err(Error::too_large(format!("k = {k}"), MAX_TOPICS, "choose a smaller k"));
    }
    Ok(())
}
