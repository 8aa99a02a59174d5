use bicorp::RunOptions;

use super::cluster::TopicArgs;
use super::{cluster, compare, input_lines};
use crate::arguments::{OutputArgs, PairArgs};
use crate::console::Console;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pair: PairArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    topics: TopicArgs,
    #[command(flatten)]
    fields: compare::FieldArgs,
}

impl Args {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let mut options = RunOptions::default();
        options.cluster = self.topics.options()?;
        options.compare = self.fields.options(&options.cluster.similarity);
        let pair = self.pair.read(console)?;
        let output = self.output.create()?;
        let run = bicorp::run(&pair, &options, console)?;
        run.save(&output)?;
        let lines = [
            input_lines(&run.comparison.inputs),
            compare::lines(&run.comparison),
            cluster::lines(&pair, &run.clustering),
            vec![format!("Open {}", output.folder().join("report.html").display())],
        ];
        console.summary(&run, lines.concat())
    }
}
