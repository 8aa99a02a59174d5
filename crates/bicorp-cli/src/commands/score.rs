use std::collections::BTreeMap;
use std::path::PathBuf;

use bicorp::internal::Listener;
use bicorp::{Both, Cut, MiningModel, ParallelStream, ScoreOptions, Verdict};
use serde_json::json;

use super::mine::{KeepArgs, ModelArgs};
use crate::arguments::{OutputArgs, TextArgs};
use crate::console::Console;
use crate::job::MemoryArgs;
use crate::summary::{accepted_note, bitext_lines, dropped_note, written_line};

#[derive(clap::Args)]
pub struct Args {
    /// Parallel text: TMX, XLIFF, PO, `source ||| target` lines, a table, or one file for each language; - is standard input
    #[arg(long, required = true, num_args = 1..=2, value_name = "FILE")]
    pairs: Vec<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    text: TextArgs,
    #[command(flatten)]
    keep: KeepArgs,
    #[command(flatten)]
    model: ModelArgs,
    #[command(flatten)]
    memory: MemoryArgs,
}

impl Args {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let mut options = ScoreOptions::default();
        (options.text, options.precision) = (self.text.pair_options()?, self.keep.precision);
        options.validate()?;
        options.excluded = self.keep.excluded(&self.text, console)?;
        if let Some(model) = self.model.load(&self.text)? {
            // A stream may be larger than the memory.
            self.memory.start([], console)?;
            return self.stream(&model, &options, console);
        }
        self.memory.start(self.pairs.iter().map(PathBuf::as_path), console)?;
        let (bitext, dictionaries) = self.text.read_parallel(&self.pairs)?;
        let output = self.output.create()?;
        let scoring = bicorp::score_pairs(&bitext, dictionaries, &options, console)?;
        console.warn_of(&scoring.warnings);
        scoring.save(&output)?;

        let mut dropped: BTreeMap<Verdict, usize> = BTreeMap::new();
        for scored in scoring.pairs.iter().filter(|scored| scored.verdict != Verdict::Kept) {
            *dropped.entry(scored.verdict).or_default() += 1;
        }
        let kept = kept_line(scoring.cut, &dropped);
        console.summary(
            &json!({"inputs": scoring.inputs, "cut": scoring.cut, "dropped": dropped}),
            [bitext_lines(&scoring.inputs), vec![kept, written_line(&output)]].concat(),
        )
    }

    fn stream(&self, model: &MiningModel, options: &ScoreOptions, console: &Console) -> anyhow::Result<()> {
        if !self.text.dictionaries.is_empty() {
            console.warn("--dict is not used with --model, which holds the dictionary that it was made with");
        }
        let mut reading = self.text.read_options();
        reading.languages = Some(model.languages().clone());
        let batches = ParallelStream::open(&self.pairs, &reading)?;
        let batches = batches.inspect(|batch| {
            batch.iter().for_each(|batch| console.warn_of_skipped("--pairs", batch.skipped()));
        });
        let output = self.output.create()?;
        let scoring = bicorp::score_stream(model, batches, options, &output, console)?;
        if scoring.dropped.get(&Verdict::Swapped).is_some_and(|&swapped| 2 * swapped > scoring.pairs) {
            let Both { source, target } = model.languages();
            console.warn(&format!("most pairs have their sides swapped; give --lang {target},{source}"));
        }
        let read = format!("Pairs read: {}", scoring.pairs);
        console.summary(&scoring, [read, kept_line(scoring.cut, &scoring.dropped), written_line(&output)])
    }
}

fn kept_line(cut: Cut, dropped: &BTreeMap<Verdict, usize>) -> String {
    let causes: Vec<_> = dropped.iter().map(|(verdict, &count)| (count, verdict)).collect();
    format!("Pairs kept: {}{}", accepted_note(cut), dropped_note(&causes))
}
