//! Logistic regression, also called a maximum-entropy classifier, on a few dense features.

use faer::linalg::solvers::Solve;
use faer::{Mat, Side};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::ratio;

/// Newton's method needs about ten steps; it stops when a step promises less gain than this.
const MOST_STEPS: usize = 40;
const SMALLEST_GAIN: f64 = 1e-3;
/// Examples summed by one thread at a time.
const BLOCK_EXAMPLES: usize = 1024;
/// Keeps the bias finite when all labels are alike.
const BIAS_PENALTY: f64 = 1e-3;

/// Something to learn from.
#[derive(Clone, Copy, Debug)]
pub struct Example<'a> {
    pub features: &'a [f32],
    /// The probability that it is positive: usually 0 or 1.
    pub label: f32,
    /// How many examples it counts as.
    pub weight: f32,
}

/// A linear model of the log-odds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Logistic {
    pub weights: Vec<f32>,
    pub bias: f32,
}

/// The probability that has these log-odds.
#[inline]
pub fn sigmoid(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

impl Logistic {
    /// Minimises the log loss plus `penalty / 2` times the squared weights, each weight measured in its
    /// feature's standard deviations, so that features need no scaling. `penalty` must be positive.
    pub fn fit(examples: &[Example], penalty: f64) -> Logistic {
        let width = examples.first().map_or(0, |example| example.features.len());
        let scales =
            (0..width).map(|feature| variance(examples, feature)).map(|v| if v > 0.0 { v } else { 1.0 });
        let penalties: Vec<f64> = scales.map(|variance| penalty * variance).chain([BIAS_PENALTY]).collect();
        let mut point = vec![0.0; width + 1];
        let mut here = Loss::at(&point, examples, &penalties);
        let mut stride = 1.0;
        for _ in 0..MOST_STEPS {
            let Some(step) = here.newton_step() else { break };
            let next: Vec<f64> = point.iter().zip(&step).map(|(at, step)| at - stride * step).collect();
            let there = Loss::at(&next, examples, &penalties);
            if there.value > here.value {
                stride /= 2.0;
                continue;
            }
            let promised: f64 = step.iter().zip(&here.gradient).map(|(step, slope)| step * slope).sum();
            (point, here, stride) = (next, there, 1.0);
            if promised < SMALLEST_GAIN {
                break;
            }
        }
        Logistic { weights: point[..width].iter().map(|&w| w as f32).collect(), bias: point[width] as f32 }
    }

    #[inline]
    pub fn log_odds(&self, features: &[f32]) -> f32 {
        self.bias + super::dot(&self.weights, features)
    }
}

fn variance(examples: &[Example], feature: usize) -> f64 {
    let sum = |term: &dyn Fn(f64) -> f64| -> f64 {
        examples
            .iter()
            .map(|example| f64::from(example.weight) * term(example.features[feature].into()))
            .sum()
    };
    let total = sum(&|_| 1.0);
    let mean = ratio(sum(&|value| value), total);
    ratio(sum(&|value| (value - mean).powi(2)), total)
}

/// The loss and its first two derivatives. The bias is the last coordinate.
struct Loss {
    value: f64,
    gradient: Vec<f64>,
    /// Row by row; only the lower triangle is filled.
    curvature: Vec<f64>,
}

impl Loss {
    fn at(point: &[f64], examples: &[Example], penalties: &[f64]) -> Loss {
        let size = point.len();
        let mut total = Loss::of_block(point, &[]);
        for (at, (weight, penalty)) in point.iter().zip(penalties).enumerate() {
            total.value += penalty * weight * weight / 2.0;
            (total.gradient[at], total.curvature[at * size + at]) = (penalty * weight, *penalty);
        }
        let blocks: Vec<Loss> =
            examples.par_chunks(BLOCK_EXAMPLES).map(|b| Loss::of_block(point, b)).collect();
        for block in blocks {
            total.value += block.value;
            add_scaled(&mut total.gradient, &block.gradient, 1.0);
            add_scaled(&mut total.curvature, &block.curvature, 1.0);
        }
        total
    }

    fn of_block(point: &[f64], examples: &[Example]) -> Loss {
        let size = point.len();
        let mut loss = Loss { value: 0.0, gradient: vec![0.0; size], curvature: vec![0.0; size * size] };
        let mut features = vec![1.0; size];
        for example in examples {
            features.iter_mut().zip(example.features).for_each(|(wide, &value)| *wide = value.into());
            let (label, weight) = (f64::from(example.label), f64::from(example.weight));
            let log_odds: f64 = point.iter().zip(&features).map(|(weight, value)| weight * value).sum();
            let probability = 1.0 / (1.0 + (-log_odds).exp());
            loss.value += weight * (log_odds.max(0.0) + (-log_odds.abs()).exp().ln_1p() - label * log_odds);
            add_scaled(&mut loss.gradient, &features, weight * (probability - label));
            let bend = weight * probability * (1.0 - probability);
            for (at, row) in loss.curvature.chunks_mut(size).enumerate() {
                add_scaled(&mut row[..=at], &features, bend * features[at]);
            }
        }
        loss
    }

    fn newton_step(&self) -> Option<Vec<f64>> {
        let size = self.gradient.len();
        let curvature = Mat::from_fn(size, size, |row, column| self.curvature[row * size + column]);
        let step = curvature.llt(Side::Lower).ok()?.solve(Mat::from_fn(size, 1, |row, _| self.gradient[row]));
        Some(step.col(0).iter().copied().collect())
    }
}

fn add_scaled(sums: &mut [f64], values: &[f64], scale: f64) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += scale * value);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fit(cases: &[([f32; 2], f32, f32)], penalty: f64) -> Logistic {
        let examples: Vec<_> = cases
            .iter()
            .map(|(features, label, weight)| Example { features, label: *label, weight: *weight })
            .collect();
        Logistic::fit(&examples, penalty)
    }

    #[test]
    fn probabilities_match_the_observed_shares() {
        let cases = [([0.0, 7.0], 1.0, 100.0), ([0.0, 7.0], 0.0, 300.0), ([500.0, 7.0], 0.9, 400.0)];
        let model = fit(&cases, 1e-3);
        assert!((sigmoid(model.log_odds(&[0.0, 7.0])) - 0.25).abs() < 1e-3);
        assert!((sigmoid(model.log_odds(&[500.0, 7.0])) - 0.9).abs() < 1e-3);
    }

    #[test]
    fn separable_and_one_sided_examples_give_finite_weights() {
        let model = fit(&[([0.0, 0.0], 0.0, 1.0), ([1.0, 0.0], 1.0, 1.0)], 0.1);
        assert!(model.log_odds(&[0.0, 0.0]) < -1.0 && (1.0..10.0).contains(&model.log_odds(&[1.0, 0.0])));
        assert!((1.0..20.0).contains(&fit(&[([1.0, 2.0], 1.0, 1.0)], 0.1).log_odds(&[1.0, 2.0])));
        assert_eq!(fit(&[], 1.0).log_odds(&[]), 0.0);
    }
}
