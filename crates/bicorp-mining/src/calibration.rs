//! From scores to probabilities, without gold.
//!
//! The scores are taken for a mixture of translations, which follow a normal curve, and wrong pairs, which
//! score as *decoys* do: pairs that are known to be wrong and were chosen in the same way. EM fits the shares.

use bicorp_math::{quantile, ratio};

/// Scores are counted in bins of this width, from the lowest score up.
const BIN_WIDTH: f32 = 0.1;
const LOWEST_SCORE: f32 = -8.0;
const BINS: usize = 360;
const EM_STEPS: usize = 100;

/// A wrong pair that shows what wrong pairs score.
#[derive(Clone, Debug)]
pub(crate) struct Decoy {
    pub score: f32,
    /// The scored pairs that took its sentences from it.
    pub beaten_by: [Option<usize>; 2],
}

/// How decoys stand to the wrong pairs among those scored.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Decoys {
    /// How much further from the bottom a wrong pair lies than a decoy that no translation has beaten.
    pub stretch: f32,
    /// Whether to count the decoys that translations have beaten, which show how common near misses are.
    pub near_misses: bool,
}

/// What is expected before the data: a few decoys, and a few translations this far above the bottom.
const PRIOR_DECOYS: [f32; 5] = [-0.5, 0.0, 0.5, 1.0, 1.5];
const PRIOR_TRANSLATIONS: f32 = 5.0;
const PRIOR_LEAD: f32 = 6.0;
const PRIOR_SPREAD: f32 = 3.0;

/// The share of the decoys that lies below the bottom.
const BOTTOM_SHARE: f64 = 0.1;
/// A decoy is smeared over this width, which grows with its score as decoys get scarce.
const SMEAR: f32 = 0.15;
const SMEAR_GROWTH: f32 = 0.05;
/// The least weight of a decoy, so that some remain when every sentence has a translation.
const LEAST_WEIGHT: f32 = 0.02;

/// The decoys that translations have beaten are mixed with so many of any sort, as a few prove little.
const ORDINARY_DECOYS: f32 = 100.0;

/// These two keep out subnormal numbers, which are slow.
const LEAST_EXPONENT: f32 = -40.0;
const NEGLIGIBLE_COUNT: f32 = 1e-6;

type Curve = [f32; BINS];

fn bin(score: f32) -> usize {
    (((score - LOWEST_SCORE) / BIN_WIDTH).round() as usize).min(BINS - 1)
}

fn score_of(bin: usize) -> f32 {
    LOWEST_SCORE + bin as f32 * BIN_WIDTH
}

fn histogram(weighted: impl IntoIterator<Item = (f32, f32)>) -> Curve {
    let mut counts = [0.0; BINS];
    weighted.into_iter().for_each(|(score, weight)| counts[bin(score)] += weight);
    counts
}

fn scaled(curve: Curve, total: f32) -> Curve {
    let scale = ratio(total, curve.iter().sum());
    curve.map(|height| height * scale)
}

