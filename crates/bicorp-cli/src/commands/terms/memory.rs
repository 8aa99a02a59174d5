//! `terms --pairs`: a glossary from a translation memory.

use std::path::PathBuf;

use bicorp::TermOptions;

use crate::arguments::TextArgs;
use crate::console::Console;
use crate::job::JobArgs;

pub fn run(
    _files: &[PathBuf],
    _text: &TextArgs,
    _options: TermOptions,
    _job: &JobArgs,
    _console: &Console,
) -> anyhow::Result<()> {
    anyhow::bail!("--pairs is not built yet")
}
