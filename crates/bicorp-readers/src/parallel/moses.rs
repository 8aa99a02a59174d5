//! Parallel text as two files whose lines correspond.

use std::path::Path;

use bicorp_base::{Both, Error, Result, Side};
use bicorp_index::TextPair;
use bicorp_text::Language;

use crate::compression::extension;
use crate::decode::Decoded;
use crate::options::ReadOptions;
use crate::records::Records;

/// The pairs, and the languages if the files' extensions name them.
pub(super) fn read(
    paths: Both<&Path>,
    options: &ReadOptions,
) -> Result<(Records<TextPair>, Option<Both<Language>>)> {
    let files = paths.map(|path| Decoded::read(path, options)).transpose()?;
    let lines = files.as_ref().map(|file| file.text.lines().map(str::trim).collect::<Vec<_>>());
    // Editors leave blank lines at the end, which shift nothing.
    let filled = lines
        .as_ref()
        .map(|lines| lines.iter().rposition(|line| !line.is_empty()).map_or(0, |last| last + 1));
    let count = filled.source.max(filled.target);
    if Side::BOTH.iter().any(|&side| lines[side].len() < count) {
        let (other, counts) = (paths.target.display(), lines.map(|lines| lines.len()));
        let problem = format!(
            "has {} lines and {other} has {}; each line must translate the same line of the other file",
            counts.source, counts.target
        );
        return Err(Error::malformed(paths.source, problem));
    }
    let pair = |row: usize| {
        let texts = lines.as_ref().map(|lines| lines[row - 1]);
        files.source.check(texts.source)?;
        files.target.check(texts.target).map_err(|cause| format!("{} is {cause}", paths.target.display()))?;
        Ok(TextPair::new(row, texts))
    };
    let named = paths.map(|path| Language::from_heading(&extension(path)).ok_or(())).transpose().ok();
    let languages = named.filter(|named| named.source != named.target);
    Ok((Records::from_lines((1..=count).map(|row| (row, pair(row)))), languages))
}
