//! How far the scores could be off, had other documents been collected from the same sources.
//!
//! A plain bootstrap sample lacks 37% of the documents and so much of the vocabulary: its scores lie
//! below the one reported, and vary too little. So this resamples each document's leave-one-out effect
//! on the scores, which was measured at full size.

use bicorp_base::{Both, Side};
use bicorp_math::random::seeded;
use bicorp_math::{mean, quantile};
use rand::RngExt;
use serde::Serialize;

use super::corpora::Scores;
use super::measure::Measure;

/// With fewer documents on a side, their spread says too little.
pub(super) const LEAST_DOCUMENTS: usize = 10;

/// The share of resamples left outside each end.
const TAIL: f64 = 0.025;

/// Enough to fix the ends to about a twentieth of their distance from the score.
const RESAMPLES: usize = 1000;

/// Effects add up, so more documents than this are resampled in as many groups, at a fixed cost.
const GROUPS: usize = 500;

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
    /// The interval around `scores`, given what they are `without` each document.
    pub(super) fn new(scores: &Scores, without: &Both<Vec<Scores>>, seed: u64) -> Option<Interval> {
        if Side::BOTH.iter().any(|&side| without[side].len() < LEAST_DOCUMENTS) {
            return None;
        }
        let effects = Side::BOTH.map(|side| grouped_effects(&without[side]));
        let mut random = seeded(seed, 0);
        let mut resampled = vec![*scores; RESAMPLES];
        for resample in &mut resampled {
            for groups in &effects {
                for _ in groups {
                    let effect = &groups[random.random_range(0..groups.len() as u32) as usize];
                    *resample = Scores::from_fn(|measure| resample.get(measure) + effect.get(measure));
                }
            }
        }
        let end = |measure: Measure, share: f64| {
            let shifts =
                resampled.iter().map(|resample| (resample.get(measure) - scores.get(measure)) as f32);
            (scores.get(measure) + f64::from(quantile(shifts, share))).clamp(0.0, 1.0)
        };
        let [low, high] = [TAIL, 1.0 - TAIL].map(|share| Scores::from_fn(|measure| end(measure, share)));
        Some(Interval { low, high })
    }
}

/// How much more than the average document each adds to the scores, summed by group.
fn grouped_effects(without: &[Scores]) -> Vec<Scores> {
    let average = Scores::from_fn(|measure| mean(without.iter().map(|scores| scores.get(measure))));
    let effect = |first: usize, measure: Measure| {
        without[first..].iter().step_by(GROUPS).map(|scores| average.get(measure) - scores.get(measure)).sum()
    };
    (0..without.len().min(GROUPS)).map(|first| Scores::from_fn(|measure| effect(first, measure))).collect()
}
