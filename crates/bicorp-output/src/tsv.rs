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

impl Table<'_> {
    /// Adds a row.
    pub fn row(&mut self, fields: &[&dyn Display]) -> io::Result<()> {
        let fields: Vec<String> = fields.iter().map(|field| on_one_line(&field.to_string())).collect();
        writeln!(self.file, "{}", fields.join("\t"))
    }
}

/// A text with a space for whatever some reader takes for the end of a field or a line.
pub fn on_one_line(text: &str) -> String {
    // Few texts have any such character, and this test of their bytes vectorises.
    let (bytes, next) = (text.as_bytes(), text.as_bytes().get(1..).unwrap_or_default());
    let has_ascii = bytes.iter().fold(false, |has, &byte| has | (byte < 0x20) | (byte == 0x7f));
    let may_have_others = bytes.iter().zip(next).fold(false, |has, (&byte, &next)| {
        has | ((byte == 0xc2) & (next < 0xa0)) | ((byte == 0x80) & (next | 1 == 0xa9))
    });
    if !has_ascii && !may_have_others {
        return text.to_owned();
    }
    text.replace(ends_field, " ")
}

fn ends_field(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}' | '\u{2029}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_character_that_ends_a_field_becomes_a_space_and_no_other() {
        for character in '\0'..='\u{3000}' {
            let expected = if ends_field(character) { ' ' } else { character };
            assert_eq!(on_one_line(&character.to_string()), expected.to_string());
        }
    }
}
