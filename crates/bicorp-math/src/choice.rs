//! Conditional logit: the probability of each of a list's options, or of none, from a few dense features.

use faer::linalg::solvers::Solve;
use faer::{Mat, Side};
use rayon::prelude::*;

use crate::dot;

/// Newton's method stops when a step gains less than this much log-likelihood.
const MOST_STEPS: usize = 30;
const SMALLEST_GAIN: f64 = 0.02;
/// Lists summed by one thread at a time.
const BLOCK_LISTS: usize = 64;
/// Options less likely than this do not bend the loss, and are most of the work.
const NEGLIGIBLE: f32 = 1e-3;

/// Options to learn from.
pub struct Choice<const N: usize> {
    pub options: Vec<[f32; N]>,
    /// The options that would do; if empty, none would.
    pub right: Vec<usize>,
}

/// The probability of each option. What they leave of 1 belongs to "none of these", whose score is 0.
pub fn probabilities(scores: &[f32]) -> Vec<f32> {
    let total = log_sum(scores.iter().copied().chain([0.0]));
    scores.iter().map(|score| (score - total).exp()).collect()
}

fn log_sum(scores: impl Iterator<Item = f32> + Clone) -> f32 {
    let top = scores.clone().fold(f32::NEG_INFINITY, f32::max);
    top + scores.map(|score| (score - top).exp()).sum::<f32>().ln()
}

/// The weights that make the right options likeliest, less `penalty / 2` times their squared distance
/// from `prior`. So few lists leave them near `prior`.
pub fn fit<const N: usize>(lists: &[&Choice<N>], prior: &[f32; N], penalty: f64) -> [f32; N] {
    let loss_at = |weights: &[f32; N]| {
        let mut total = Loss::<N>::of(&[], weights);
        for at in 0..N {
            let away = f64::from(weights[at] - prior[at]);
            total.value += penalty * away * away / 2.0;
            (total.gradient[at], total.curvature[at][at]) = (penalty * away, penalty);
        }
        let blocks: Vec<_> = lists.par_chunks(BLOCK_LISTS).map(|block| Loss::of(block, weights)).collect();
        blocks.iter().fold(total, Loss::plus)
    };
    let (mut weights, mut here, mut stride) = (*prior, loss_at(prior), 1.0);
    for _ in 0..MOST_STEPS {
        let Ok(curvature) = Mat::from_fn(N, N, |row, column| here.curvature[row][column]).llt(Side::Lower)
        else {
            break;
        };
        let step = curvature.solve(Mat::from_fn(N, 1, |row, _| here.gradient[row]));
        let next = std::array::from_fn(|at| weights[at] - (stride * step[(at, 0)]) as f32);
        let there = loss_at(&next);
        let gain = here.value - there.value;
        if gain > 0.0 {
            (weights, here, stride) = (next, there, 1.0);
        } else {
            stride /= 2.0;
        }
        if gain.abs() < SMALLEST_GAIN {
            break;
        }
    }
    weights
}

/// The loss, its gradient, and an upper bound on its curvature, which is exact with one right option.
struct Loss<const N: usize> {
    value: f64,
    gradient: [f64; N],
    curvature: [[f64; N]; N],
}

impl<const N: usize> Loss<N> {
    fn of(lists: &[&Choice<N>], weights: &[f32; N]) -> Loss<N> {
        let mut loss = Loss { value: 0.0, gradient: [0.0; N], curvature: [[0.0; N]; N] };
        for Choice { options, right } in lists {
            let scores: Vec<f32> = options.iter().map(|option| dot(option, weights)).collect();
            let all = log_sum(scores.iter().copied().chain([0.0]));
            let wanted = if right.is_empty() { 0.0 } else { log_sum(right.iter().map(|&at| scores[at])) };
            loss.value += f64::from(all - wanted);
            let mut mean = [0.0; N];
            for (option, score) in options.iter().zip(&scores) {
                add_scaled(&mut mean, option, (score - all).exp());
            }
            let mean = mean.map(|value| value as f32);
            add_scaled(&mut loss.gradient, &mean, 1.0);
            right
                .iter()
                .for_each(|&at| add_scaled(&mut loss.gradient, &options[at], -(scores[at] - wanted).exp()));
            for (option, score) in options.iter().zip(scores).chain([(&[0.0; N], 0.0)]) {
                let probability = (score - all).exp();
                if probability > NEGLIGIBLE {
                    let away = std::array::from_fn(|at| option[at] - mean[at]);
                    (0..N).for_each(|at| add_scaled(&mut loss.curvature[at], &away, probability * away[at]));
                }
            }
        }
        loss
    }

    fn plus(mut self, other: &Loss<N>) -> Loss<N> {
        self.value += other.value;
        self.gradient.iter_mut().zip(other.gradient).for_each(|(sum, value)| *sum += value);
        let cells = self.curvature.as_flattened_mut().iter_mut();
        cells.zip(other.curvature.as_flattened()).for_each(|(sum, value)| *sum += value);
        self
    }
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
