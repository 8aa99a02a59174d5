//! What the last round of mining knew, kept so that further documents are mined alike and with no training.
//!
//! Unlike a `MiningModel` it costs no further fit, has no dictionary, and suits only text like its own. The names of
//! the fields are keys of a project's store.

use std::fmt;

use bicorp_base::Both;
use bicorp_index::NearCopies;
use bicorp_math::logistic::Logistic;
use bicorp_math::mean;
use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::parameters::{FURTHER, MATCHING};
use super::saved_model::{SavedStatistics, by_names};
use super::train::TrainedMiner;
use crate::matching::{Match, Matching};

#[derive(Clone, Serialize, Deserialize)]
pub struct LastRound {
    #[serde(with = "by_names")]
    pub(super) classifier: Logistic,
    pub(super) counts: SavedStatistics,
    /// The score of a runner-up that a sentence lacked.
    pub(super) imputed: f32,
    /// Margins with the mean probabilities that they had, both ascending.
    calibration: Vec<(f32, f32)>,
}

/// It follows from the rest of a mining result, which is part of the key of cached stages.
impl fmt::Debug for LastRound {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("LastRound")
    }
}

impl LastRound {
    /// `matches` have the margins of mutual-best matching.
    pub(super) fn new(trained: &TrainedMiner, counts: SavedStatistics, matches: &[Match]) -> LastRound {
        LastRound {
            classifier: trained.classifier.shrunk(0.0),
            counts,
            imputed: MATCHING.imputed.among(&trained.result.matching.candidates),
            calibration: calibration(matches),
        }
    }

    /// Whether it is whole, after it was read.
    pub fn is_valid(&self) -> bool {
        self.counts.is_valid() && self.imputed.is_finite()
    }

    /// The probability that a match with this margin had; none if there were no matches.
    pub(super) fn probability(&self, margin: f32) -> Option<f32> {
        let (first, last) = (self.calibration.first()?, self.calibration.last()?);
        let after = self.calibration.partition_point(|knot| knot.0 < margin);
        let (low, high) = match after {
            0 => ((first.0 - FURTHER.margin_reach, 0.0), *first),
            _ if after == self.calibration.len() => (*last, (last.0 + FURTHER.margin_reach, 1.0)),
            _ => (self.calibration[after - 1], self.calibration[after]),
        };
        Some(low.1 + ((margin - low.0) / (high.0 - low.0)).clamp(0.0, 1.0) * (high.1 - low.1))
    }
}

/// A saved model's matches with their own probabilities, and the margins that mutual-best matching gives them.
pub(super) fn with_margins(saved: &Matching, groups: &Both<NearCopies>) -> Vec<Match> {
    let probabilities: HashMap<_, _> = saved.matches.iter().map(|one| (one.pair, one.probability)).collect();
    let mut matches = Matching::new(saved.candidates.clone(), groups, MATCHING).matches;
    matches.iter_mut().for_each(|one| one.probability = probabilities.get(&one.pair).copied().unwrap_or(0.0));
    matches
}

/// The mean margin and probability of the matches in each narrow band of margins.
fn calibration(matches: &[Match]) -> Vec<(f32, f32)> {
    let mut matches = matches.to_vec();
    matches.sort_by(|one, other| one.margin.total_cmp(&other.margin));
    let band = |matched: &Match| (matched.margin / FURTHER.margin_step).floor();
    let mut highest = 0.0_f32;
    let knot = |band: &[Match]| {
        highest = highest.max(mean(band.iter().map(|matched| matched.probability.into())) as f32);
        (mean(band.iter().map(|matched| matched.margin.into())) as f32, highest)
    };
    matches.chunk_by(|one, next| band(one) == band(next)).map(knot).collect()
}
