//! What the vectors of some pairs make of their probabilities.
//!
//! A pair's *margin* is the cosine of its centred vectors, less the mean of both sides' cosines with their nearest
//! others (Artetxe and Schwenk 2019), so that a text that is like many counts for less. Margins are modelled as a mixture
//! of two Gaussians of equal variance, for translations and for wrong pairs, with each pair's lexical probability as
//! its prior. EM fits the Gaussians, so any encoder's scale will do, and uninformative margins leave the likely pairs
//! as they were. It may also fit one shift of the priors' log-odds (Saerens et al. 2002).

use bicorp_base::Both;
use bicorp_math::logistic::sigmoid;
use bicorp_math::neighbours::hubness;
use bicorp_math::{Matrix, dot, evenly_spaced, ratio};
use foldhash::HashSet;

use crate::calibration::weighted_mean;
use crate::parameters::RERANKER;

/// Keeps ratios finite and above 0.
const MAX_LLR: f32 = 50.0;

/// How far the mixture allows for loose pairs. The default suits translations.
#[derive(Clone, Copy, Default)]
pub(crate) struct MarginModel {
    /// The share of true pairs whose margins are those of wrong ones.
    pub unlike_share: f32,
    /// The most that the priors' log-odds move. Among wrong pairs alone, a free shift would call half of them right.
    pub max_shift: f32,
}

pub(super) fn margins(vectors: Both<Matrix>) -> Vec<f32> {
    let vectors = vectors.map(|vectors| vectors.centred().normalized());
    let rows: Vec<usize> = (0..vectors.source.height()).collect();
    let hubness = Both::from_fn(|side| {
        // A text that is in several pairs is one neighbour.
        let (others, mut seen) = (&vectors[side.other()], HashSet::default());
        let mut sample = evenly_spaced(&rows, RERANKER.max_others);
        sample.retain(|&row| {
            seen.insert(others.row(row).iter().map(|value| value.to_bits()).collect::<Vec<_>>())
        });
        hubness(&vectors[side], &others.select(&sample), RERANKER.neighbours)
    });
    let cosine = |row: usize| dot(vectors.source.row(row), vectors.target.row(row));
    rows.iter().map(|&row| cosine(row) - (hubness.source[row] + hubness.target[row]) / 2.0).collect()
}

pub(super) fn posteriors(priors: &[f32], margins: &[f32], model: MarginModel) -> Vec<f32> {
    let odds: Vec<f32> =
        priors.iter().map(|prior| ((prior + RERANKER.min_prior_odds) / (1.0 - prior)).ln()).collect();
    let (mut probabilities, mut shift) = (priors.to_vec(), 0.0);
    for _ in 0..RERANKER.em_steps {
        let gaussians = Gaussians::fit(&probabilities, margins);
        let e_step = |(odds, &margin): (&f32, &f32)| {
            let likelihood_ratio = gaussians.llr(margin).clamp(-MAX_LLR, MAX_LLR).exp();
            sigmoid(odds + shift + (model.unlike_share + (1.0 - model.unlike_share) * likelihood_ratio).ln())
        };
        probabilities = odds.iter().zip(margins).map(e_step).collect();
        // One step of Newton's method towards priors that sum to what the posteriors do.
        let shifted = || odds.iter().map(|odds| sigmoid(odds + shift));
        let surplus = probabilities.iter().sum::<f32>() - shifted().sum::<f32>();
        let step = ratio(surplus, shifted().map(|prior| prior * (1.0 - prior)).sum::<f32>());
        shift = (shift + step).clamp(-model.max_shift, model.max_shift);
    }
    probabilities
}

struct Gaussians {
    /// The mean margin of wrong pairs, and of translations.
    wrong: f32,
    right: f32,
    variance: f32,
}

impl Gaussians {
    /// The M step, given each pair's probability.
    fn fit(probabilities: &[f32], margins: &[f32]) -> Gaussians {
        let pairs = || probabilities.iter().zip(margins).map(|(&posterior, &margin)| (posterior, margin));
        let wrong = weighted_mean(pairs().map(|(posterior, margin)| (1.0 - posterior, margin)));
        let right = weighted_mean(pairs());
        let squared_error = |(posterior, margin): (f32, f32)| {
            posterior * (margin - right).powi(2) + (1.0 - posterior) * (margin - wrong).powi(2)
        };
        let squares: f32 = pairs().map(squared_error).sum();
        Gaussians {
            wrong,
            right,
            variance: ratio(squares, margins.len() as f32) + RERANKER.min_deviation.powi(2),
        }
    }

    /// The log-likelihood ratio (μ₁ − μ₀)(x − (μ₁ + μ₀)/2) / σ², or 0 if translations have the lower mean.
    fn llr(&self, margin: f32) -> f32 {
        (self.right - self.wrong).max(0.0) * (margin - (self.right + self.wrong) / 2.0) / self.variance
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Twenty likely pairs and twenty unlikely ones, then two in doubt.
    fn doubtful(margin: impl Fn(usize) -> f32) -> Vec<f32> {
        let priors: Vec<f32> = [vec![0.95; 20], vec![0.05; 20], vec![0.5; 2]].concat();
        posteriors(&priors, &(0..42).map(margin).collect::<Vec<_>>(), MarginModel::default())[40..].to_vec()
    }

    #[test]
    fn margins_decide_on_any_scale() {
        for (wrong, right) in [(0.3, 0.8), (0.85, 0.95)] {
            let probabilities =
                doubtful(|at| if at < 20 || at == 40 { right } else { wrong } + at as f32 % 3.0 / 100.0);
            assert!(probabilities[0] > 0.99 && probabilities[1] < 0.01, "{probabilities:?}");
        }
    }

    #[test]
    fn uninformative_margins_change_next_to_nothing() {
        let priors = [1.0, 0.999, 0.9, 0.5, 0.1, 0.0];
        for (prior, posterior) in priors.iter().zip(posteriors(&priors, &[0.7; 6], MarginModel::default())) {
            assert!(
                (0.0..=RERANKER.min_prior_odds * (1.0 - prior) + 1e-4).contains(&(posterior - prior + 1e-5)),
                "{prior}: {posterior}"
            );
        }
    }
}
