//! A dictionary as a table, with or without a title, a header and weights.

use std::path::Path;

use bicorp_base::{Both, Error, Result};
use bicorp_index::{DICTIONARY_FORMATS, DICTIONARY_STAMP, Entry};
use bicorp_output::unescape_formula;
use bicorp_text::Language;

use super::layout::{Layout, columns_by_header};
use super::parse_status;
use crate::decode::Decoded;
use crate::options::ReadOptions;
use crate::records::Records;
use crate::tables::{HEADER_SEARCH_ROWS, TableRow, rows};

/// In order of trust: a space also separates the words of a phrase, and a comma its senses.
const SEPARATORS: [&str; 5] = ["\t", " @ ", ";", ",", " "];

/// Rows that are looked at to choose the separator.
const SAMPLE_ROWS: usize = 500;

/// Room is made for this many rows at most before they are read, since lines may be blank.
const MAX_RESERVED_ROWS: usize = 1 << 20;

/// The pairs, and the languages if a header names them.
pub(crate) fn read(
    file: &Decoded,
    path: &Path,
    options: &ReadOptions,
) -> Result<(Records<Entry>, Option<Both<Language>>)> {
    let stamped = file.text.lines().next().and_then(|line| line.strip_prefix(DICTIONARY_STAMP));
    if let Some(format) = stamped
        .map(|rest| rest.trim_end_matches(['\t', ' ', ',', ';']))
        .filter(|format| !DICTIONARY_FORMATS.contains(format))
    {
        return Err(Error::malformed(path, format!("is in format {format}; read it with a newer bicorp")));
    }
    let Some(separator) = separator(file) else { return Ok((Records::new(), None)) };
    let rows = || rows(file, separator).filter(|row| !is_comment(row));
    // Past its first two fields, a space-separated row holds the rest of a phrase and no more columns.
    let narrowed = |mut row: TableRow| {
        row.fields.truncate(if separator == " " { 2 } else { usize::MAX });
        row
    };
    let sample: Vec<TableRow> = rows().take(SAMPLE_ROWS).map(narrowed).collect();
    let layout = Layout::of(&sample, options).map_err(|problem| Error::malformed(path, problem))?;
    let (mut entries, mut weights) = (Records::new(), WeightCells::default());
    entries.read.reserve(memchr::memchr_iter(b'\n', file.text.as_bytes()).count().min(MAX_RESERVED_ROWS) + 1);
    for row in rows().skip(layout.heading_rows) {
        let line = row.line;
        layout.weight.into_iter().for_each(|column| weights.add(row.get(column), line));
        entries.push(entry(file, row, separator, &layout), || format!("line {line}"));
    }
    weights.warning(layout.is_weight_named).into_iter().for_each(|doubt| options.warn(path, doubt));
    Ok((entries, layout.languages))
}

fn parse_weight(cell: &str) -> Option<f32> {
    if cell.contains(',') { cell.replace(',', ".").parse().ok() } else { cell.parse().ok() }
}

/// The filled cells of the column that may hold weights.
#[derive(Default)]
struct WeightCells {
    numbers: usize,
    others: usize,
    /// The first that is no number, and its line.
    first_other: Option<(String, usize)>,
}

impl WeightCells {
    fn add(&mut self, cell: &str, line: usize) {
        match cell {
            "" => {}
            _ if parse_weight(cell).is_some() => self.numbers += 1,
            _ => {
                self.others += 1;
                self.first_other.get_or_insert_with(|| (cell.to_owned(), line));
            }
        }
    }

    /// Tells of weights that are no numbers. A column that is not named holds weights if half of it is numbers.
    fn warning(self, is_named: bool) -> Option<String> {
        let ((cell, line), count) = (self.first_other?, self.others);
        (is_named || count <= self.numbers).then(|| {
            format!(
                "weights that are not numbers count as 1, as `{cell}` on line {line} does ({count} in all)"
            )
        })
    }
}

/// The first separator that splits at least half of the top rows, unless a header shows commas to be it:
/// semicolons may separate the senses in every row of CSV.
fn separator(file: &Decoded) -> Option<&'static str> {
    let sample = |separator| rows(file, separator).take(SAMPLE_ROWS).filter(|row| !is_comment(row));
    let splits_rows = |separator| {
        let (split, whole): (Vec<_>, Vec<_>) = sample(separator).partition(|row| row.filled() > 1);
        !split.is_empty() && split.len() >= whole.len()
    };
    let has_header = |separator| {
        sample(separator).take(HEADER_SEARCH_ROWS).any(|row| columns_by_header(&row, true, None).is_some())
    };
    match SEPARATORS.into_iter().find(|separator| splits_rows(separator))? {
        ";" if !has_header(";") && has_header(",") && splits_rows(",") => Some(","),
        first => Some(first),
    }
}

fn is_comment(row: &TableRow) -> bool {
    row.get(0) == "#" || row.get(0).starts_with("# ")
}

fn entry(
    file: &Decoded,
    mut row: TableRow,
    separator: &str,
    layout: &Layout,
) -> std::result::Result<Entry, String> {
    row.check(file)?;
    if row.get(layout.words.source).is_empty() || row.get(layout.words.target).is_empty() {
        return Err("expected a word and its translation".into());
    }
    let weight = layout.weight.and_then(|column| parse_weight(row.get(column)));
    if separator == " " && row.fields.len() > 2 + usize::from(weight.is_some()) {
        return Err("cannot tell where the translation begins; part the two with a tab".into());
    }
    if weight.is_some_and(|weight| !weight.is_finite() || weight <= 0.0) {
        return Err("the weight must be a number above 0".into());
    }
    let status = layout.status.map(|column| parse_status(row.get(column?)));
    let are_two = layout.words.source != layout.words.target;
    let words = layout.words.map(|column| match unescape_formula(row.get(column)) {
        // Most fields need no copy.
        same if are_two && same.len() == row.get(column).len() => std::mem::take(&mut row.fields[column]),
        unescaped => unescaped.to_owned(),
    });
    Ok(Entry::weighted(words, weight.unwrap_or(1.0)).with_status(status))
}
