//! The files of `experiment synthetic`.

use bicorp_base::{Both, Result, Side};
use bicorp_output::{Output, Plot, Series};

use crate::evaluation::synthetic::{Synthetic, SyntheticError};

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
        let level = |name: &str, error: Option<&SyntheticError>| {
            Series::new(name, error.into_iter().flat_map(|error| [0.0, 1.0].map(|x| (x, 100.0 * error.mean))))
        };
        Plot {
            title: format!("The {side} space: mean and deviation of {} tests", self.tests.len()),
            x_label: "α".into(),
            y_label: "10-fold error of 1-NN (%)".into(),
            series: vec![
                Series::with_bars("mixed", mixed),
                level("native alone", errors.first()),
                level("induced alone", errors.last()),
            ],
        }
    }
}
