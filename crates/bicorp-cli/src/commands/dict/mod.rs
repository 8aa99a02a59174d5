mod files;

use bicorp::LearnOptions;
use bicorp::internal::counted;
use serde_json::json;

use super::links;
use crate::console::Console;
use crate::summary::{bitext_lines, written_line};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Learn a weighted dictionary from parallel text
    Learn(Box<LearnArgs>),
    #[command(flatten)]
    Files(Box<files::Command>),
}

impl Command {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        match self {
            Command::Learn(args) => args.run(console),
            Command::Files(command) => command.run(console),
        }
    }
}

#[derive(clap::Args)]
pub struct LearnArgs {
    #[command(flatten)]
    links: links::Args,
    /// The fewest times that two words must be linked
    #[arg(long, value_name = "N", default_value_t = LearnOptions::default().min_links, help_heading = "Model")]
    min_links: usize,
    /// The least weight of an entry, from 0 to 1
    #[arg(long, value_name = "W", default_value_t = LearnOptions::default().min_weight, help_heading = "Model")]
    min_weight: f32,
}

impl LearnArgs {
    fn run(self, console: &Console) -> anyhow::Result<()> {
        let mut options = LearnOptions::default();
        (options.min_links, options.min_weight) = (self.min_links, self.min_weight);
        options.validate()?;
        let (linked, output) = self.links.link(console)?;
        let dictionary = linked.dictionary(&options)?;
        dictionary.save(&output, "dictionary.tsv")?;
        let entries = dictionary.entries().len();
        let learnt = match entries {
            0 => "No words were linked often enough; give more text, or lower --min-links".to_owned(),
            _ => format!("{} learnt", counted(entries, "entry")),
        };
        let lines = [bitext_lines(&linked.inputs), vec![learnt, written_line(&output)]];
        console.summary(&json!({"inputs": linked.inputs, "entries": entries}), lines.concat())
    }
}
