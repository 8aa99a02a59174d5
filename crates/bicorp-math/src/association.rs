//! Whether two events happen together more or less often than chance would have it.

/// Dunning's G² for two events that happen `one` and `other` times in `total` trials, and `joint` times
/// together. It is negative if that is below chance.
pub fn log_likelihood_ratio(joint: f64, [one, other]: [f64; 2], total: f64) -> f64 {
    let cell = |seen: f64, margins: f64| if seen > 0.0 { seen * (seen * total / margins).ln() } else { 0.0 };
    let sum = cell(joint, one * other)
        + cell(one - joint, one * (total - other))
        + cell(other - joint, (total - one) * other)
        + cell(total - one - other + joint, (total - one) * (total - other));
    (2.0 * sum).copysign(joint * total - one * other)
}
