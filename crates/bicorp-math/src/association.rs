//! Association between two events, from their 2 × 2 contingency table.

/// Dunning's G² for two events that happen `one` and `other` times in `total` trials, and `joint` times
/// together: 2 Σ O · ln(O / E) over the four cells. It is negated if `joint` is below its expected value.
#[inline]
pub fn log_likelihood_ratio(joint: f64, [one, other]: [f64; 2], total: f64) -> f64 {
    let cell = |observed: f64, margins: f64| {
        if observed > 0.0 { observed * (observed * total / margins).ln() } else { 0.0 }
    };
    let sum = cell(joint, one * other)
        + cell(one - joint, one * (total - other))
        + cell(other - joint, (total - one) * other)
        + cell(total - one - other + joint, (total - one) * (total - other));
    (2.0 * sum).copysign(joint * total - one * other)
}
