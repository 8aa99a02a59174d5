use std::collections::BTreeMap;
use std::path::PathBuf;

use bicorp::{ScoreOptions, Verdict};
use serde_json::json;

use super::mine::KeepArgs;
use crate::arguments::{OutputArgs, TextArgs};
use crate::console::Console;
use crate::summary::{accepted_note, bitext_lines, dropped_note, written_line};

#[derive(clap::Args)]
pub struct Args {
    /// Parallel text: TMX, `source ||| target` lines, a table, or one file for each language
    #[arg(long, required = true, num_args = 1..=2, value_name = "FILE")]
    pairs: Vec<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    text: TextArgs,
    #[command(flatten)]
    keep: KeepArgs,
}

impl Args {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let mut options = ScoreOptions::default();
        (options.text, options.precision) = (self.text.pair_options()?, self.keep.precision);
        options.validate()?;
        options.excluded = self.keep.excluded(&self.text, console)?;
        let (bitext, dictionaries) = self.text.read_parallel(&self.pairs)?;
        let output = self.output.create()?;
        let scoring = bicorp::score_pairs(&bitext, dictionaries, &options, console)?;
        scoring.warnings.iter().for_each(|warning| console.warn(warning));
        scoring.save(&output)?;

        let mut dropped: BTreeMap<Verdict, usize> = BTreeMap::new();
        for scored in scoring.pairs.iter().filter(|scored| scored.verdict != Verdict::Kept) {
            *dropped.entry(scored.verdict).or_default() += 1;
        }
        let causes: Vec<_> = dropped.iter().map(|(verdict, &count)| (count, verdict)).collect();
        let kept = format!("Pairs kept: {}{}", accepted_note(scoring.cut), dropped_note(&causes));
        console.summary(
            &json!({"inputs": scoring.inputs, "cut": scoring.cut, "dropped": dropped}),
            [bitext_lines(&scoring.inputs), vec![kept, written_line(&output)]].concat(),
        )
    }
}
