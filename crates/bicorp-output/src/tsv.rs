//! Tab-separated tables.

use std::fmt::Display;
use std::io::{self, Write};

use bicorp_base::Result;
use bicorp_math::Matrix;

use crate::folder::Output;

impl Output {
    /// Writes a TSV table. `write` adds its rows.
    #[doc(hidden)]
    pub fn table(
        &self,
        name: &str,
        header: &[&str],
        write: impl FnOnce(&mut Table) -> io::Result<()>,
    ) -> Result<()> {
        self.file(name, |file| {
            writeln!(file, "{}", header.join("\t"))?;
            write(&mut Table { file })
        })
    }

    /// Writes a matrix with no header, each value with all its digits.
    #[doc(hidden)]
    pub fn matrix(&self, name: &str, matrix: &Matrix) -> Result<()> {
        self.file(name, |file| {
            let line = |row: &[f32]| row.iter().map(f32::to_string).collect::<Vec<_>>().join("\t");
            matrix.rows().try_for_each(|row| writeln!(file, "{}", line(row)))
        })
    }
}

/// The body of a TSV file, which has no quoting.
pub struct Table<'a> {
    file: &'a mut dyn Write,
}

impl<'a> Table<'a> {
    /// Continues a table in an open file.
    pub fn new(file: &'a mut dyn Write) -> Table<'a> {
        Table { file }
    }

    /// Adds a row.
    pub fn row(&mut self, fields: &[&dyn Display]) -> io::Result<()> {
        let fields: Vec<String> = fields.iter().map(|field| on_one_line(&field.to_string())).collect();
        writeln!(self.file, "{}", fields.join("\t"))
    }
}

/// A text with a space for whatever some reader takes for the end of a field or a line.
pub fn on_one_line(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ")
}
