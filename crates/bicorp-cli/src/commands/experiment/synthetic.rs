use bicorp::Side;
use bicorp::internal::{SyntheticOptions, synthetic};

use crate::arguments::OutputArgs;
use crate::console::Console;
use crate::summary::written_line;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    output: OutputArgs,
    /// How many pairs of random spaces to draw
    #[arg(long, value_name = "N", default_value_t = SyntheticOptions::default().tests)]
    tests: usize,
    /// Into how many equal steps to cut α from 0 to 1
    #[arg(long, value_name = "N", default_value_t = SyntheticOptions::default().steps)]
    steps: usize,
    /// The seed of every random choice
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,
}

impl Args {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let mut options = SyntheticOptions::default();
        (options.tests, options.steps, options.seed) = (self.tests, self.steps, self.seed);
        let output = self.output.create()?;
        let result = synthetic(&options, console)?;
        result.save(&output)?;
        let line = |side: Side| {
            let errors = &result.errors[side];
            let best = errors.iter().min_by(|a, b| a.mean.total_cmp(&b.mean))?;
            let [native, induced, least] = [errors.first()?, errors.last()?, best].map(|at| 100.0 * at.mean);
            Some(format!(
                "Error in the {side} space: {native:.1}% native, {induced:.1}% induced, {least:.1}% at best (α = {:.2})",
                best.alpha
            ))
        };
        console.summary(&result, Side::BOTH.into_iter().filter_map(line).chain([written_line(&output)]))
    }
}
