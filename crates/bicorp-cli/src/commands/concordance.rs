use bicorp::{Citation, ConcordanceOptions, TermLines};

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
    #[arg(long, value_name = "N", default_value_t = 45)]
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
        let terms = [&concordance.source].into_iter().chain(&concordance.translations);
        let lengths = terms.clone().flat_map(|term| &term.lines).map(|line| line.term.chars().count());
        let longest = lengths.max().unwrap_or_default();
        let blocks: Vec<String> = terms.map(|term| block(term, self.width.into(), longest)).collect();
        console.summary(&concordance, [blocks.join("\n\n")])
    }
}

/// `longest` is the length of the longest term shown, which lines up the documents' ids.
fn block(term: &TermLines, width: usize, longest: usize) -> String {
    let mut heading = format!("{}: frequency {}", term.usage.text, term.usage.frequency);
    if let Some((standing, confidence)) = term.standing.zip(term.confidence) {
        heading += &format!(", {standing}, confidence {confidence:.2}");
    }
    let line = |Citation { document, before, term, after, .. }: &Citation| {
        let before: String = before.chars().skip(before.chars().count().saturating_sub(width)).collect();
        let room = (width + longest).saturating_sub(term.chars().count());
        format!("  {before:>width$}[{term}]{after:<room$.room$}  {document}")
    };
    // A corpus's control characters must not reach the terminal.
    let lines = [heading].into_iter().chain(term.lines.iter().map(line));
    lines.map(|line| line.replace(char::is_control, " ")).collect::<Vec<_>>().join("\n")
}
