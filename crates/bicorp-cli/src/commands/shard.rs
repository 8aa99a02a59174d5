//! One request of `bicorp.dask`, which runs the steps of a job on its workers.

use std::path::PathBuf;

use anyhow::ensure;
use bicorp::internal::{Exchange, ShardJob, ShardStep, ShardTask, Steps, Unit, alignment_json};
use bicorp::{AlignOptions, MineOptions, Output, Side};
use serde::Deserialize;
use serde_json::json;

use super::mine::{KeepArgs, ModelArgs};
use crate::arguments::{SentenceArgs, TextArgs};
use crate::console::Console;
use crate::protected_inputs::input_paths;

#[derive(clap::Args)]
pub struct Args {
    /// The folder where the steps meet, whose `task.json` says what is to be paired
    folder: PathBuf,
    /// The request, as JSON
    request: String,
    #[command(flatten)]
    text: TextArgs,
    #[command(flatten)]
    keep: KeepArgs,
    #[command(flatten)]
    sentences: SentenceArgs,
    #[command(flatten)]
    model: ModelArgs,
    #[arg(long, conflicts_with = "model")]
    save_model: bool,
    #[arg(long)]
    window: Option<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Request {
    /// Gives the steps that can run now.
    Pending,
    Run(ShardStep),
    /// Writes the result into a folder, and gives its summary.
    Save(PathBuf),
    /// Gives so many documents of an input, for `cluster`.
    Sample {
        side: Side,
        input: usize,
        count: usize,
    },
}

impl Args {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let task: ShardTask = serde_json::from_slice(&std::fs::read(self.folder.join("task.json"))?)?;
        ensure!(self.text.languages.is_some(), "shards need --lang");
        let (request, mut options) = (serde_json::from_str(&self.request)?, MineOptions::default());
        (options.precision, options.segmentation) = (self.keep.precision, self.sentences.segmentation());
        options.model = self.model.load(&self.text)?;
        options.validate()?;
        if matches!(request, Request::Run(ShardStep::Analyse { .. } | ShardStep::Mine { .. })) {
            options.excluded = self.keep.excluded(&self.text, console)?;
        }
        let mut job = shard_job(task, &self.text, options)?;
        job.align.window = self.window;
        let folder = Exchange::new(Output::unlocked(&self.folder)?);
        let steps = Steps { job: &job, folder: &folder };
        let answer = match request {
            Request::Pending => json!(steps.pending()?),
            Request::Run(step) => json!(steps.run(step)?),
            Request::Save(output) => self.save(steps, output, console)?,
            Request::Sample { side, input, count } => {
                let (documents, warnings) = job.sample(side, input, count)?;
                warnings.iter().for_each(|warning| console.warn(warning));
                json!(documents)
            }
        };
        console.summary(&answer, [])
    }

    fn save(&self, steps: Steps, folder: PathBuf, console: &Console) -> bicorp::Result<serde_json::Value> {
        let (inputs, given) = (&steps.job.task.inputs, input_paths());
        let inputs = inputs.source.iter().chain(&inputs.target).chain(&given);
        let output = Output::create(folder)?.protecting_inputs(inputs.map(PathBuf::as_path))?;
        if self.save_model {
            steps.model()?.save(&output)?;
        }
        let (summary, warnings) = match steps.job.task.unit {
            Unit::Sentences => {
                let result = steps.sentences()?;
                result.found.save(&output)?;
                (json!({"mining": result.found.summary}), result.warnings)
            }
            Unit::Documents => {
                let result = steps.documents()?;
                let found = result.found;
                found.save(&output)?;
                (json!({"alignment": alignment_json(&found)}), result.warnings)
            }
        };
        warnings.iter().for_each(|warning| console.warn(warning));
        Ok(summary)
    }
}

/// A job whose text is read and analysed as the arguments say, or as the model of its options requires.
pub fn shard_job(task: ShardTask, text: &TextArgs, mine: MineOptions) -> bicorp::Result<ShardJob> {
    let analysis =
        mine.model.as_ref().map_or_else(|| text.pair_options(), |model| Ok(model.pair_options()))?;
    let (mut reading, mut align) = (text.read_options(), AlignOptions::default());
    reading.languages.clone_from(&analysis.languages);
    (align.precision, align.segmentation) = (mine.precision, mine.segmentation);
    let job = ShardJob { task, dictionaries: text.dictionaries.clone(), reading, analysis, mine, align };
    job.check_inputs().map(|()| job)
}
