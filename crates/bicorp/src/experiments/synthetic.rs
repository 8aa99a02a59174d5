//! Marteau and Ke's experiment on random data: Algorithm 1 and Figure 2.

use bicorp_base::{Both, Progress, Result, Side};
use bicorp_math::random::{Random, seeded};
use bicorp_math::{Matrix, group_count, mean};
use bicorp_output::{Output, Plot, Series};
use bicorp_topics::ThreeModeModel;
use rand::RngExt;
use rayon::prelude::*;
use serde::Serialize;

use super::grid::{alphas, check_repeats};
use crate::evaluation::neighbour_errors;

/// Algorithm 1's clusters in a space, and elements in a cluster.
const CLUSTERS: std::ops::RangeInclusive<usize> = 3..=18;
const ELEMENTS: std::ops::RangeInclusive<usize> = 20..=40;

/// The mean native similarity within a cluster; between clusters it is the opposite.
const NATIVE_MEAN: f32 = 0.5;

/// V_s and V_c, which the paper calls variances and uses as standard deviations.
const NATIVE_NOISE: f32 = 1.0;
const COMPARABILITY_NOISE: f32 = 3.0;

/// How to run the experiment on random data.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SyntheticOptions {
    /// How many pairs of spaces are drawn.
    pub tests: usize,
    /// Into how many equal steps α from 0 to 1 is cut.
    pub steps: usize,
    /// The seed of every random choice.
    pub seed: u64,
}

impl Default for SyntheticOptions {
    fn default() -> Self {
        SyntheticOptions { tests: 20, steps: 20, seed: 0 }
    }
}

/// The paper's Table 1 and Figure 2.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Synthetic {
    /// The two spaces of each test.
    pub tests: Vec<Both<SyntheticSpace>>,
    /// Each space's error, from α = 0 (native similarity alone) to α = 1 (induced alone).
    pub errors: Both<Vec<SyntheticError>>,
}

/// The size of a random space.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SyntheticSpace {
    /// Its clusters.
    pub clusters: usize,
    /// Their elements, in all.
    pub elements: usize,
}

/// The 10-fold error of 1-NN at one α.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SyntheticError {
    /// The weight of induced similarity.
    pub alpha: f64,
    /// The mean over the tests.
    pub mean: f64,
    /// The standard deviation over the tests.
    pub deviation: f64,
}

/// Measures how mixing changes the error of 1-NN on random spaces.
///
/// # Errors
/// If the tests or the steps are not between 1 and 1,000.
pub fn synthetic(options: &SyntheticOptions, progress: &dyn Progress) -> Result<Synthetic> {
    check_repeats("the number of tests", options.tests)?;
    let alphas = alphas(options.steps)?;
    progress.begin("Classifying random spaces", options.tests);
    let run = |test: usize| {
        let (model, classes) = random_model(&mut seeded(options.seed, test as u64))?;
        let errors = Both::from_fn(|side| {
            let error = |&alpha: &f64| {
                let mixed = model.mixed(side, alpha as f32)?;
                Ok(neighbour_errors(&mixed, &classes[side], 1, options.seed)?.ten_fold)
            };
            alphas.iter().map(error).collect::<Result<Vec<f64>>>()
        });
        progress.advance(1);
        let spaces = classes
            .map(|classes| SyntheticSpace { clusters: group_count(&classes), elements: classes.len() });
        Ok((spaces, errors.transpose()?))
    };
    let (tests, errors): (Vec<_>, Vec<_>) =
        (0..options.tests).into_par_iter().map(run).collect::<Result<_>>()?;
    let over_tests = |side: Side, step: usize| {
        let errors = || errors.iter().map(|test: &Both<Vec<f64>>| test[side][step]);
        let centre = mean(errors());
        let deviation = mean(errors().map(|error| (error - centre).powi(2))).sqrt();
        SyntheticError { alpha: alphas[step], mean: centre, deviation }
    };
    let errors = Both::from_fn(|side| (0..alphas.len()).map(|step| over_tests(side, step)).collect());
    Ok(Synthetic { tests, errors })
}

