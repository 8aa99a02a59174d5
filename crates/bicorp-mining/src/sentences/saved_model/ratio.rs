//! The likelihood ratio of a score, p(score | translation) / p(score | two sentences drawn at random).
//!
//! Unlike a probability, it depends neither on the number of sentences nor on the share that are paired.

use bicorp_math::logistic::{Example, Logistic};
use serde::{Deserialize, Serialize};

use super::parameters::RATIO;

/// A pair's score, and the number of pairs that it stands for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WeightedScore {
    pub score: f32,
    pub weight: f32,
}

/// The log ratio as a rising, piecewise linear function.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct LikelihoodRatio {
    /// Scores with their log ratios, in ascending order. The first and last segments go on for ever.
    knots: Vec<(f32, f32)>,
}

impl LikelihoodRatio {
    /// Density-ratio estimation by logistic regression. If the wrong pairs weigh m times as much as the true
    /// ones, the ratio is m at the score where the odds are even. That gives a knot for each of m = 1, 8,
    /// 64, … up to `competitors`, the wrong pairs that were searched for each sentence.
    pub fn fit(right: &[WeightedScore], wrong: &[WeightedScore], competitors: f32) -> LikelihoodRatio {
        let steps = (competitors.max(RATIO.step).ln() / RATIO.step.ln()).round() as usize;
        let pairs = if wrong.is_empty() { 0.0 } else { total_weight(right) };
        let data_weight = pairs / (pairs + RATIO.prior_pairs);
        let smooth = |fitted: f32, prior: f32| data_weight * fitted + (1.0 - data_weight) * prior;
        let (mut knots, mut last_slope) = (Vec::new(), RATIO.prior_slope);
        for step in 0..=steps {
            let log_ratio = step as f32 / steps as f32 * competitors.max(RATIO.step).ln();
            let prior = (log_ratio / RATIO.prior_slope, RATIO.prior_slope);
            let (score, slope) = even_odds(right, wrong, log_ratio.exp()).unwrap_or(prior);
            knots.push((smooth(score, prior.0), log_ratio));
            last_slope = smooth(slope.clamp(RATIO.min_slope, RATIO.max_slope), prior.1);
        }
        // Low scores of true pairs are those that mining misses, so the highest knot is the one to trust.
        for at in (0..steps).rev() {
            let (score, log_ratio) = knots[at + 1];
            knots[at].0 = knots[at].0.min(score - (log_ratio - knots[at].1) / RATIO.max_slope);
        }
        knots.push((knots[steps].0 + 1.0, knots[steps].1 + last_slope));
        LikelihoodRatio { knots }
    }

    /// ln(ratio), in nats.
    #[inline]
    pub fn log_ratio(&self, score: f32) -> f32 {
        let after = self.knots.partition_point(|knot| knot.0 < score).clamp(1, self.knots.len() - 1);
        let (low, high) = (self.knots[after - 1], self.knots[after]);
        low.1 + (score - low.0) * (high.1 - low.1) / (high.0 - low.0)
    }

    pub fn is_valid(&self) -> bool {
        self.knots.len() >= 2
            && self.knots.iter().all(|knot| knot.0.is_finite() && knot.1.is_finite())
            && self.knots.is_sorted_by(|low, high| low.0 < high.0 && low.1 < high.1)
    }
}

fn total_weight(scores: &[WeightedScore]) -> f32 {
    scores.iter().map(|scored| f64::from(scored.weight)).sum::<f64>() as f32
}

/// The score at which the odds are even with `ratio` wrong pairs to a true one, and the log-odds' slope.
fn even_odds(right: &[WeightedScore], wrong: &[WeightedScore], ratio: f32) -> Option<(f32, f32)> {
    if right.is_empty() || wrong.is_empty() {
        return None;
    }
    let wrong_scale = ratio * total_weight(right) / total_weight(wrong);
    let mut examples = Vec::with_capacity(right.len() + wrong.len());
    for (scores, label, scale) in [(right, 1.0, 1.0), (wrong, 0.0, wrong_scale)] {
        examples.extend(scores.iter().map(|scored| Example {
            features: std::slice::from_ref(&scored.score),
            label,
            weight: scale * scored.weight,
        }));
    }
    let Logistic { weights, bias } = Logistic::fit(&examples, RATIO.l2_penalty);
    Some((-bias / weights[0], weights[0])).filter(|&(score, slope)| slope > 0.0 && score.is_finite())
}

#[cfg(test)]
mod tests {
    use bicorp_math::random::seeded;
    use rand::RngExt;

    use super::*;

    #[test]
    fn two_gaussians_give_their_exact_ratio() {
        let mut random = seeded(0, 0);
        let mut sample = |mean: f32, count: usize| -> Vec<WeightedScore> {
            let mut draw = || mean + (0..12).map(|_| random.random::<f32>() - 0.5).sum::<f32>();
            (0..count).map(|_| WeightedScore { score: draw(), weight: 1.0 }).collect()
        };
        let ratio = LikelihoodRatio::fit(&sample(2.0, 3000), &sample(0.0, 50_000), 60.0);
        assert!(ratio.is_valid());
        for score in [0.0, 1.0, 2.5, 3.5] {
            // At unit variance and means 2 and 0, the log ratio is 2x − 2.
            assert!((ratio.log_ratio(score) - (2.0 * score - 2.0)).abs() < 0.3, "{ratio:?}");
        }
    }

    #[test]
    fn with_no_pairs_it_is_the_prior() {
        let ratio = LikelihoodRatio::fit(&[], &[], 0.0);
        assert!(ratio.is_valid() && (ratio.log_ratio(3.0) - 3.0 * RATIO.prior_slope).abs() < 1e-4);
    }
}
