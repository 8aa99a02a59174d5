//! Conditional logit: the probability of each of a list's options, or of none, from a few dense features.

use rayon::prelude::*;

use crate::dot;
use crate::newton::{Loss, Newton, Tolerance};

/// The Hessian is only a bound, so convergence is judged by the change in log-likelihood.
const NEWTON: Newton = Newton { max_iterations: 30, tolerance: Tolerance::Change(0.02) };
/// Lists summed by one thread at a time.
const BLOCK_LISTS: usize = 64;
/// Options less likely than this are left out of the Hessian: they add little to it, and are most of the work.
const NEGLIGIBLE: f32 = 1e-3;

/// A training list.
pub struct Choice<const N: usize> {
    pub options: Vec<[f32; N]>,
    /// The correct options; empty if none is.
    pub right: Vec<usize>,
}

/// The probability of each option. What they leave of 1 belongs to "none of these", whose score is 0.
pub fn probabilities(scores: &[f32]) -> Vec<f32> {
    let total = log_sum_exp(scores.iter().copied().chain([0.0]));
    scores.iter().map(|score| (score - total).exp()).collect()
}

fn log_sum_exp(scores: impl Iterator<Item = f32> + Clone) -> f32 {
    let top = scores.clone().fold(f32::NEG_INFINITY, f32::max);
    top + scores.map(|score| (score - top).exp()).sum::<f32>().ln()
}

/// Maximum a posteriori weights: they maximise the log-likelihood of the correct options, less `penalty / 2`
/// times their squared distance from `prior`. With few lists they stay near `prior`.
pub fn fit<const N: usize>(lists: &[&Choice<N>], prior: &[f32; N], penalty: f64) -> [f32; N] {
    let weights = NEWTON.minimise(prior.to_vec(), |weights| {
        let weights: [f32; N] = std::array::from_fn(|at| weights[at]);
        let offsets: [f64; N] = std::array::from_fn(|at| f64::from(weights[at] - prior[at]));
        let blocks: Vec<Loss> =
            lists.par_chunks(BLOCK_LISTS).map(|block| log_loss(block, &weights)).collect();
        blocks.iter().fold(Loss::l2_penalty(&offsets, &[penalty; N]), Loss::plus)
    });
    std::array::from_fn(|at| weights[at])
}

/// −Σ ln P(a correct option). For the Hessian it gives the covariance of the features under the model, which
/// is an upper bound, and exact with one correct option.
fn log_loss<const N: usize>(lists: &[&Choice<N>], weights: &[f32; N]) -> Loss {
    let (mut value, mut gradient, mut hessian) = (0.0, [0.0; N], [[0.0; N]; N]);
    for Choice { options, right } in lists {
        let scores: Vec<f32> = options.iter().map(|option| dot(option, weights)).collect();
        let all = log_sum_exp(scores.iter().copied().chain([0.0]));
        let correct = if right.is_empty() { 0.0 } else { log_sum_exp(right.iter().map(|&at| scores[at])) };
        value += f64::from(all - correct);
        let mut mean = [0.0; N];
        for (option, score) in options.iter().zip(&scores) {
            add_scaled(&mut mean, option, (score - all).exp());
        }
        let mean = mean.map(|value| value as f32);
        add_scaled(&mut gradient, &mean, 1.0);
        for &at in right {
            add_scaled(&mut gradient, &options[at], -(scores[at] - correct).exp());
        }
        for (option, score) in options.iter().zip(scores).chain([(&[0.0; N], 0.0)]) {
            let probability = (score - all).exp();
            if probability > NEGLIGIBLE {
                let centred = std::array::from_fn(|at| option[at] - mean[at]);
                (0..N).for_each(|at| add_scaled(&mut hessian[at], &centred, probability * centred[at]));
            }
        }
    }
    Loss { value, gradient: gradient.to_vec(), hessian: hessian.as_flattened().to_vec() }
}

fn add_scaled<const N: usize>(sums: &mut [f64; N], values: &[f32; N], scale: f32) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += f64::from(scale * value));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn probabilities_match_the_observed_shares() {
        let list = |right: &[usize]| Choice { options: vec![[1.0, 0.0], [0.0, 1.0]], right: right.to_vec() };
        let (first, second, none) = (list(&[0]), list(&[1]), list(&[]));
        let lists = [vec![&first; 500], vec![&second; 300], vec![&none; 200]].concat();
        let found = probabilities(&fit(&lists, &[-3.0, 3.0], 1e-3));
        assert!((found[0] - 0.5).abs() < 0.005 && (found[1] - 0.3).abs() < 0.005, "{found:?}");
    }

    #[test]
    fn without_lists_the_prior_stands() {
        assert_eq!(fit(&[], &[-3.0, 3.0], 1.0), [-3.0, 3.0]);
    }
}
