//! Logistic regression, also called a maximum-entropy classifier, on a few dense features.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::newton::{Loss, Newton, Tolerance};
use crate::{dot, ratio};

/// About ten iterations are usual.
const NEWTON: Newton = Newton { max_iterations: 40, tolerance: Tolerance::Decrement(1e-3) };
/// Examples summed by one thread at a time.
const BLOCK_EXAMPLES: usize = 1024;
/// Keeps the bias finite when all labels are alike.
const BIAS_PENALTY: f64 = 1e-3;

/// A training example.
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
        let point = NEWTON.minimise(vec![0.0_f64; width + 1], |point| {
            let blocks: Vec<Loss> =
                examples.par_chunks(BLOCK_EXAMPLES).map(|block| log_loss(point, block)).collect();
            blocks.iter().fold(Loss::l2_penalty(point, &penalties), Loss::plus)
        });
        Logistic { weights: point[..width].iter().map(|&w| w as f32).collect(), bias: point[width] as f32 }
    }

    #[inline]
    pub fn log_odds(&self, features: &[f32]) -> f32 {
        self.bias + dot(&self.weights, features)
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

/// Σ weight · (ln(1 + eᶻ) − label · z), where z is an example's log-odds. The bias is the last coordinate.
fn log_loss(point: &[f64], examples: &[Example]) -> Loss {
    let size = point.len();
    let mut loss = Loss::zero(size);
    let mut features = vec![1.0; size];
    for example in examples {
        features.iter_mut().zip(example.features).for_each(|(wide, &value)| *wide = value.into());
        let (label, weight) = (f64::from(example.label), f64::from(example.weight));
        let log_odds: f64 = point.iter().zip(&features).map(|(weight, value)| weight * value).sum();
        let probability = 1.0 / (1.0 + (-log_odds).exp());
        loss.value += weight * (softplus(log_odds) - label * log_odds);
        add_scaled(&mut loss.gradient, &features, weight * (probability - label));
        let curvature = weight * probability * (1.0 - probability);
        for (at, row) in loss.hessian.chunks_mut(size).enumerate() {
            add_scaled(&mut row[..=at], &features, curvature * features[at]);
        }
    }
    loss
}

/// ln(1 + eˣ), without overflow.
fn softplus(x: f64) -> f64 {
    x.max(0.0) + (-x.abs()).exp().ln_1p()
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
