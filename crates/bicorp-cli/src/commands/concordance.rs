use bicorp::ConcordanceOptions;
use bicorp::internal::{CONTEXT_WIDTH, concordance_text};

use super::terms::DecisionArgs;
use crate::arguments::{PairArgs, SentenceArgs};
use crate::console::Console;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pair: PairArgs,
    #[command(flatten)]
    sentences: SentenceArgs,
    /// A word or phrase of the first corpus
    term: String,
    /// The most lines for the term, and for each translation
    #[arg(long, value_name = "N", default_value_t = ConcordanceOptions::default().lines)]
    lines: usize,
    /// The most translations
    #[arg(long, value_name = "N", default_value_t = ConcordanceOptions::default().candidates)]
    candidates: usize,
    /// Show this translation, which is far quicker than searching for some; may be repeated
    #[arg(long = "translation", value_name = "TEXT", conflicts_with_all = ["candidates", "decisions"])]
    translations: Vec<String>,
    /// The characters shown on each side of the term
    #[arg(long, value_name = "N", default_value_t = CONTEXT_WIDTH)]
    width: u8,
    #[command(flatten)]
    decisions: DecisionArgs,
}

impl Args {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let mut options = ConcordanceOptions::default();
        (options.lines, options.candidates) = (self.lines, self.candidates);
        options.segmentation = self.sentences.segmentation();
        options.translations = self.translations;
        options.decisions = self.decisions.read(&self.pair.text.read_options())?;
        let pair = self.pair.read(console)?;
        let concordance = bicorp::concordance(&pair, &self.term, &options, console)?;
        console.summary(&concordance, [concordance_text(&concordance, self.width.into())])
    }
}
