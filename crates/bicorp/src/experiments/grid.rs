//! The grid of α that an experiment searches.

use bicorp_base::{Error, Result};

/// The most tests, trials or steps of α, in an experiment: more would take hours and show nothing new.
const MAX_REPEATS: usize = 1000;

/// From 0 to 1 in equal steps.
pub(super) fn alphas(steps: usize) -> Result<Vec<f64>> {
    check_repeats("the number of steps", steps)?;
    Ok((0..=steps).map(|step| step as f64 / steps as f64).collect())
}

pub(super) fn check_repeats(name: &'static str, count: usize) -> Result<()> {
    let wrong = || Error::option(name, count, format!("between 1 and {MAX_REPEATS}"));
    if (1..=MAX_REPEATS).contains(&count) { Ok(()) } else { Err(wrong()) }
}
