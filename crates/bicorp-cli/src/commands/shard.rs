use std::path::PathBuf;

use anyhow::Context;
use bicorp::internal::{ShardJob, ShardStep};
use bicorp::{AlignOptions, MineOptions, Output};

use super::mine::KeepArgs;
use crate::arguments::{SentenceArgs, TextArgs};
use crate::console::Console;
use crate::protected_inputs::input_paths;

#[derive(clap::Args)]
pub struct Args {
    /// The folder where the steps meet, whose `shards.json` has the paths of each side
    folder: PathBuf,
    /// The step, as JSON
    step: String,
    #[command(flatten)]
    text: TextArgs,
    #[command(flatten)]
    keep: KeepArgs,
    #[command(flatten)]
    sentences: SentenceArgs,
    #[arg(long)]
    window: Option<u32>,
}

impl Args {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let shards = serde_json::from_slice(&std::fs::read(self.folder.join("shards.json"))?)?;
        let step: ShardStep = serde_json::from_str(&self.step)?;
        let (mut mine, mut align) = (MineOptions::default(), AlignOptions::default());
        (mine.precision, align.precision, align.window) =
            (self.keep.precision, self.keep.precision, self.window);
        mine.segmentation = self.sentences.segmentation();
        align.segmentation = mine.segmentation;
        mine.validate()?;
        if matches!(step, ShardStep::Count { .. }) {
            mine.excluded = self.keep.excluded(&self.text, console)?;
        }
        let job = ShardJob {
            folder: Output::unlocked(self.folder)?,
            shards,
            languages: self.text.languages.clone().context("shards need --lang")?,
            dictionaries: self.text.dictionaries.clone(),
            protected_inputs: input_paths(),
            reading: self.text.read_options(),
            pair_options: self.text.pair_options()?,
            mine,
            align,
        };
        console.summary(&job.run(step)?, [])
    }
}
