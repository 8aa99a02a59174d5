//! From scores to probabilities, without labels: the target-decoy approach, as a mixture model fitted by EM.
//!
//! *Decoys* are pairs that are known to be wrong and were chosen as the scored pairs were. A score comes from
//! one of three components: chance matches and near misses, which are kernel densities of the decoys under two
//! weightings, and translations, which are Gaussian. All densities are kept as histograms.
//!
//! Among many items, wrong pairs outnumber translations so far that the least misfit of their density would
//! draw the Gaussian to them. So only the upper tail is fitted, with every density truncated to it.

use bicorp_math::{quantile, ratio};

use crate::parameters::CALIBRATION;

/// Scores are counted in bins of this width, from the lowest score up.
const BIN_WIDTH: f32 = 0.1;
const LOWEST_SCORE: f32 = -8.0;
const BINS: usize = 360;

/// These two keep out subnormal numbers, which are slow.
const MIN_EXPONENT: f32 = -40.0;
const NEGLIGIBLE_COUNT: f32 = 1e-6;

/// The components are chance matches, near misses and translations, in that order.
const COMPONENTS: usize = 3;
const NEAR_MISSES: usize = 1;
const TRANSLATIONS: usize = 2;

type Histogram = [f32; BINS];

/// A pair that is known to be wrong.
#[derive(Clone, Debug)]
pub(crate) struct Decoy {
    pub score: f32,
    /// The positions of the scored pairs that outscored it for its source and for its target.
    pub beaten_by: [Option<usize>; 2],
}

/// How the decoys relate to the wrong pairs among those scored.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DecoyModel {
    /// How many times further above the baseline a chance match scores than a decoy that no translation beat.
    pub stretch: f32,
    /// The most near misses among the scores for each decoy that a translation beat, which model them. At 0
    /// there is no such component.
    pub max_near_misses: f32,
}

/// The probability that each score is a translation's. It never falls as the score rises.
pub(crate) fn probabilities(scores: &[f32], decoys: &[Decoy], model: DecoyModel) -> Vec<f32> {
    let mut mixture = Mixture::new(scores, decoys, model);
    for _ in 0..CALIBRATION.em_steps {
        mixture.em_step();
    }
    // Laplace's rule of succession: n decoys support no probability above (n + 1) / (n + 2).
    let ceiling = (decoys.len() + 1) as f32 / (decoys.len() + 2) as f32;
    scores.iter().map(|&score| mixture.posteriors[bin(score)].min(ceiling)).collect()
}

/// A decoy as every EM step needs it.
struct BinnedDecoy {
    /// Its bin when stretched as a chance match, and as a near miss, which is stretched less.
    as_chance: usize,
    as_near_miss: usize,
    /// The bins of the pairs that outscored it.
    beaten_by: [Option<usize>; 2],
}

struct Mixture {
    counts: Histogram,
    /// The given decoys and the prior's.
    decoys: Vec<BinnedDecoy>,
    /// A low quantile of the decoys' scores.
    baseline: f32,
    /// The first bin of the tail that is fitted.
    tail: usize,
    max_near_misses: f32,
    kernels: KernelDensity,
    /// Each component's mixing weight, as its expected number of scores.
    weights: [f32; COMPONENTS],
    /// The Gaussian of translations.
    mean: f32,
    deviation: f32,
    /// P(translation | bin).
    posteriors: Histogram,
}

impl Mixture {
    fn new(scores: &[f32], decoys: &[Decoy], model: DecoyModel) -> Mixture {
        let prior = CALIBRATION.prior_decoys.map(|score| Decoy { score, beaten_by: [None; 2] });
        let decoys = [decoys, &prior].concat();
        let baseline = quantile(decoys.iter().map(|decoy| decoy.score), CALIBRATION.baseline_quantile);
        let below_tail = 1.0 - CALIBRATION.fitted_decoys as f64 / decoys.len() as f64;
        let lowest = quantile(decoys.iter().map(|decoy| decoy.score), below_tail.max(0.0));
        let tail = if below_tail > 0.0 { bin(stretched(lowest, baseline, model.stretch)) } else { 0 };
        let near_miss_stretch = 1.0 + CALIBRATION.near_miss_stretch * (model.stretch - 1.0);
        let binned = |decoy: &Decoy| BinnedDecoy {
            as_chance: bin(stretched(decoy.score, baseline, model.stretch)),
            as_near_miss: bin(stretched(decoy.score, baseline, near_miss_stretch)),
            beaten_by: decoy.beaten_by.map(|pair| pair.map(|pair| bin(scores[pair]))),
        };
        let mut binned: Vec<BinnedDecoy> = decoys.iter().map(binned).collect();
        // In order, each decoy takes the branches that the last one took.
        binned.sort_by_key(|decoy| decoy.beaten_by.map(|bin| bin.is_some()));
        let mut counts = [0.0; BINS];
        scores.iter().for_each(|&score| counts[bin(score)] += 1.0);
        Mixture {
            tail,
            max_near_misses: model.max_near_misses,
            counts: truncated(counts, tail),
            decoys: binned,
            baseline,
            kernels: KernelDensity::new(baseline),
            weights: [1.0, model.max_near_misses.min(1.0), 1.0],
            mean: baseline + CALIBRATION.prior_mean + CALIBRATION.prior_deviation,
            deviation: CALIBRATION.prior_deviation,
            posteriors: [0.5; BINS],
        }
    }

