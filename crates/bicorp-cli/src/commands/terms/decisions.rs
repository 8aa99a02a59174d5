//! `--decisions`.

use std::path::PathBuf;

use bicorp::{Decision, ReadOptions};

#[derive(clap::Args)]
pub struct DecisionArgs {
    /// Accepted and rejected pairs, such as terms.csv with its `decision` column filled; may be repeated
    #[arg(long, value_name = "FILE")]
    decisions: Vec<PathBuf>,
}

impl DecisionArgs {
    pub fn read(&self, reading: &ReadOptions) -> bicorp::Result<Vec<Decision>> {
        let files = self.decisions.iter().map(|path| bicorp::internal::read_decisions(path, reading));
        Ok(files.collect::<bicorp::Result<Vec<_>>>()?.concat())
    }
}
