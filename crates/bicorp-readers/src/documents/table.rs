//! A corpus as a table: with a header that has a `text` column, or as headerless `id TAB text`.

use bicorp_index::Document;

use super::fields::document_from_fields;
use crate::decode::Decoded;
use crate::options::Columns;
use crate::records::Records;
use crate::tables::{HEADER_SEARCH_ROWS, TableRow, find_header, rows};

/// Rows that are looked at to tell a table from running text.
const SAMPLE_ROWS: usize = 200;
/// Of those, the rows that must begin with an id. Running text may hold a tab here and there.
const MIN_ID_PERCENT: usize = 80;

/// `None` if the file is no such table. One that is not `named_as_table` must look more like one.
pub(super) fn read(file: &Decoded, named_as_table: bool, columns: &Columns) -> Option<Records<Document>> {
    let is_header = |row: &TableRow| {
        let is_usual = row.column(&["text"]).is_some();
        columns.text.as_ref().is_some_and(|name| row.column(&[name]).is_some())
            || is_usual && (named_as_table || row.column(&["id", "label", "title"]).is_some())
    };
    // A lone `text` heading is a header under any separator, so wider ones are tried first.
    let header =
        find_header(file, |row| is_header(row) && row.filled() > 1).or_else(|| find_header(file, is_header));
    match header {
        Some((separator, position)) => with_header(file, separator, position, columns),
        None => headerless(file, named_as_table),
    }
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
        if row.fields.iter().skip(header.fields.len()).any(|field| !field.is_empty()) {
            return Err("more fields than the header has; quote text that holds the separator".into());
        }
        document_from_fields(number, header.fields.iter().cloned().zip(row.fields).collect(), columns)
    };
    Some(Records::from_lines((1..).zip(rows).map(|(number, row)| (row.line, document(number, row)))))
}

fn headerless(file: &Decoded, named_as_table: bool) -> Option<Records<Document>> {
    let has_id = |row: &TableRow| !row.get(0).is_empty() && row.fields.len() > 1;
    let titles =
        rows(file, "\t").take(HEADER_SEARCH_ROWS).position(|row| has_id(&row) && row.filled() > 1)?;
    let sample: Vec<TableRow> = rows(file, "\t").skip(titles).take(SAMPLE_ROWS).collect();
    let fitting = sample.iter().filter(|row| has_id(row) && !row.get(0).contains(' ')).count();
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