/// The probability that each score is a translation's. It never falls as the score rises.
pub(crate) fn probabilities(scores: &[f32], decoys: &[Decoy], kind: Decoys) -> Vec<f32> {
    // Laplace's rule: a few decoys cannot make anything certain.
    let surest = (decoys.len() + 1) as f32 / (decoys.len() + 2) as f32;
    let prior = PRIOR_DECOYS.map(|score| Decoy { score, beaten_by: [None; 2] });
    let decoys = || decoys.iter().chain(&prior);
    let bottom = quantile(decoys().map(|decoy| decoy.score), BOTTOM_SHARE);
    let dilution = ORDINARY_DECOYS / decoys().count() as f32;
    let smear = Smear::new(bottom);
    let counts = histogram(scores.iter().map(|&score| (score, 1.0)));
    let (mut centre, mut spread) = (bottom + PRIOR_LEAD + PRIOR_SPREAD, PRIOR_SPREAD);
    // Of chance matches, near misses and translations.
    let mut shares = [1.0, f32::from(kind.near_misses), 1.0];
    let mut chances: Curve = [0.5; BINS];
    for _ in 0..EM_STEPS {
        let is_wrong = |pair: &Option<usize>| pair.map_or(1.0, |pair| 1.0 - chances[bin(scores[pair])]);
        let unbeaten = |decoy: &Decoy| decoy.beaten_by.iter().map(is_wrong).product::<f32>();
        let stretched =
            |decoy: &Decoy| (bottom + kind.stretch * (decoy.score - bottom), unbeaten(decoy) + LEAST_WEIGHT);
        let curves = [
            smear.over(histogram(decoys().map(stretched))),
            smear.over(histogram(decoys().map(|decoy| (decoy.score, 1.0 - unbeaten(decoy) + dilution)))),
            std::array::from_fn(|bin| (-((score_of(bin) - centre) / spread).powi(2) / 2.0).exp()),
        ];
        let curves: [Curve; 3] = std::array::from_fn(|part| scaled(curves[part], shares[part]));
        let part_of =
            |part: usize, bin: usize| ratio(curves[part][bin], curves.iter().map(|curve| curve[bin]).sum());
        shares = std::array::from_fn(|part| (0..BINS).map(|bin| counts[bin] * part_of(part, bin)).sum());
        let mut highest = 0.0_f32;
        chances = std::array::from_fn(|at| {
            highest = if at < bin(bottom) { 0.0 } else { highest.max(part_of(2, at)) };
            highest
        });
        let mean = |prior: f32, value: &dyn Fn(f32) -> f32| {
            let weights = (0..BINS).map(|bin| (counts[bin] * chances[bin], value(score_of(bin))));
            let all = weights.chain([(PRIOR_TRANSLATIONS, prior)]);
            all.clone().map(|(weight, value)| weight * value).sum::<f32>()
                / all.map(|(weight, _)| weight).sum::<f32>()
        };
        centre = mean(bottom + PRIOR_LEAD, &|score| score);
        spread = mean(PRIOR_SPREAD.powi(2), &|score| (score - centre).powi(2)).sqrt();
    }
    scores.iter().map(|&score| chances[bin(score)].min(surest)).collect()
}

/// For each bin, where its decoys might as well have fallen.
struct Smear(Vec<Curve>);

impl Smear {
    fn new(bottom: f32) -> Smear {
        let around = |centre: f32| {
            let width = SMEAR + SMEAR_GROWTH * (centre - bottom).max(0.0);
            scaled(
                std::array::from_fn(|bin| {
                    (-(score_of(bin) - centre).abs() / width).max(LEAST_EXPONENT).exp()
                }),
                1.0,
            )
        };
        Smear((0..BINS).map(score_of).map(around).collect())
    }

    fn over(&self, counts: Curve) -> Curve {
        let mut smeared = [0.0; BINS];
        for (count, around) in counts.iter().zip(&self.0).filter(|(count, _)| **count > NEGLIGIBLE_COUNT) {
            smeared.iter_mut().zip(around).for_each(|(sum, share)| *sum += count * share);
        }
        smeared
    }
}

#[cfg(test)]
mod tests {
    use bicorp_math::random::seeded;
    use rand::RngExt;

    use super::*;

    #[test]
    fn probabilities_add_up_to_the_translations_whatever_their_share() {
        for translations in [0, 40, 1000, 2000] {
            let mut random = seeded(0, translations as u64);
            let mut bell = |centre: f32, width: f32| {
                centre + width * (0..12).map(|_| random.random::<f32>() - 0.5).sum::<f32>()
            };
            let scores: Vec<f32> =
                (0..2000).map(|at| if at < translations { bell(6.0, 2.0) } else { bell(0.5, 1.0) }).collect();
            let decoys: Vec<Decoy> =
                (0..2000).map(|_| Decoy { score: bell(0.5, 1.0), beaten_by: [None; 2] }).collect();
            let sum: f32 =
                probabilities(&scores, &decoys, Decoys { stretch: 1.0, near_misses: false }).iter().sum();
            assert!(
                (sum - translations as f32).abs() < 8.0 + 0.03 * translations as f32,
                "{sum} of {translations}"
            );
        }
    }
}
