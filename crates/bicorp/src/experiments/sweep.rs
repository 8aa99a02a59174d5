//! Marteau and Ke's experiments on text: Figures 3 to 7.

use std::collections::BTreeSet;

use bicorp_base::{Both, Error, Progress, Result, Side};
use bicorp_index::CorpusPair;
use bicorp_math::Matrix;
use bicorp_math::random::{sample_of, seeded};
use bicorp_output::{Output, Plot, Series};
use bicorp_text::Language;
use bicorp_topics::{Labels, Measure, SimilarityOptions, ThreeModeModel, kmedoids};
use serde::Serialize;

use super::grid::alphas;
use crate::evaluation::{Agreement, davies_bouldin, neighbour_errors};

/// The most documents a side that can be asked for: the six matrices held at once then take 2.4 GB.
const MAX_SAMPLE: usize = 10_000;

/// How to run the experiments on text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SweepOptions {
    /// Into how many equal steps α from 0 to 1 is cut.
    pub steps: usize,
    /// The most documents a side; of more, a random sample is taken.
    pub sample: usize,
    /// The seed of every random choice.
    pub seed: u64,
}

impl Default for SweepOptions {
    fn default() -> Self {
        SweepOptions { steps: 10, sample: SimilarityOptions::default().exact_limit, seed: 0 }
    }
}

impl SweepOptions {
    /// Checks the values, which callers may want done before reading any input.
    ///
    /// # Errors
    /// If one is outside its range.
    pub fn validate(&self) -> Result<()> {
        if !(2..=MAX_SAMPLE).contains(&self.sample) {
            return Err(Error::option("the sample", self.sample, format!("between 2 and {MAX_SAMPLE}")));
        }
        alphas(self.steps).map(drop)
    }
}

/// The paper's Figures 3 to 7.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Sweep {
    /// The two languages.
    #[serde(flatten)]
    pub sides: Both<SweepSide>,
}

/// The results in one language.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SweepSide {
    /// The language.
    pub language: Language,
    /// The labelled documents used.
    pub documents: usize,
    /// Their distinct labels, and so the number of clusters.
    pub classes: usize,
    /// Each measure in turn, with α ascending.
    pub points: Vec<SweepPoint>,
}

/// The results of one measure at one α.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SweepPoint {
    /// The comparability measure.
    pub measure: Measure,
    /// The weight of induced similarity.
    pub alpha: f64,
    /// The leave-one-out error of 1-NN.
    pub leave_one_out: f64,
    /// Its 10-fold error.
    pub ten_fold: f64,
    /// The AC of k-medoids.
    pub ac: f64,
    /// Its NMI.
    pub nmi: f64,
    /// Its Davies-Bouldin index.
    pub davies_bouldin: f64,
}

/// Measures 1-NN and k-medoids on the labelled documents of each language, for each measure and α.
///
/// # Errors
/// If an option is out of range, without a dictionary, or unless each corpus has two different labels.
pub fn sweep(pair: &CorpusPair, options: &SweepOptions, progress: &dyn Progress) -> Result<Sweep> {
    options.validate()?;
    let (alphas, labels) = (alphas(options.steps)?, Labels::of(pair));
    let documents = Both::from_fn(|side| {
        sample_of(&labels.known(side).0, options.sample, &mut seeded(options.seed, side as u64))
    });
    let classes: Both<Vec<usize>> =
        Both::from_fn(|side| documents[side].iter().filter_map(|&at| labels.classes[side][at]).collect());
    let mut sides = Both::from_fn(|side| SweepSide {
        language: pair.language(side).clone(),
        documents: documents[side].len(),
        classes: classes[side].iter().collect::<BTreeSet<_>>().len(),
        points: Vec::new(),
    });
    if sides.source.classes.min(sides.target.classes) < 2 {
        return Err(Error::no_labels("each corpus needs documents of at least two labels"));
    }
    progress.begin("Trying each measure and α", 2 * Measure::COMPARED.len() * alphas.len());
    for measure in Measure::COMPARED {
        let mut similarity = SimilarityOptions::default();
        similarity.measure = measure;
        let model = ThreeModeModel::of_documents(pair, &similarity, documents.as_ref())?;
        for side in Side::BOTH {
            for &alpha in &alphas {
                let mixed = || model.mixed(side, alpha as f32);
                let point = point(measure, alpha, mixed, &classes[side], sides[side].classes, options.seed)?;
                sides[side].points.push(point);
                progress.advance(1);
            }
        }
    }
    Ok(Sweep { sides })
}

/// `mixed` makes the similarity anew for each use that consumes it, so that only one is held.
fn point(
    measure: Measure,
    alpha: f64,
    mixed: impl Fn() -> Result<Matrix>,
    classes: &[usize],
    k: usize,
    seed: u64,
) -> Result<SweepPoint> {
    let similarity = mixed()?;
    let errors = neighbour_errors(&similarity, classes, 1, seed)?;
    let clusters = kmedoids(similarity, k, seed)?.clusters;
    let Agreement { ac, nmi, .. } = Agreement::of(&classes.iter().zip(&clusters).collect::<Vec<_>>());
    Ok(SweepPoint {
        measure,
        alpha,
        leave_one_out: errors.leave_one_out,
        ten_fold: errors.ten_fold,
        ac,
        nmi,
        davies_bouldin: davies_bouldin(mixed()?, &clusters)?.unwrap_or_default(),
    })
}

type Metric = fn(&SweepPoint) -> f64;

/// The paper's Figures 3 to 7: the name of the column and of the file, the axis's label, and the value.
const FIGURES: [(&str, &str, Metric); 5] = [
    ("leave_one_out", "Leave-one-out error of 1-NN", |point| point.leave_one_out),
    ("ten_fold", "10-fold error of 1-NN", |point| point.ten_fold),
    ("ac", "AC of k-medoids", |point| point.ac),
    ("nmi", "NMI of k-medoids", |point| point.nmi),
    ("davies_bouldin", "Davies-Bouldin index of k-medoids", |point| point.davies_bouldin),
];

impl Sweep {
    /// Writes `sweep.tsv`, and a plot of each of its five scores, such as `sweep-nmi.svg`.
    ///
    /// # Errors
    /// If they cannot be written.
    pub fn save(&self, output: &Output) -> Result<()> {
        let header = [&["side", "measure", "alpha"], &FIGURES.map(|figure| figure.0)[..]].concat();
        output.table("sweep.tsv", &header, |table| {
            for side in Side::BOTH {
                for point in &self.sides[side].points {
                    let [a, b, c, d, e] = FIGURES.map(|(_, _, value)| format!("{:.4}", value(point)));
                    table.row(&[&side, &point.measure, &point.alpha, &a, &b, &c, &d, &e])?;
                }
            }
            Ok(())
        })?;
        FIGURES.into_iter().try_for_each(|(name, label, value)| {
            let plots = Side::BOTH.map(|side| plot(&self.sides[side], label, value));
            output.plots(&format!("sweep-{}.svg", name.replace('_', "-")), &plots)
        })
    }
}

fn plot(side: &SweepSide, label: &str, value: Metric) -> Plot {
    let series = Measure::COMPARED.map(|measure| {
        let points = side.points.iter().filter(|point| point.measure == measure);
        Series::new(measure.to_string().to_uppercase(), points.map(|point| (point.alpha, value(point))))
    });
    Plot {
        title: format!("{}: {} documents of {} classes", side.language.name(), side.documents, side.classes),
        x_label: "α".into(),
        y_label: label.into(),
        series: series.into(),
    }
}
