//! A corpus as a table: with a header that has a `text` column, or as headerless `id TAB text`.

use bicorp_index::Document;

use super::fields::document_from_fields;
use super::input::{Failure, Input, Outcome};
use crate::binary_tables::Rows;
use crate::decode::Decoded;
use crate::options::Columns;
use crate::records::Records;
use crate::tables::{HEADER_SEARCH_ROWS, TableRow, rows};

/// Rows that are looked at to tell a table from running text.
const SAMPLE_ROWS: usize = 200;
/// Of those, the rows that must begin with an id. Running text may hold a tab here and there.
const MIN_ID_PERCENT: usize = 80;

pub(super) const EXTENSIONS: [&str; 3] = ["tsv", "tab", "csv"];

pub(super) const NO_TEXT_COLUMN: &str =
    "found no text column; head one `text`, name it with --text-column, or give rows of `id TAB text`";

/// `None` if the file is no such table. One that is not `named_as_table` must look more like one.
pub(super) fn read(
    file: &Decoded,
    extension: &str,
    named_as_table: bool,
    columns: &Columns,
) -> Option<Records<Document>> {
    match header(file, extension, named_as_table, columns) {
        Some((separator, position)) => with_header(file, separator, position, columns),
        None => headerless(file, named_as_table),
    }
}

/// What parts a table's columns and the number of the line that heads them, if one does.
pub(super) fn separator_and_header_line(
    file: &Decoded,
    extension: &str,
    columns: &Columns,
) -> Option<(&'static str, usize)> {
    let (separator, position) = header(file, extension, EXTENSIONS.contains(&extension), columns)?;
    Some((separator, rows(file, separator).nth(position)?.line))
}

/// The separator, and the header's position among the rows.
fn header(
    file: &Decoded,
    extension: &str,
    named_as_table: bool,
    columns: &Columns,
) -> Option<(&'static str, usize)> {
    let is_header = |row: &TableRow| {
        let is_usual = row.column(&["text"]).is_some();
        columns.text.as_ref().is_some_and(|name| row.column(&[name]).is_some())
            || is_usual && (named_as_table || row.column(&["id", "label", "title"]).is_some())
    };
    let mut candidates = Vec::new();
    for separator in ["\t", ",", ";"] {
        let top = rows(file, separator).take(HEADER_SEARCH_ROWS).enumerate();
        for (position, row) in top.filter(|(_, row)| is_header(row)) {
            let is_doubtful =
                separator != "\t" && !heads_columns(&row, rows(file, separator).skip(position + 1));
            if !is_doubtful || file.is_converted || extension == "csv" {
                // A lone `text` heading is a header under any separator, so wider ones come first.
                let rank = (row.filled() == 1, is_doubtful, position);
                candidates.push((rank, separator, position));
            }
        }
    }
    candidates
        .into_iter()
        .min_by_key(|&(rank, ..)| rank)
        .map(|(_, separator, position)| (separator, position))
}

/// Whether a row is a header, and no sentence that has `text` between commas: it does not end as a sentence does,
/// and most rows below it are as wide.
fn heads_columns(row: &TableRow, below: impl Iterator<Item = TableRow>) -> bool {
    let (fitting, others): (Vec<_>, Vec<_>) =
        below.take(SAMPLE_ROWS).partition(|other| other.fields.len() == row.fields.len());
    let last = row.get(row.fields.len() - 1);
    fitting.len() > others.len()
        && !(last.contains(' ') && last.ends_with(['.', '!', '?', ':']))
        && !row.fields.iter().any(|field| field.contains('\t'))
}

/// The documents of a table whose first row is its header for certain.
pub(super) fn from_rows(mut rows: Rows, input: &Input, columns: &Columns) -> Outcome<Records<Document>> {
    let header =
        TableRow { line: 0, fields: rows.next().transpose().map_err(Failure::Run)?.unwrap_or_default() };
    header
        .column(&[columns.text.as_deref().unwrap_or("text"), "text"])
        .ok_or_else(|| input.refuse(NO_TEXT_COLUMN))?;
    let mut records = Records::new();
    for row in rows {
        let row = row.map_err(Failure::Run)?;
        if row.iter().any(|field| !field.trim().is_empty()) {
            let number = records.read.len() + records.skipped.len() + 1;
            let fields = header.fields.iter().cloned().zip(row.iter().map(|field| field.trim().to_owned()));
            records.push(document_from_fields(number, fields.collect(), columns), || format!("row {number}"));
        }
    }
    Ok(records)
}

fn with_header(
    file: &Decoded,
    separator: &str,
    position: usize,
    columns: &Columns,
) -> Option<Records<Document>> {
    let mut rows = rows(file, separator).skip(position);
    let header = rows.next()?;
    let document = |number: usize, row: TableRow| {
        row.check(file)?;
        row.check_width(&header)?;
        document_from_fields(number, header.fields.iter().cloned().zip(row.fields).collect(), columns)
    };
    Some(Records::from_lines((1..).zip(rows).map(|(number, row)| (row.line, document(number, row)))))
}

fn headerless(file: &Decoded, named_as_table: bool) -> Option<Records<Document>> {
    let has_id = |row: &TableRow| !row.get(0).is_empty() && row.fields.len() > 1;
    let titles =
        rows(file, "\t").take(HEADER_SEARCH_ROWS).position(|row| has_id(&row) && row.filled() > 1)?;
    let sample: Vec<TableRow> = rows(file, "\t").skip(titles).take(SAMPLE_ROWS).collect();
    // A word processor saves a list as `1.`, `(a)` or a bullet, a tab and the item.
    let is_id = |field: &str| !field.contains(' ') && field.ends_with(char::is_alphanumeric);
    let fitting = sample.iter().filter(|row| has_id(row) && is_id(row.get(0))).count();
    // In a wider table, nothing says which column is the text.
    let wider = sample.iter().filter(|row| row.filled() > 2).count();
    if wider * 2 > sample.len()
        || !named_as_table && (100 * fitting < MIN_ID_PERCENT * sample.len() || fitting <= titles)
    {
        return None;
    }
    let document = |row: TableRow| {
        row.check(file)?;
        if !has_id(&row) {
            return Err("expected an id, a tab and the text".into());
        }
        Ok(Document::new(row.get(0), row.fields[1..].join("\t").trim()))
    };
    Some(Records::from_lines(rows(file, "\t").skip(titles).map(|row| (row.line, document(row)))))
}
