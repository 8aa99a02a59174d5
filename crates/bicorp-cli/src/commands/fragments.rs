use std::path::PathBuf;

use bicorp::internal::{Listener, Work, counted};
use bicorp::{Both, FragmentMethod, FragmentOptions};
use serde_json::json;

use crate::arguments::{SentenceArgs, TextArgs, one_of};
use crate::console::Console;
use crate::job::JobArgs;
use crate::summary::{bitext_lines, input_lines, written_line};

#[derive(clap::Args)]
pub struct Args {
    /// Two corpora, whose sentence pairs that `mine` does not accept are searched
    #[arg(num_args = 2, value_names = ["SOURCE", "TARGET"], action = clap::ArgAction::Set, required_unless_present = "pairs")]
    corpora: Vec<PathBuf>,
    /// Partly parallel pairs instead: a table with source_text and target_text, or any other parallel text
    #[arg(long, num_args = 1..=2, value_name = "FILE", conflicts_with_all = ["corpora", "segmented", "fresh", "memory"])]
    pairs: Vec<PathBuf>,
    #[command(flatten)]
    job: JobArgs,
    #[command(flatten)]
    sentences: SentenceArgs,
    #[command(flatten)]
    text: TextArgs,
    /// How to tell translated words from the rest; munteanu is Munteanu and Marcu's signal filter
    #[arg(long, default_value_t, ignore_case = true, value_parser = one_of::<FragmentMethod>(), help_heading = "Model")]
    method: FragmentMethod,
    /// The fewest translated words and marks in a row that are kept
    #[arg(long, value_name = "N", default_value_t = FragmentOptions::default().shortest, help_heading = "Model")]
    shortest: usize,
    /// The fewest content words with attested links on each side [default: 3, or 0 with --pairs]
    #[arg(long, value_name = "N", help_heading = "Model")]
    anchors: Option<usize>,
}

impl Args {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let mut options = FragmentOptions::default();
        (options.method, options.shortest, options.anchors) = (self.method, self.shortest, self.anchors);
        options.validate()?;
        let (found, read, searched, saved) = if let [source, target] = &self.corpora[..] {
            let read = || self.text.read_pair(Both::new(source, target), console);
            let mut job = self.job.start_with([source, target], read, Work::Mining, console)?;
            let found = job.tasks().fragments(&options, self.sentences.segmentation())?;
            let (read, saved) = (input_lines(&found.inputs), job.save(|output| found.save(output))?);
            (found, read, "near miss", saved)
        } else {
            options.text = self.text.pair_options()?;
            let (bitext, dictionaries) = self.text.read_parallel(&self.pairs)?;
            let output = self.job.create()?;
            let found = bicorp::find_fragments(&bitext, dictionaries, &options, console)?;
            console.warn_of(&found.warnings);
            found.save(&output)?;
            let read = bitext_lines(&found.inputs);
            (found, read, "pair", vec![written_line(&output)])
        };
        let (fragments, pairs) = (found.fragments.len(), found.pairs);
        let searched = counted(pairs, searched);
        let line = match (fragments, pairs) {
            (0, 0) => "Fragments: none, as mining left no near misses".to_owned(),
            (0, _) => {
                format!("Fragments: none, as too few linked words are in a row in the {searched}")
            }
            _ => format!("Fragments: {fragments}, from {searched}"),
        };
        let lines = [read, vec![line], saved];
        console
            .summary(&json!({"inputs": found.inputs, "pairs": pairs, "fragments": fragments}), lines.concat())
    }
}