    fn em_step(&mut self) {
        let [chance, near_misses] = self.decoy_densities();
        let densities =
            [chance, near_misses, self.translation_density()].map(|density| truncated(density, self.tail));
        let responsibilities = self.responsibilities(&densities);
        self.weights = responsibilities.each_ref().map(|shares| self.expected_count(shares));
        // Unbounded, a few decoys that score as translations do could account for every translation.
        let most = self.max_near_misses * densities[NEAR_MISSES].iter().sum::<f32>();
        self.weights[NEAR_MISSES] = self.weights[NEAR_MISSES].min(most);
        self.posteriors = running_maximum(&responsibilities[TRANSLATIONS], bin(self.baseline));
        self.fit_gaussian();
    }

    /// The E step: rₖ(x) = wₖ fₖ(x) / Σⱼ wⱼ fⱼ(x), for each component k and bin x.
    fn responsibilities(&self, densities: &[Histogram; COMPONENTS]) -> [Histogram; COMPONENTS] {
        let joint: [Histogram; COMPONENTS] = std::array::from_fn(|k| scaled(densities[k], self.weights[k]));
        let total: Histogram = std::array::from_fn(|bin| joint[0][bin] + joint[1][bin] + joint[2][bin]);
        joint.map(|component| std::array::from_fn(|bin| ratio(component[bin], total[bin])))
    }

    /// Chance matches are the decoys that no translation beat. Near misses are those that one did, mixed with a fixed
    /// mass of all decoys. The probability that none did is Π (1 − P(translation)) over the pairs that outscored it.
    fn decoy_densities(&self) -> [Histogram; 2] {
        let smoothing = CALIBRATION.near_miss_smoothing / self.decoys.len() as f32;
        let (mut chance, mut near_misses) = ([0.0; BINS], [0.0; BINS]);
        for decoy in &self.decoys {
            let is_wrong = |pair: Option<usize>| pair.map_or(1.0, |bin| 1.0 - self.posteriors[bin]);
            let unbeaten = is_wrong(decoy.beaten_by[0]) * is_wrong(decoy.beaten_by[1]);
            chance[decoy.as_chance] += unbeaten + CALIBRATION.min_decoy_weight;
            near_misses[decoy.as_near_miss] += 1.0 - unbeaten + smoothing;
        }
        [chance, near_misses].map(|counts| self.kernels.smooth(counts))
    }

    /// exp(−z² / 2), where z = (x − mean) / deviation.
    fn translation_density(&self) -> Histogram {
        std::array::from_fn(|bin| (-((score_of(bin) - self.mean) / self.deviation).powi(2) / 2.0).exp())
    }

    /// The M step for a mixing weight: wₖ = Σₓ count(x) rₖ(x).
    fn expected_count(&self, responsibilities: &Histogram) -> f32 {
        self.counts.iter().zip(responsibilities).map(|(count, share)| count * share).sum()
    }

    /// The M step for the Gaussian: μ = E\[x\] and σ² = E\[(x − μ)²\] over the translations.
    fn fit_gaussian(&mut self) {
        let mean = self.expectation(|score| score, self.baseline + CALIBRATION.prior_mean);
        let variance = self.expectation(|score| (score - mean).powi(2), CALIBRATION.prior_deviation.powi(2));
        (self.mean, self.deviation) = (mean, variance.sqrt());
    }

    /// The mean of `value` over the translations, with some pseudo-translations whose value is `prior`.
    fn expectation(&self, value: impl Fn(f32) -> f32, prior: f32) -> f32 {
        let observed = (0..BINS).map(|bin| (self.counts[bin] * self.posteriors[bin], value(score_of(bin))));
        weighted_mean(observed.chain([(CALIBRATION.prior_translations, prior)]))
    }
}

