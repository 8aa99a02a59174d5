//! What every table shares: `delimited` splits rows into fields, `header` finds the header and reads the
//! records below it, and `language_columns` finds the columns that languages head.

mod delimited;
mod header;
mod language_columns;

pub(crate) use delimited::{TableRow, has_csv_quoting, rows, unquote};
pub(crate) use header::{HEADER_SEARCH_ROWS, HeaderTable, find_header};
pub(crate) use language_columns::{language_columns, may_number_rows};
