use std::path::PathBuf;

use super::mine;
use crate::caller;
use crate::console::Console;
use crate::summary::written_line;

#[derive(clap::Args)]
pub struct Args {
    /// The folder that `mine` or `run` wrote
    #[arg(value_name = "DIR")]
    results: PathBuf,
    /// Keep as much as possible at this expected precision, from 0 to 1 [default: the best expected F1]
    #[arg(long, value_name = "P", allow_negative_numbers = true)]
    precision: Option<f32>,
    /// The folder for the new files [default: the same]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
}

impl Args {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let mut mining = bicorp::internal::read_mining(&self.results)?;
        mining.cut(self.precision)?;
        let output = caller::output(&self.output.unwrap_or(self.results))?;
        mining.save(&output)?;
        if !output.is_in_memory() && output.folder().join("report.html").exists() {
            console.warn(
                "report.html still shows the earlier cut, and so do `search` and `serve`; `add` would put \
                 it back in these files. `run --precision` makes it anew",
            );
        }
        console.summary(&mining.summary, [mine::cut_line(&mining.summary), written_line(&output)])
    }
}