/// baseline + stretch × (score − baseline).
fn stretched(score: f32, baseline: f32, stretch: f32) -> f32 {
    baseline + stretch * (score - baseline)
}

fn truncated(mut histogram: Histogram, first: usize) -> Histogram {
    histogram[..first].fill(0.0);
    histogram
}

/// Σ weight × value / Σ weight, of (weight, value) pairs; 0 of nothing.
pub(crate) fn weighted_mean(weighted: impl Iterator<Item = (f32, f32)>) -> f32 {
    let (mut sum, mut total) = (0.0, 0.0);
    for (weight, value) in weighted {
        sum += weight * value;
        total += weight;
    }
    ratio(sum, total)
}

/// Makes probabilities monotone: 0 below the bin `first`, and from there the highest so far.
fn running_maximum(values: &Histogram, first: usize) -> Histogram {
    let (mut maxima, mut highest) = ([0.0; BINS], 0.0_f32);
    for bin in first..BINS {
        highest = highest.max(values[bin]);
        maxima[bin] = highest;
    }
    maxima
}

/// Kernel density estimation with a variable bandwidth: one kernel for each bin.
struct KernelDensity(Vec<Histogram>);

impl KernelDensity {
    fn new(baseline: f32) -> KernelDensity {
        let kernel = |centre: f32| {
            let bandwidth =
                CALIBRATION.bandwidth + CALIBRATION.bandwidth_growth * (centre - baseline).max(0.0);
            laplace_kernel(centre, bandwidth)
        };
        KernelDensity((0..BINS).map(score_of).map(kernel).collect())
    }

    fn smooth(&self, counts: Histogram) -> Histogram {
        let mut density = [0.0; BINS];
        for (count, kernel) in counts.iter().zip(&self.0).filter(|(count, _)| **count > NEGLIGIBLE_COUNT) {
            density.iter_mut().zip(kernel).for_each(|(sum, share)| *sum += count * share);
        }
        density
    }
}

/// exp(−|x − centre| / bandwidth), scaled to sum to 1.
fn laplace_kernel(centre: f32, bandwidth: f32) -> Histogram {
    let height = |bin: usize| (-(score_of(bin) - centre).abs() / bandwidth).max(MIN_EXPONENT).exp();
    scaled(std::array::from_fn(height), 1.0)
}

fn bin(score: f32) -> usize {
    (((score - LOWEST_SCORE) / BIN_WIDTH).round() as usize).min(BINS - 1)
}

fn score_of(bin: usize) -> f32 {
    LOWEST_SCORE + bin as f32 * BIN_WIDTH
}

fn scaled(histogram: Histogram, total: f32) -> Histogram {
    let scale = ratio(total, histogram.iter().sum());
    histogram.map(|height| height * scale)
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
            let mut gaussian = |centre: f32, width: f32| {
                centre + width * (0..12).map(|_| random.random::<f32>() - 0.5).sum::<f32>()
            };
            let scores: Vec<f32> = (0..2000)
                .map(|at| if at < translations { gaussian(6.0, 2.0) } else { gaussian(0.5, 1.0) })
                .collect();
            let decoys: Vec<Decoy> =
                (0..2000).map(|_| Decoy { score: gaussian(0.5, 1.0), beaten_by: [None; 2] }).collect();
            let sum: f32 = probabilities(&scores, &decoys, DecoyModel { stretch: 1.0, max_near_misses: 0.0 })
                .iter()
                .sum();
            assert!(
                (sum - translations as f32).abs() < 8.0 + 0.03 * translations as f32,
                "{sum} of {translations}"
            );
        }
    }

    #[test]
    fn one_translation_in_a_thousand_is_found_although_the_decoys_misfit() {
        let mut random = seeded(1, 0);
        let mut gaussian = |centre: f32, width: f32| {
            centre + width * (0..12).map(|_| random.random::<f32>() - 0.5).sum::<f32>()
        };
        let scores: Vec<f32> =
            (0..50_000).map(|at| if at < 50 { gaussian(9.0, 2.0) } else { gaussian(1.0, 0.8) }).collect();
        let decoys: Vec<Decoy> =
            (0..50_000).map(|_| Decoy { score: gaussian(0.0, 1.0), beaten_by: [None; 2] }).collect();
        let found = probabilities(&scores, &decoys, DecoyModel { stretch: 1.0, max_near_misses: 4.0 });
        let [right, wrong] = [&found[..50], &found[50..]].map(|found| found.iter().sum::<f32>());
        assert!(right > 45.0 && wrong < 5.0, "{right} and {wrong}");
    }
}
