//! Rows, headers and columns, for every table that bicorp reads.

mod delimited;
mod glossary_columns;
mod headed;

pub(crate) use delimited::{HEAD_ROWS, TableRow, find_header, rows};
pub(crate) use glossary_columns::{Layout, headed};
pub(crate) use headed::Headed;
