//! `compare`: how comparable two corpora are.

use serde::Serialize;

use crate::comparability::Scores;
use crate::dictionary::{CorpusPair, Inputs};
use crate::formats::Output;
use crate::similarity::ThreeModeModel;
use crate::{Result, Side};

/// The comparability of two whole corpora.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// Every measure.
    #[serde(flatten)]
    pub scores: Scores,
    /// What was read, and the dictionary's coverage of it.
    #[serde(flatten)]
    pub inputs: Inputs,
}

/// Compares two whole corpora.
///
/// # Errors
/// Without a dictionary.
pub fn compare(pair: &CorpusPair) -> Result<Comparison> {
    pair.require_dictionary()?;
    Ok(Comparison { scores: Scores::of(pair), inputs: pair.inputs() })
}

impl Comparison {
    /// Writes `comparability.json`.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn save(&self, output: &Output) -> Result<()> {
        output.json("comparability.json", self)
    }
}

impl ThreeModeModel {
    /// Writes `comparability.tsv`, `mixed-source.tsv` and `mixed-target.tsv`.
    ///
    /// # Errors
    /// If `alpha` is outside 0 to 1, or they cannot be written.
    pub fn save(&self, alpha: f32, output: &Output) -> Result<()> {
        for side in Side::BOTH {
            output.matrix(&format!("mixed-{side}.tsv"), &self.mixed(side, alpha)?)?;
        }
        output.matrix("comparability.tsv", self.comparability())
    }
}
