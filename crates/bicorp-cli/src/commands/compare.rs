use bicorp::{Comparison, Side, SimilarityOptions, ThreeModeModel};

use super::{input_lines, written_line};
use crate::arguments::{OutputArgs, PairArgs, SimilarityArgs};
use crate::console::Console;

/// Missing words named in the summary; the JSON has more.
const SHOWN_WORDS: usize = 8;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pair: PairArgs,
    #[command(flatten)]
    output: OutputArgs,
    /// Also write the comparability and mixed similarity of all document pairs
    #[arg(long)]
    matrices: bool,
    #[command(flatten)]
    similarity: SimilarityArgs,
}

impl Args {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let options = self.similarity.options()?;
        let pair = self.pair.read(console)?;
        let output = self.output.create()?;
        let comparison = bicorp::compare(&pair)?;
        if self.matrices {
            ThreeModeModel::of(&pair, &options)?
                .save(options.alpha.unwrap_or(SimilarityOptions::PLAIN_ALPHA), &output)?;
        }
        comparison.save(&output)?;
        console.summary(
            &comparison,
            [input_lines(&comparison.inputs), lines(&comparison), vec![written_line(&output)]].concat(),
        )
    }
}

pub fn lines(comparison: &Comparison) -> Vec<String> {
    let scores = &comparison.scores;
    let mut lines = vec![format!(
        "Comparability: LG {:.3}, VA1 {:.3}, VA2 {:.3} (M_ef {:.3}, M_fe {:.3})",
        scores.lg, scores.va1, scores.va2, scores.m_ef, scores.m_fe
    )];
    for corpus in Side::BOTH.map(|side| &comparison.inputs.corpora[side]) {
        let words: Vec<&str> =
            corpus.coverage.missing.iter().take(SHOWN_WORDS).map(|missing| &*missing.word).collect();
        if !words.is_empty() {
            lines.push(format!(
                "Frequent {} words that the dictionary lacks: {}",
                corpus.language_name,
                words.join(", ")
            ));
        }
    }
    lines
}
