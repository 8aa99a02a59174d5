use std::path::PathBuf;

use bicorp::{FragmentMethod, FragmentOptions};
use serde_json::json;

use super::links::bitext_lines;
use super::written_line;
use crate::arguments::{OutputArgs, TextArgs, one_of};
use crate::console::Console;

#[derive(clap::Args)]
pub struct Args {
    /// Partly parallel pairs: a table with source_text and target_text, or any other parallel text
    #[arg(long, required = true, num_args = 1..=2, value_name = "FILE")]
    pairs: Vec<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    text: TextArgs,
    /// How to tell translated words from the rest; munteanu is Munteanu and Marcu's signal filter
    #[arg(long, default_value_t, ignore_case = true, value_parser = one_of::<FragmentMethod>(), help_heading = "Model")]
    method: FragmentMethod,
    /// The fewest translated words and marks in a row that are kept
    #[arg(long, value_name = "N", default_value_t = FragmentOptions::default().shortest, help_heading = "Model")]
    shortest: usize,
}

impl Args {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let mut options = FragmentOptions::default();
        (options.text, options.method, options.shortest) =
            (self.text.analysing(), self.method, self.shortest);
        options.validate()?;
        let (bitext, dictionaries) = self.text.read_parallel(&self.pairs)?;
        let output = self.output.create()?;
        let found = bicorp::find_fragments(&bitext, dictionaries, &options, console)?;
        found.warnings.iter().for_each(|warning| console.warn(warning));
        found.save(&output)?;
        let (fragments, pairs) =
            (found.fragments.len(), found.fragments.chunk_by(|one, next| one.row == next.row).count());
        let line = match fragments {
            0 => "No pair has enough linked words in a row; give a dictionary, or more pairs".to_owned(),
            _ => format!("{fragments} fragments in {pairs} pairs"),
        };
        let lines = [bitext_lines(&found.inputs), vec![line, written_line(&output)]];
        console
            .summary(&json!({"inputs": found.inputs, "fragments": fragments, "pairs": pairs}), lines.concat())
    }
}