/// Algorithm 1: a model, and each element's cluster.
fn random_model(random: &mut Random) -> Result<(ThreeModeModel, Both<Vec<usize>>)> {
    let classes: Both<Vec<usize>> = Both::from_fn(|_| {
        let clusters = 0..random.random_range(CLUSTERS);
        clusters.flat_map(|cluster| vec![cluster; random.random_range(ELEMENTS)]).collect()
    });
    let native = classes.as_ref().map(|classes| {
        let mut similarity = Matrix::from_fn(classes.len(), classes.len(), |a, b| {
            let centre = if classes[a] == classes[b] { NATIVE_MEAN } else { -NATIVE_MEAN };
            centre + NATIVE_NOISE * normal(random)
        });
        similarity.mirror_lower();
        similarity
    });
    let Both { source, target } = &classes;
    let map = Matrix::from_fn(group_count(source), group_count(target), |_, _| normal(random));
    let comparability = Matrix::from_fn(source.len(), target.len(), |row, column| {
        map.row(source[row])[target[column]] + COMPARABILITY_NOISE * normal(random)
    });
    Ok((ThreeModeModel::new(native, comparability)?, classes))
}

/// A standard normal value, by Box and Muller's transform.
fn normal(random: &mut Random) -> f32 {
    let radius = (-2.0 * (1.0 - random.random::<f32>()).ln()).sqrt();
    radius * (std::f32::consts::TAU * random.random::<f32>()).cos()
}

impl Synthetic {
    /// Writes `synthetic.tsv`, `synthetic-tests.tsv` and `synthetic.svg`.
    ///
    /// # Errors
    /// If they cannot be written.
    pub fn save(&self, output: &Output) -> Result<()> {
        output.table("synthetic.tsv", &["side", "alpha", "error", "deviation"], |table| {
            for side in Side::BOTH {
                for SyntheticError { alpha, mean, deviation } in &self.errors[side] {
                    table.row(&[&side, alpha, &format!("{mean:.4}"), &format!("{deviation:.4}")])?;
                }
            }
            Ok(())
        })?;
        let header = ["test", "source_clusters", "source_elements", "target_clusters", "target_elements"];
        output.table("synthetic-tests.tsv", &header, |table| {
            (1..).zip(&self.tests).try_for_each(|(test, Both { source, target })| {
                table.row(&[&test, &source.clusters, &source.elements, &target.clusters, &target.elements])
            })
        })?;
        output.plots("synthetic.svg", &Side::BOTH.map(|side| self.plot(side)))
    }

    fn plot(&self, side: Side) -> Plot {
        let errors = &self.errors[side];
        let mixed = errors.iter().map(|error| (error.alpha, 100.0 * error.mean, 100.0 * error.deviation));
        let baseline = |name: &str, error: Option<&SyntheticError>| {
            Series::new(name, error.into_iter().flat_map(|error| [0.0, 1.0].map(|x| (x, 100.0 * error.mean))))
        };
        Plot {
            title: format!("The {side} space: mean and deviation of {} tests", self.tests.len()),
            x_label: "α".into(),
            y_label: "10-fold error of 1-NN (%)".into(),
            series: vec![
                Series::with_bars("mixed", mixed),
                baseline("native alone", errors.first()),
                baseline("induced alone", errors.last()),
            ],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn native_similarity_has_the_means_and_the_noise_of_algorithm_1() {
        let (model, classes) = random_model(&mut seeded(1, 0)).unwrap();
        let (native, classes) = (model.native(Side::Source), &classes.source);
        for (within, centre) in [(true, 0.5), (false, -0.5)] {
            let cells = (0..classes.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
            let cells = cells.filter(|&(a, b)| (classes[a] == classes[b]) == within);
            let noise: Vec<f64> = cells.map(|(a, b)| f64::from(native.row(a)[b]) - centre).collect();
            assert!(mean(noise.iter().copied()).abs() < 0.1);
            assert!((mean(noise.iter().map(|value| value * value)) - 1.0).abs() < 0.15);
        }
    }
}
