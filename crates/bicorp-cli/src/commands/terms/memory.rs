//! `terms --pairs`: a glossary from a translation memory.

use std::path::PathBuf;

use bicorp::internal::Listener;
use bicorp::{Progress, TermOptions};

use super::lines;
use crate::arguments::TextArgs;
use crate::console::Console;
use crate::job::JobArgs;
use crate::summary::{bitext_lines, written_line};

pub fn run(
    files: &[PathBuf],
    text: &TextArgs,
    options: TermOptions,
    job: &JobArgs,
    console: &Console,
) -> anyhow::Result<()> {
    let limit = job.memory.start(files.iter().map(PathBuf::as_path), console)?;
    console.begin("Reading", 0);
    let (memory, dictionaries) = text.read_parallel(files)?;
    limit.check_linking(&memory, &dictionaries)?;
    let output = job.create()?;
    let found = bicorp::memory_terms(&memory, dictionaries, &text.pair_options()?, &options, console)?;
    console.warn_of(&found.warnings);
    found.glossary.save(&output)?;
    let lines = [bitext_lines(&found.inputs), lines(&found.glossary), vec![written_line(&output)]];
    console.summary(&found.glossary, lines.concat())
}
