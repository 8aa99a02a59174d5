use bicorp::internal::{SweepOptions, SweepSide, sweep};
use bicorp::{Measure, Side};
use serde_json::json;

use crate::arguments::{OutputArgs, PairArgs};
use crate::console::Console;
use crate::summary::{input_lines, written_line};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pair: PairArgs,
    #[command(flatten)]
    output: OutputArgs,
    /// Into how many equal steps to cut α from 0 to 1
    #[arg(long, value_name = "N", default_value_t = SweepOptions::default().steps)]
    steps: usize,
    /// The most documents a side; of more, a random sample is taken
    #[arg(long, value_name = "N", default_value_t = SweepOptions::default().sample)]
    sample: usize,
    /// The seed of every random choice
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,
}

impl Args {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let mut options = SweepOptions::default();
        (options.steps, options.sample, options.seed) = (self.steps, self.sample, self.seed);
        options.validate()?;
        let pair = self.pair.read(console)?;
        let output = self.output.create()?;
        let result = sweep(&pair, &options, console)?;
        result.save(&output)?;
        let (inputs, sides) = (pair.inputs(), Side::BOTH.map(|side| lines(&result.sides[side])));
        console.summary(
            &json!({"inputs": inputs, "sweep": result}),
            [input_lines(&inputs), sides.concat(), vec![written_line(&output)]].concat(),
        )
    }
}

fn lines(side: &SweepSide) -> Vec<String> {
    let SweepSide { language, documents, classes, points, .. } = side;
    let title =
        format!("{}, {documents} documents of {classes} classes, from α = 0 to the best α:", language.name());
    let line = |measure| {
        let points = || points.iter().filter(|point| point.measure == measure);
        let native = points().next()?;
        let lowest_error = points().min_by(|a, b| a.ten_fold.total_cmp(&b.ten_fold))?;
        let highest_nmi = points().min_by(|a, b| b.nmi.total_cmp(&a.nmi))?;
        let [from, to] = [native, lowest_error].map(|point| 100.0 * point.ten_fold);
        Some(format!(
            "  {:<4} 10-fold error {from:.1} to {to:.1}% (α = {:.2}), NMI {:.3} to {:.3} (α = {:.2})",
            measure.to_string().to_uppercase(),
            lowest_error.alpha,
            native.nmi,
            highest_nmi.nmi,
            highest_nmi.alpha,
        ))
    };
    [title].into_iter().chain(Measure::COMPARED.into_iter().filter_map(line)).collect()
}
