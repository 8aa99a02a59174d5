//! The files of `experiment sweep`.

use bicorp_base::{Result, Side};
use bicorp_output::{Output, Plot, Series};
use bicorp_topics::Measure;

use crate::evaluation::sweep::{Sweep, SweepPoint, SweepSide};

type Value = fn(&SweepPoint) -> f64;

/// The paper's Figures 3 to 7: the name of the column and of the file, the axis's label, and the value.
const FIGURES: [(&str, &str, Value); 5] = [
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

fn plot(side: &SweepSide, label: &str, value: Value) -> Plot {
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
