//! A file for each experiment.

mod dilution;
mod lexicon;
mod sweep;
mod synthetic;

use crate::console::Console;

#[derive(clap::Subcommand)]
pub enum Command {
    /// The error of 1-NN against α on random data: Marteau and Ke's Algorithm 1 and Figure 2
    Synthetic(synthetic::Args),
    /// How each comparability measure falls as parallel text is swapped for unrelated text
    Dilution(dilution::Args),
    /// 1-NN and k-medoids against α on labelled corpora, for three measures: their Figures 3 to 7
    Sweep(sweep::Args),
    /// Every method of `terms` on the same corpora, scored against a list of right translations
    Lexicon(lexicon::Args),
}

impl Command {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        match self {
            Command::Lexicon(args) => args.run(console),
            Command::Sweep(args) => args.run(console),
            Command::Synthetic(args) => args.run(console),
            Command::Dilution(args) => args.run(console),
        }
    }
}
