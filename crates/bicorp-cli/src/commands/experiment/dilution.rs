use std::path::PathBuf;

use bicorp::internal::{DilutionCurve, DilutionOptions, Listener, counted, dilution};
use bicorp::read_corpus;

use crate::arguments::{OutputArgs, TextArgs};
use crate::commands::compare::by_measure;
use crate::console::Console;
use crate::summary::written_line;

#[derive(clap::Args)]
pub struct Args {
    /// Parallel text: one file, or two whose lines correspond
    #[arg(required = true, num_args = 1..=2)]
    parallel: Vec<PathBuf>,
    /// A corpus about other things, in the source's language and at least as long
    #[arg(long, value_name = "CORPUS")]
    unrelated: PathBuf,
    #[command(flatten)]
    output: OutputArgs,
    /// How often to repeat it, each time on other stretches of text
    #[arg(long, value_name = "N", default_value_t = DilutionOptions::default().trials)]
    trials: usize,
    /// The seed of every random choice
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,
    #[command(flatten)]
    text: TextArgs,
}

impl Args {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let mut options = DilutionOptions::default();
        (options.pair, options.trials, options.seed) = (self.text.pair_options()?, self.trials, self.seed);
        let (parallel, dictionaries) = self.text.read_parallel(&self.parallel)?;
        let unrelated = read_corpus(&self.unrelated, &self.text.read_options())?;
        let output = self.output.create()?;
        let result = dilution(&parallel, &unrelated, &dictionaries, &options, console)?;
        console.warn_of(&result.warnings);
        result.save(&output)?;
        let heading = "From parallel to unrelated, and the correlation with the parallel share:".to_owned();
        let lines = [heading].into_iter().chain(result.curves.iter().filter_map(line));
        console.summary(&result, lines.chain([written_line(&output)]))
    }
}

fn line(curve: &DilutionCurve) -> Option<String> {
    let figures = [curve.steps.first()?.scores, curve.steps.last()?.scores, curve.correlation];
    let falls = by_measure(|measure| {
        let [parallel, unrelated, correlation] = figures.map(|scores| scores.get(measure));
        format!("{parallel:.2} to {unrelated:.2} (r = {correlation:.2})")
    });
    Some(format!("  {}: {falls}", counted(curve.entries, "entry")))
}
