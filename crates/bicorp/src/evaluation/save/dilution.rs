//! The files of `experiment dilution`.

use bicorp_base::Result;
use bicorp_output::{Output, Plot, Series};
use bicorp_topics::Measure;

use crate::evaluation::dilution::{Dilution, DilutionCurve};

impl Dilution {
    /// Writes `dilution.tsv` and `dilution.svg`.
    ///
    /// # Errors
    /// If they cannot be written.
    pub fn save(&self, output: &Output) -> Result<()> {
        let header = ["measure", "dictionary_share", "parallel_share", "score", "chance", "correlation"];
        output.table("dilution.tsv", &header, |table| {
            for measure in Measure::COMPARED {
                for curve in &self.curves {
                    for step in &curve.steps {
                        let [score, chance, correlation] = [step.scores, step.chance, curve.correlation]
                            .map(|scores| format!("{:.4}", scores.get(measure)));
                        let parallel = format!("{:.2}", step.parallel_share);
                        table.row(&[
                            &measure,
                            &curve.dictionary_share,
                            &parallel,
                            &score,
                            &chance,
                            &correlation,
                        ])?;
                    }
                }
            }
            Ok(())
        })?;
        output.plots("dilution.svg", &Measure::COMPARED.map(|measure| self.plot(measure)))
    }

    fn plot(&self, measure: Measure) -> Plot {
        let series = |curve: &DilutionCurve| {
            let points =
                curve.steps.iter().map(|step| (100.0 * step.parallel_share, step.scores.get(measure)));
            Series::new(format!("{:.0}% of the dictionary", 100.0 * curve.dictionary_share), points)
        };
        let name = measure.to_string().to_uppercase();
        Plot {
            title: format!("{name} against true comparability"),
            x_label: "Parallel text in the source (%)".into(),
            y_label: name,
            series: self.curves.iter().map(series).collect(),
        }
    }
}
