use bicorp::{Citation, ConcordanceOptions, TermLines};

use super::terms::DecisionArgs;
use crate::arguments::PairArgs;
use crate::console::Console;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pair: PairArgs,
    /// A word or phrase of the first corpus
    term: String,
    /// The most lines for the term, and for each translation
    #[arg(long, value_name = "N", default_value_t = ConcordanceOptions::default().lines)]
    lines: usize,
    /// The most translations
    #[arg(long, value_name = "N", default_value_t = ConcordanceOptions::default().candidates)]
    candidates: usize,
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
        options.decisions = self.decisions.read(&self.pair.text.reading())?;
        let pair = self.pair.read(console)?;
        let concordance = bicorp::concordance(&pair, &self.term, &options, console)?;
        let terms = [&concordance.source].into_iter().chain(&concordance.translations);
        let blocks: Vec<String> = terms.map(|term| block(term, self.width.into())).collect();
        console.summary(&concordance, [blocks.join("\n\n")])
    }
}

fn block(term: &TermLines, width: usize) -> String {
    let mut heading = format!("{}: frequency {}", term.usage.text, term.usage.frequency);
    if let Some((standing, confidence)) = term.standing.zip(term.confidence) {
        heading += &format!(", {standing}, confidence {confidence:.2}");
    }
    let line = |Citation { document, before, term, after, .. }: &Citation| {
        let before: String = before.chars().skip(before.chars().count().saturating_sub(width)).collect();
        format!("  {before:>width$}[{term}]{after:<width$.width$}  {document}")
    };
    // A corpus's control characters must not reach the terminal.
    let lines = [heading].into_iter().chain(term.lines.iter().map(line));
    lines.map(|line| line.replace(char::is_control, " ")).collect::<Vec<_>>().join("\n")
}
