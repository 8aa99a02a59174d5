//! The inputs that no result may replace.

use std::cell::RefCell;
use std::path::PathBuf;

use bicorp::Output;
use clap::ArgMatches;

use crate::caller;

thread_local! {
    /// Every path on this thread's command line but the output's, so that no command can forget to protect one.
    static INPUTS: RefCell<Vec<PathBuf>> = RefCell::default();
}

/// The arguments of the program, then those of each subcommand.
pub fn levels(matches: &ArgMatches) -> impl Iterator<Item = &ArgMatches> {
    std::iter::successors(Some(matches), |level| Some(level.subcommand()?.1))
}

pub fn record(matches: &ArgMatches) {
    let paths = levels(matches).flat_map(|level| {
        let ids = level.ids().filter(|id| *id != "output");
        ids.filter_map(|id| level.try_get_many::<PathBuf>(id.as_str()).ok()?).flatten()
    });
    INPUTS.set(paths.filter(|path| caller::value(path).is_none()).cloned().collect());
}

pub fn input_paths() -> Vec<PathBuf> {
    INPUTS.with_borrow(Vec::clone)
}

/// Makes an output folder divert any file that would replace an input.
pub fn protect(output: Output) -> bicorp::Result<Output> {
    output.protecting_inputs(input_paths().iter().map(PathBuf::as_path))
}
