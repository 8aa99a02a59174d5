//! The normal distribution, and its spread where there are outliers.

use std::f32::consts::TAU;

use bicorp_math::median;

pub(super) fn normal_log_density(value: f32, mean: f32, deviation: f32) -> f32 {
    -((value - mean) / deviation).powi(2) / 2.0 - (deviation * TAU.sqrt()).ln()
}

/// The standard deviation of residuals, from their median absolute value, which outliers do not move.
pub(super) fn robust_deviation(residuals: impl Iterator<Item = f32>) -> f32 {
    1.4826 * median(residuals.map(f32::abs))
}
