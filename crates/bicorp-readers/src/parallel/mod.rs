//! Which reader parallel text needs, and the two that are a few lines each.

mod moses;
mod tmx;

use std::path::Path;

use bicorp_base::{Both, Error, Result};
use bicorp_index::{Bitext, TextPair};
use bicorp_text::Language;

use crate::bytes::{Decoded, ReadOptions, Records, extension, xml};
use crate::tables::{HEAD_ROWS, Headed, TableRow};

const BARS: &str = "|||";

/// Reads parallel text from one file (TMX, `source ||| target` lines, or a table with the columns
/// `source_text` and `target_text`) or from two whose lines correspond. `options.languages` says which to
/// take from a TMX file, or from a table whose columns are headed by languages, and in which order.
///
/// # Errors
/// If it cannot be opened, holds no pairs or too many unreadable ones, or two files differ in length.
pub fn read_parallel(files: &[impl AsRef<Path>], options: &ReadOptions) -> Result<Bitext> {
    let paths: Vec<&Path> = files.iter().map(AsRef::as_ref).collect();
    let (records, stated) = match paths[..] {
        [path] => read_file(path, options)?,
        [source, target] => moses::read(Both::new(source, target), options)?,
        _ => return Err(Error::option("the number of files of parallel text", paths.len(), "1 or 2")),
    };
    let Records { read, skipped } = records.accept(paths[0], options)?;
    if read.is_empty() {
        return Err(Error::malformed(paths[0], "holds no pairs; give at least one text and its translation"));
    }
    let name = paths.iter().map(|path| path.display().to_string()).collect::<Vec<_>>().join(" and ");
    Ok(Bitext { name, pairs: read, languages: options.languages.clone().or(stated), skipped })
}

fn read_file(path: &Path, options: &ReadOptions) -> Result<(Records<TextPair>, Option<Both<Language>>)> {
    let (file, languages) = (Decoded::read(path, options)?, options.languages.as_ref());
    if xml::fits(&file) || extension(path) == "tmx" {
        return tmx::read(&file, path, languages);
    }
    if let Some(table) = Headed::find(&file, named_columns) {
        return Ok((table_pairs(&table), None));
    }
    if file.lines().take(HEAD_ROWS).any(|(_, line)| line.contains(BARS)) {
        let pair = |(row, line): (usize, &str)| (row, file.check(line).and_then(|()| barred_pair(row, line)));
        return Ok((Records::from_lines(file.lines().map(pair)), None));
    }
    let table = Headed::find(&file, |row| language_columns(row, languages)).ok_or_else(|| {
        Error::malformed(
            path,
            "not parallel text; give TMX, `source ||| target` lines, a table with the columns \
             `source_text` and `target_text`, or one file for each language",
        )
    })?;
    let stated = table.columns.map(|column| Language::from_heading(table.header.get(column)).ok_or(()));
    Ok((table_pairs(&table), stated.transpose().ok()))
}

fn barred_pair(row: usize, line: &str) -> std::result::Result<TextPair, String> {
    match line.split(BARS).collect::<Vec<_>>()[..] {
        [source, target] => Ok(TextPair::new(row, Both::new(source.trim(), target.trim()))),
        _ => Err(format!("expected a text, one `{BARS}` and its translation")),
    }
}

fn named_columns(header: &TableRow) -> Option<Both<usize>> {
    let source = header.column(&["source_text", "source text", "source-text", "source"])?;
    Some(Both::new(source, header.column(&["target_text", "target text", "target-text", "target"])?))
}

/// The columns of the `wanted` languages, or else the only two that are headed by languages.
pub(super) fn language_columns(header: &TableRow, wanted: Option<&Both<Language>>) -> Option<Both<usize>> {
    let language = |column: usize| Some((column, Language::from_heading(header.get(column))?));
    let columns: Vec<(usize, Language)> = (0..header.fields.len()).filter_map(language).collect();
    if let Some(wanted) = wanted {
        let find =
            |wanted: &Language| Some(columns.iter().find(|column| column.1.code() == wanted.code())?.0);
        let found = Both::new(find(&wanted.source)?, find(&wanted.target)?);
        return (found.source != found.target).then_some(found);
    }
    // These are also the codes of Indonesian and Norwegian.
    let is_numbering = |column: usize| ["id", "no"].contains(&&*header.get(column).to_lowercase());
    let is_kept = |&column: &usize| columns.len() == 2 || !is_numbering(column);
    match columns.iter().map(|column| column.0).filter(is_kept).collect::<Vec<_>>()[..] {
        [source, target] => Some(Both::new(source, target)),
        _ => None,
    }
}

fn table_pairs(table: &Headed<Both<usize>>) -> Records<TextPair> {
    let Both { source, target } = table.columns;
    table.records(|number, row| {
        let is_other = |&column: &usize| {
            ![source, target].contains(&column)
                && !table.header.get(column).is_empty()
                && !row.get(column).is_empty()
        };
        let property = |column: usize| (table.header.get(column).to_owned(), row.get(column).to_owned());
        let properties = (0..row.fields.len()).filter(is_other).map(property).collect();
        Ok(TextPair::new(number, table.columns.map(|column| row.get(column))).with_properties(properties))
    })
}
