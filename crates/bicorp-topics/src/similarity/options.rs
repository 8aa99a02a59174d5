//! The options that all tasks on document similarity share.

use bicorp_base::{Result, check_fraction, check_positive};
use bicorp_index::CorpusPair;
use serde::{Deserialize, Serialize};

use super::parameters::SAMPLING;
use crate::comparability::Measure;

/// How similarity is computed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SimilarityOptions {
    /// The comparability measure.
    pub measure: Measure,
    /// The weight of induced similarity, from 0 to 1. Without it, `cluster` and `classify` choose one.
    pub alpha: Option<f32>,
    /// The seed of every random choice.
    pub seed: u64,
    /// The most documents a side for which all pairs are compared.
    pub exact_limit: usize,
}

impl Default for SimilarityOptions {
    fn default() -> Self {
        SimilarityOptions {
            measure: Measure::default(),
            alpha: None,
            seed: 0,
            exact_limit: SAMPLING.exact_limit,
        }
    }
}

impl SimilarityOptions {
    /// The α of commands that do not choose it from the data.
    #[doc(hidden)]
    pub const DEFAULT_ALPHA: f32 = 0.5;

    /// Checks the values, which callers may want done before reading any input.
    ///
    /// # Errors
    /// If one is outside its range.
    pub fn validate(&self) -> Result<()> {
        check_positive("the exact limit", self.exact_limit)?;
        self.alpha.map_or(Ok(()), |alpha| check_fraction("alpha", alpha))
    }

    pub(crate) fn computation(&self, pair: &CorpusPair) -> Computation {
        let sizes = pair.sizes();
        if sizes.source.max(sizes.target) <= self.exact_limit {
            Computation::Exact
        } else {
            Computation::Sampled
        }
    }
}

/// Whether a result is exact or from samples.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Computation {
    /// Every document was compared with every other.
    Exact,
    /// Samples and a pruned search kept the cost linear.
    Sampled,
}
