//! A table whose header says what its columns hold.

use super::delimited::{TableRow, find_header, rows};
use crate::bytes::{Decoded, Records};

/// A table, and what was made of its header: as a rule, where the wanted columns are.
pub(crate) struct Headed<'a, Columns> {
    pub header: TableRow,
    pub columns: Columns,
    file: &'a Decoded,
    separator: &'static str,
    position: usize,
}

impl<'a, Columns> Headed<'a, Columns> {
    /// The table below the first of the top rows in which `columns` finds what it wants.
    pub fn find(file: &'a Decoded, columns: impl Fn(&TableRow) -> Option<Columns>) -> Option<Self> {
        let (separator, position) = find_header(file, |row| columns(row).is_some())?;
        let header = rows(file, separator).nth(position)?;
        Some(Headed { columns: columns(&header)?, header, file, separator, position })
    }

    /// A record from each data row. `record` also gets the row's number, from 1.
    pub fn records<T>(&self, record: impl Fn(usize, &TableRow) -> Result<T, String>) -> Records<T> {
        let checked = |number: usize, row: &TableRow| {
            row.check(self.file)?;
            if row.fields.iter().skip(self.header.fields.len()).any(|field| !field.is_empty()) {
                return Err("more fields than the header has; quote text that holds the separator".into());
            }
            record(number, row)
        };
        let body = (1..).zip(rows(self.file, self.separator).skip(self.position + 1));
        Records::from_lines(body.map(|(number, row)| (row.line, checked(number, &row))))
    }
}
