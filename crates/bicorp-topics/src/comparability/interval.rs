//! A confidence interval for the scores: a percentile bootstrap of jackknife influence values.
//!
//! A plain bootstrap sample lacks 37% of the documents, and with them much of the vocabulary: its scores are
//! biased low and vary too little. So this resamples each document's influence, which is measured at full
//! size.

use bicorp_base::{Both, Side};
use bicorp_math::random::seeded;
use bicorp_math::{mean, quantile};
use rand::RngExt;
use serde::Serialize;

use super::measure::Measure;
use super::parameters::BOOTSTRAP;
use super::scores::Scores;

/// The probability in each tail of a 95% interval.
const TAIL: f64 = 0.025;

/// A 95% confidence interval around each score.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Interval {
    /// The lower ends.
    pub low: Scores,
    /// The upper ends.
    pub high: Scores,
}

impl Interval {
    /// The interval around `scores`, given the scores with each document left out.
    pub(super) fn new(scores: &Scores, leave_one_out: &Both<Vec<Scores>>, seed: u64) -> Option<Interval> {
        if Side::BOTH.iter().any(|&side| leave_one_out[side].len() < BOOTSTRAP.min_documents) {
            return None;
        }
        let influences = Side::BOTH.map(|side| grouped_influences(&leave_one_out[side]));
        let mut random = seeded(seed, 0);
        let mut resampled = vec![*scores; BOOTSTRAP.resamples];
        for resample in &mut resampled {
            for groups in &influences {
                for _ in groups {
                    let influence = &groups[random.random_range(0..groups.len() as u32) as usize];
                    *resample = Scores::from_fn(|measure| resample.get(measure) + influence.get(measure));
                }
            }
        }
        let percentile = |measure: Measure, share: f64| {
            let shifts =
                resampled.iter().map(|resample| (resample.get(measure) - scores.get(measure)) as f32);
            (scores.get(measure) + f64::from(quantile(shifts, share))).clamp(0.0, 1.0)
        };
        let [low, high] =
            [TAIL, 1.0 - TAIL].map(|share| Scores::from_fn(|measure| percentile(measure, share)));
        Some(Interval { low, high })
    }
}

/// Each document's influence, mean(θ₋) − θ₋ᵢ where θ₋ᵢ is the score without it, summed by group.
fn grouped_influences(leave_one_out: &[Scores]) -> Vec<Scores> {
    let average = Scores::from_fn(|measure| mean(leave_one_out.iter().map(|scores| scores.get(measure))));
    let influence = |first: usize, measure: Measure| {
        leave_one_out[first..]
            .iter()
            .step_by(BOOTSTRAP.max_groups)
            .map(|scores| average.get(measure) - scores.get(measure))
            .sum()
    };
    (0..leave_one_out.len().min(BOOTSTRAP.max_groups))
        .map(|first| Scores::from_fn(|measure| influence(first, measure)))
        .collect()
}
