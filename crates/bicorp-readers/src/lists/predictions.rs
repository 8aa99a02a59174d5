//! A table of topics or labels, read back to be scored.

use std::collections::BTreeMap;
use std::path::Path;

use bicorp_base::{Both, Error, Result, Side};

use crate::decode::Decoded;
use crate::options::ReadOptions;
use crate::records::Records;
use crate::tables::{TableRow, find_header, rows};

/// A topic or a label for each document id, as a result file gives them.
pub type Predictions = Both<BTreeMap<String, String>>;

/// Reads the `side`, the `id` and one more column of a result table. Rows whose `given` is 1 are left
/// out, since they were not predicted.
///
/// # Errors
/// If it cannot be opened, lacks one of the columns, or has an unreadable row.
pub fn read_predictions(path: impl AsRef<Path>, column: &str, options: &ReadOptions) -> Result<Predictions> {
    let path = path.as_ref();
    let file = Decoded::read(path, options)?;
    let columns =
        |row: &TableRow| Some([row.column(&["side"])?, row.column(&["id"])?, row.column(&[column])?]);
    let no_header =
        || Error::malformed(path, format!("needs a header with the columns `side`, `id` and `{column}`"));
    let (separator, position) = find_header(&file, |row| columns(row).is_some()).ok_or_else(no_header)?;
    let mut rows = rows(&file, separator).skip(position);
    let header = rows.next().ok_or_else(no_header)?;
    let ([side, id, value], given) = (columns(&header).ok_or_else(no_header)?, header.column(&["given"]));
    let prediction = |row: &TableRow| {
        row.check(&file)?;
        let side: Side = row.get(side).parse().map_err(|_| "the side must be `source` or `target`")?;
        Ok((side, row.get(id).to_owned(), row.get(value).to_owned()))
    };
    let predicted = rows.filter(|row| given.is_none_or(|given| row.get(given) != "1"));
    // A score over fewer rows than the file has would mislead.
    let records = Records::from_lines(predicted.map(|row| (row.line, prediction(&row)))).accept_all(path)?;
    let mut predictions = Predictions::default();
    for (side, id, value) in records {
        predictions[side].insert(id, value);
    }
    Ok(predictions)
}
