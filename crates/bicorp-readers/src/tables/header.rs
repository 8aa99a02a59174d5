//! A table whose header says what its columns hold.

use super::delimited::{TableRow, rows};
use crate::decode::Decoded;
use crate::records::Records;

/// Rows at the top of a table that may be a title or a header.
pub(crate) const HEADER_SEARCH_ROWS: usize = 10;

/// A table with a header. `Columns` is what was found in the header: as a rule, the wanted columns' numbers.
pub(crate) struct HeaderTable<'a, Columns> {
    pub header: TableRow,
    pub columns: Columns,
    file: &'a Decoded,
    separator: &'static str,
    position: usize,
}

impl<'a, Columns> HeaderTable<'a, Columns> {
    /// The table below the first of the top rows in which `columns` finds what it wants.
    pub fn find(file: &'a Decoded, columns: impl Fn(&TableRow) -> Option<Columns>) -> Option<Self> {
        let (separator, position) = find_header(file, |row| columns(row).is_some())?;
        let header = rows(file, separator).nth(position)?;
        Some(HeaderTable { columns: columns(&header)?, header, file, separator, position })
    }

    /// A record from each data row. `record` also gets the row's number, from 1.
    pub fn records<T>(&self, record: impl Fn(usize, &TableRow) -> Result<T, String>) -> Records<T> {
        let checked = |number: usize, row: &TableRow| {
            row.check(self.file)?;
            row.check_width(&self.header)?;
            record(number, row)
        };
        let body = (1..).zip(rows(self.file, self.separator).skip(self.position + 1));
        Records::from_lines(body.map(|(number, row)| (row.line, checked(number, &row))))
    }
}

/// The separator and position of the header: the first of the top rows that `is_header` accepts.
pub(crate) fn find_header(
    file: &Decoded,
    is_header: impl Fn(&TableRow) -> bool,
) -> Option<(&'static str, usize)> {
    let position = |separator| {
        Some((separator, rows(file, separator).take(HEADER_SEARCH_ROWS).position(|row| is_header(&row))?))
    };
    ["\t", ",", ";"].into_iter().filter_map(position).min_by_key(|&(_, position)| position)
}
