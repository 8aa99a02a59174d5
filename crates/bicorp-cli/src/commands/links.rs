use std::path::PathBuf;

use bicorp::internal::{Listener, counted};
use bicorp::{LinkOptions, Output, WordLinks};
use serde_json::json;

use crate::arguments::{OutputArgs, TextArgs};
use crate::console::Console;
use crate::job::MemoryArgs;
use crate::summary::{bitext_lines, written_line};

#[derive(clap::Args)]
pub struct Args {
    /// Parallel text: TMX, XLIFF, PO, `source ||| target` lines, a table, or one file for each language; - is standard input
    #[arg(required = true, num_args = 1..=2, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
    /// The texts are tokens parted by spaces already, and positions count those
    #[arg(long, help_heading = "Input")]
    tokenized: bool,
    #[command(flatten)]
    text: TextArgs,
    #[command(flatten)]
    memory: MemoryArgs,
}

impl Args {
    /// Reads the inputs and links their words.
    pub fn link(&self, console: &Console) -> bicorp::Result<(WordLinks, Output)> {
        let memory = self.memory.start(self.files.iter().map(PathBuf::as_path), console)?;
        let (bitext, dictionaries) = self.text.read_parallel(&self.files)?;
        memory.check_linking(&bitext, &dictionaries)?;
        let output = self.output.create()?;
        let mut options = LinkOptions::default();
        (options.text, options.tokenized) = (self.text.pair_options()?, self.tokenized);
        let links = bicorp::link_words(&bitext, dictionaries, &options, console)?;
        console.warn_of(&links.warnings);
        Ok((links, output))
    }

    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let (linked, output) = self.link(console)?;
        linked.save(&output)?;
        let links: usize = linked.pairs.iter().map(|pair| pair.links.len()).sum();
        let found = format!("{}, between the tokens that tokens.txt shows", counted(links, "link"));
        let lines = [bitext_lines(&linked.inputs), vec![found, written_line(&output)]];
        console.summary(&json!({"inputs": linked.inputs, "links": links}), lines.concat())
    }
}
