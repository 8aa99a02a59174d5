//! The `bicorp` command: arguments in, library calls, a summary out.

mod arguments;
mod commands;
mod console;
mod job;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

use crate::arguments::Global;
use crate::commands::Command;
use crate::console::Console;

// Reading makes many small strings on all threads, which the system allocator is slow at.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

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

const WRONG_USAGE: u8 = 2;

fn main() -> ExitCode {
    let matches = Cli::command().get_matches();
    arguments::note_inputs(&matches);
    let Cli { command, global } = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let console = Console::new(&global);
    let threads =
        rayon::ThreadPoolBuilder::new().num_threads(global.threads.map_or(0, usize::from)).build_global();
    let Err(error) = threads.map_err(anyhow::Error::from).and_then(|()| command.run(&console)) else {
        return ExitCode::SUCCESS;
    };
    console.error(&error);
    match error.downcast_ref() {
        Some(bicorp::Error::InvalidOption { .. }) => ExitCode::from(WRONG_USAGE),
        _ => ExitCode::FAILURE,
    }
}
