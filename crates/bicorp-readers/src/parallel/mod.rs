//! Parallel text. This file chooses the reader, and reads tables and `source ||| target` lines itself.

mod moses;
mod stream;
mod tmx;

use std::path::Path;

use bicorp_base::{Both, Error, Result};
use bicorp_index::{Bitext, TextPair};
use bicorp_text::Language;

use crate::compression::extension;
use crate::decode::Decoded;
use crate::options::ReadOptions;
use crate::records::Records;
use crate::tables::{HEADER_SEARCH_ROWS, HeaderTable, TableRow, language_columns};
use crate::xml;
pub use stream::ParallelStream;

const DELIMITER: &str = "|||";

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
    if xml::detect(&file) || extension(path) == "tmx" {
        return tmx::read(&file, path, languages);
    }
    let (records, stated, _) = read_rows(&file, path, languages)?;
    Ok((records, stated))
}

/// Pairs, the languages that a header states, and the header's line from 1; 0 if there is none.
type Rows = (Records<TextPair>, Option<Both<Language>>, usize);

fn read_rows(file: &Decoded, path: &Path, languages: Option<&Both<Language>>) -> Result<Rows> {
    if let Some(table) = HeaderTable::find(file, named_columns) {
        return Ok((table_pairs(&table), None, table.header.line));
    }
    if file.lines().take(HEADER_SEARCH_ROWS).any(|(_, line)| line.contains(DELIMITER)) {
        let pair =
            |(row, line): (usize, &str)| (row, file.check(line).and_then(|()| delimited_pair(row, line)));
        return Ok((Records::from_lines(file.lines().map(pair)), None, 0));
    }
    let table = HeaderTable::find(file, |row| language_columns(row, languages)).ok_or_else(|| {
        Error::malformed(
            path,
            "not parallel text; give TMX, `source ||| target` lines, a table with the columns \
             `source_text` and `target_text`, or one file for each language",
        )
    })?;
    let stated = table.columns.map(|column| Language::from_heading(table.header.get(column)).ok_or(()));
    Ok((table_pairs(&table), stated.transpose().ok(), table.header.line))
}

fn delimited_pair(row: usize, line: &str) -> std::result::Result<TextPair, String> {
    match line.split(DELIMITER).collect::<Vec<_>>()[..] {
        [source, target] => Ok(TextPair::new(row, Both::new(source.trim(), target.trim()))),
        _ => Err(format!("expected a text, one `{DELIMITER}` and its translation")),
    }
}

fn named_columns(header: &TableRow) -> Option<Both<usize>> {
    let source = header.column(&["source_text", "source text", "source-text", "source"])?;
    Some(Both::new(source, header.column(&["target_text", "target text", "target-text", "target"])?))
}

fn table_pairs(table: &HeaderTable<Both<usize>>) -> Records<TextPair> {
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
