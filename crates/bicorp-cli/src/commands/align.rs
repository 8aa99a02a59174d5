use bicorp::internal::{Work, alignment_json};
use bicorp::{AlignOptions, DocumentAlignment, Inputs, Side};
use serde_json::json;

use super::mine::{ModelArgs, start_job};
use crate::arguments::{PairArgs, SentenceArgs};
use crate::console::Console;
use crate::job::JobArgs;
use crate::summary::{accepted_note, groups_note, input_lines};
use crate::vectors::VectorArgs;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pair: PairArgs,
    #[command(flatten)]
    sentences: SentenceArgs,
    #[command(flatten)]
    job: JobArgs,
    /// Keep as much as possible at this expected precision, from 0 to 1 [default: the best expected F1]
    #[arg(long, value_name = "P", allow_negative_numbers = true, help_heading = "Model")]
    precision: Option<f32>,
    /// Pair only documents whose `date` fields are at most this many days apart
    #[arg(long, value_name = "DAYS", help_heading = "Model")]
    window: Option<u32>,
    #[command(flatten)]
    model: ModelArgs,
    #[command(flatten)]
    vectors: VectorArgs,
}

impl Args {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let mut options = AlignOptions::default();
        (options.precision, options.window) = (self.precision, self.window);
        options.segmentation = self.sentences.segmentation();
        options.validate()?;
        let model = self.model.load(&self.pair.text)?;
        let mut job = start_job(&self.job, &self.pair, model.as_ref(), Work::Mining, console)?;
        self.vectors.open(&mut job, console)?;
        let alignment = job.tasks().align(options, model)?;
        let saved = job.save(|output| alignment.save(output))?;
        let inputs = job.pair.inputs();
        let lines = [input_lines(&inputs), group_lines(&alignment, &inputs), vec![line(&alignment)], saved];
        console.summary(&json!({"inputs": inputs, "alignment": alignment_json(&alignment)}), lines.concat())
    }
}

fn group_lines(alignment: &DocumentAlignment, inputs: &Inputs) -> Vec<String> {
    let line = |side: Side| {
        let (corpus, note) = (&inputs.corpora[side], groups_note(alignment.groups[side]));
        (!note.is_empty()).then(|| format!("{} documents: {}{note}", corpus.language_name, corpus.documents))
    };
    Side::BOTH.into_iter().filter_map(line).collect()
}

pub fn line(alignment: &DocumentAlignment) -> String {
    let (cut, unpaired) = (alignment.cut, alignment.unpaired);
    match (cut.pairs, alignment.near_misses().len()) {
        (0, 0) => "Document pairs: none, as no two that may pair have linked words; check --lang, --dict and --window".into(),
        (0, _) => "Document pairs: none, as no candidate is likely enough; `align --precision 0` shows the best".into(),
        _ => format!(
            "Document pairs: {}; {} and {} documents are unpaired",
            accepted_note(cut), unpaired.source, unpaired.target
        ),
    }
}
