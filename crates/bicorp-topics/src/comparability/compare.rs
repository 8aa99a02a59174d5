//! `compare`: how comparable two corpora are.

use bicorp_base::{Progress, Result, Side};
use bicorp_index::{CorpusPair, Inputs};
use bicorp_output::Output;
use serde::Serialize;

use super::assessment::{Assessment, CompareOptions, assess};
use super::parameters::REPORTING;
use super::scores::Scores;

const LEARNT_CAUTION: &str = "with no dictionary, the scores count every word whose translation could not be \
                              learnt as untranslated; set them only beside others made in this way";

/// The comparability of two whole corpora.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// Every measure.
    #[serde(flatten)]
    pub scores: Scores,
    /// Their interval, baselines and diagnostics.
    #[serde(flatten)]
    pub assessment: Assessment,
    /// Reasons not to trust the scores.
    pub cautions: Vec<String>,
    /// What was read, and the dictionary's coverage of it.
    #[serde(flatten)]
    pub inputs: Inputs,
}

/// Compares two whole corpora.
///
/// # Errors
/// Without a dictionary, which `learn_dictionary` can supply, or if no document
/// has a field of `options.by`.
pub fn compare(pair: &CorpusPair, options: &CompareOptions, progress: &dyn Progress) -> Result<Comparison> {
    progress.begin("Comparing", 0);
    pair.require_dictionary()?;
    let (scores, assessment) = assess(pair, options)?;
    let inputs = pair.inputs();
    let caution = |side: Side| {
        let (name, covered) = (&inputs.corpora[side].name, inputs.corpora[side].coverage.tokens);
        (covered < REPORTING.min_coverage).then(|| {
            format!(
                "the scores rest on the {:.0}% of {name} that is in the dictionary; add a general dictionary",
                100.0 * covered
            )
        })
    };
    let cautions = if pair.is_dictionary_learnt() {
        vec![LEARNT_CAUTION.into()]
    } else {
        Side::BOTH.into_iter().filter_map(caution).collect()
    };
    Ok(Comparison { scores, assessment, cautions, inputs })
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
