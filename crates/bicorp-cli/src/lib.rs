//! The commands of bicorp: arguments in, library calls, a summary out. The binary and the Python package
//! both run them, so that each option is defined once. Rust programs should use the `bicorp` crate.

#![doc(hidden)]

mod arguments;
mod commands;
mod console;
mod job;
mod spared;
mod vectors;

use std::ffi::OsString;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser};

use crate::arguments::Global;
use crate::commands::Command;
use crate::console::Console;
pub use crate::console::Transcript;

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

const DONE: u8 = 0;
const FAILED: u8 = 1;
const WRONG_USAGE: u8 = 2;

/// Runs a command line on the terminal, and gives its exit status.
pub fn main(arguments: Vec<OsString>) -> u8 {
    let matches = Cli::command().get_matches_from(arguments);
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let console = Console::new(&cli.global);
    let Err(error) = cli.run(&matches, &console) else { return DONE };
    console.error(&error);
    match error.downcast_ref() {
        Some(bicorp::Error::InvalidOption { .. }) => WRONG_USAGE,
        _ => FAILED,
    }
}

/// Runs a command line for another program, and gives what it would have printed. Once `stop` is set, the
/// work unwinds at its next step.
///
/// # Errors
/// Clap's for wrong usage, and otherwise the command's.
pub fn call(arguments: Vec<OsString>, stop: Arc<AtomicBool>) -> anyhow::Result<Transcript> {
    let matches = Cli::command().try_get_matches_from(arguments)?;
    let cli = Cli::from_arg_matches(&matches)?;
    let console = Console::recording(&cli.global, stop);
    cli.run(&matches, &console)?;
    Ok(console.into_transcript())
}

impl Cli {
    fn run(self, matches: &ArgMatches, console: &Console) -> anyhow::Result<()> {
        let threads = self.global.threads.map_or(0, usize::from);
        rayon::ThreadPoolBuilder::new().num_threads(threads).build()?.install(|| {
            spared::note_inputs(matches);
            self.command.run(console)
        })
    }
}
