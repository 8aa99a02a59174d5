//! The commands of bicorp: arguments in, library calls, a summary out. The binary and the Python package
//! both run them, so that each option is defined once. Rust programs should use the `bicorp` crate.
//!
//! `commands` has a file for each command. They share flags (`arguments`, `vectors`), the set-up of work on two
//! corpora (`job`) and parts of their summaries (`summary`). `console` prints, `stage_bar` shows progress, and
//! `protected_inputs` keeps results from replacing inputs. `caller` has what Python holds in the place of files:
//! records, models and results.

#![doc(hidden)]

mod arguments;
mod caller;
mod commands;
mod console;
mod job;
mod protected_inputs;
mod stage_bar;
mod summary;
mod vectors;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use clap::parser::ValueSource;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser};

use crate::caller::Caller;
pub use crate::caller::Value;
use crate::commands::Command;
use crate::console::Console;
pub use crate::console::Transcript;
pub use crate::stage_bar::StageBar;

/// Comparability, shared topics and translations from two corpora in two languages.
#[derive(Parser)]
#[command(
    name = "bicorp",
    version,
    after_help = "Example:\n  bicorp run english/ french/ --dict en-fr.tsv -o results/"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    global: Global,
}

#[derive(clap::Args)]
#[command(next_help_heading = "General")]
struct Global {
    /// Threads to use; results do not depend on it [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print only warnings and errors
    #[arg(short, long, global = true)]
    quiet: bool,
    /// Print the summary as JSON
    #[arg(long, global = true)]
    json: bool,
}

const DONE: u8 = 0;
const FAILED: u8 = 1;
const WRONG_USAGE: u8 = 2;

/// Runs a command line on the terminal, and gives its exit status.
pub fn main(arguments: Vec<OsString>) -> u8 {
    let matches = Cli::command().get_matches_from(arguments);
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let console = Console::new(cli.global.quiet, cli.global.json);
    let Err(error) = cli.run(&matches, &console) else { return DONE };
    console.error(&error);
    match error.downcast_ref() {
        Some(bicorp::Error::InvalidOption { .. }) => WRONG_USAGE,
        _ => FAILED,
    }
}

/// Runs a command for another program, and gives what it would have printed. Where an argument names one of the
/// `values`, that is taken for the file. Without `--output` the results stay in memory. Once `stop` is set, the
/// work unwinds at its next step.
///
/// # Errors
/// Clap's for wrong usage, and otherwise the command's.
pub fn call(
    arguments: Vec<OsString>,
    values: BTreeMap<PathBuf, Value>,
    stop: Arc<AtomicBool>,
) -> anyhow::Result<Transcript> {
    let matches = Cli::command().try_get_matches_from(arguments)?;
    let cli = Cli::from_arg_matches(&matches)?;
    let has_folder = protected_inputs::levels(&matches).any(|level| {
        level.ids().any(|id| id == "output") && level.value_source("output") == Some(ValueSource::CommandLine)
    });
    let console = Console::recording(cli.global.quiet, stop, Caller::new(values, has_folder));
    cli.run(&matches, &console)?;
    Ok(console.into_transcript())
}

impl Cli {
    fn run(self, matches: &ArgMatches, console: &Console) -> anyhow::Result<()> {
        let threads = self.global.threads.map_or(0, usize::from);
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .start_handler(console.caller.thread_starter());
        pool.build()?.install(|| {
            protected_inputs::record(matches);
            let outcome = self.command.run(console);
            console.pass_on_reader_warnings();
            outcome
        })
    }
}
