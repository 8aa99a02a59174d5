//! One table as TSV, and for spreadsheets as CSV and xlsx. Text never becomes a formula.

use std::fmt::{self, Display};
use std::io::{self, Write};

use bicorp_base::{Error, Result};
use rust_xlsxwriter::{DocProperties, ExcelDateTime, Format, FormatAlign, Workbook, XlsxError};

use crate::folder::Output;
use crate::tsv::on_one_line;

/// What a spreadsheet takes for the start of a formula.
const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];
/// Excel's limits on the rows of a sheet and on the UTF-16 units of a cell.
const MAX_ROWS: usize = 1_048_575;
const MAX_CELL_UNITS: usize = 32_767;
const MAX_COLUMN_PIXELS: u32 = 500;
/// The usual level of 6 takes several times as long, and `add` writes every workbook again.
const COMPRESSION_LEVEL: u8 = 1;

#[derive(Clone, Debug)]
pub enum Cell {
    Text(String),
    /// Running text, which a sheet wraps.
    Passage(String),
    Count(usize),
    Score(f32),
    /// A number that keeps all its digits.
    Exact(f32),
    Empty,
}

impl From<&str> for Cell {
    fn from(text: &str) -> Cell {
        Cell::Text(text.to_owned())
    }
}

impl From<bool> for Cell {
    fn from(is_so: bool) -> Cell {
        Cell::Count(is_so.into())
    }
}

impl Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Cell::Text(text) | Cell::Passage(text) => formatter.write_str(&on_one_line(text)),
            Cell::Count(count) => count.fmt(formatter),
            Cell::Score(score) => write!(formatter, "{score:.4}"),
            Cell::Exact(number) => number.fmt(formatter),
            Cell::Empty => Ok(()),
        }
    }
}

/// A table whose cells keep their types.
pub struct Sheet<'a> {
    pub header: &'a [&'a str],
    pub rows: Vec<Vec<Cell>>,
}

impl Sheet<'_> {
    pub fn save_tsv(&self, output: &Output, name: &str) -> Result<()> {
        if output.takes_only_tables() {
            output.hold_table(name, self);
            return Ok(());
        }
        output.table(name, self.header, |table| {
            self.rows
                .iter()
                .try_for_each(|row| table.row(&row.iter().map(|cell| cell as _).collect::<Vec<_>>()))
        })
    }

    pub fn save_csv(&self, output: &Output, name: &str) -> Result<()> {
        output.file(name, |file| {
            write_csv_header(file, self.header)?;
            self.rows.iter().try_for_each(|row| {
                write_csv_row(file, row, &row.iter().map(Cell::to_string).collect::<Vec<_>>())
            })
        })
    }

    pub fn save_xlsx(&self, output: &Output, name: &str) -> Result<()> {
        if self.rows.len() > MAX_ROWS && !output.takes_only_tables() {
            let what = format!("{name}, with {} rows,", self.rows.len());
            return Err(Error::too_large(what, MAX_ROWS, "use the TSV file, or ask for fewer"));
        }
        output.file(name, |file| file.write_all(&self.xlsx().map_err(io::Error::other)?))
    }

    fn xlsx(&self) -> std::result::Result<Vec<u8>, XlsxError> {
        let mut workbook = Workbook::new();
        // A fixed date, so that the same table gives the same bytes.
        workbook.set_properties(
            &DocProperties::new().set_creation_datetime(&ExcelDateTime::from_ymd(2000, 1, 1)?),
        );
        let sheet = workbook.add_worksheet();
        sheet.write_row_with_format(0, 0, self.header.iter().copied(), &Format::new().set_bold())?;
        let decimals = Format::new().set_num_format("0.0000");
        let wrapped = Format::new().set_text_wrap().set_align(FormatAlign::Top);
        for (row, cells) in (1..).zip(&self.rows) {
            for (column, cell) in (0..).zip(cells) {
                match cell {
                    Cell::Text(text) => sheet.write_string(row, column, fitted(on_one_line(text))),
                    Cell::Passage(text) => {
                        sheet.write_string_with_format(row, column, fitted(on_one_line(text)), &wrapped)
                    }
                    Cell::Count(count) => sheet.write_number(row, column, *count as f64),
                    Cell::Score(score) => sheet.write_number_with_format(row, column, *score, &decimals),
                    Cell::Exact(number) => sheet.write_number(row, column, *number),
                    Cell::Empty => continue,
                }?;
            }
        }
        sheet.set_freeze_panes(1, 0)?.autofilter(
            0,
            0,
            self.rows.len() as u32,
            self.header.len() as u16 - 1,
        )?;
        sheet.set_autofit_max_width(MAX_COLUMN_PIXELS).autofit();
        workbook.set_zip_compression_level(COMPRESSION_LEVEL).save_to_buffer()
    }
}

/// A text that fits in a cell, with an ellipsis if it had to be cut.
fn fitted(mut text: String) -> String {
    if text.len() > MAX_CELL_UNITS && text.encode_utf16().count() > MAX_CELL_UNITS {
        let mut units = 0;
        text.retain(|character| {
            units += character.len_utf16();
            units < MAX_CELL_UNITS
        });
        text.push('…');
    }
    text
}

pub(crate) fn write_csv_header(file: &mut dyn Write, header: &[&str]) -> io::Result<()> {
    // Without a byte-order mark Excel does not read UTF-8.
    write!(
        file,
        "\u{feff}{}\r\n",
        header.iter().map(|name| quoted(name.to_string())).collect::<Vec<_>>().join(",")
    )
}

/// Writes `cells`, which show as `fields`.
pub(crate) fn write_csv_row(file: &mut dyn Write, cells: &[Cell], fields: &[String]) -> io::Result<()> {
    let guarded = |(cell, field): (&Cell, &String)| {
        let is_text = matches!(cell, Cell::Text(_) | Cell::Passage(_));
        quoted(if is_text { escape_formula(field.clone()) } else { field.clone() })
    };
    write!(file, "{}\r\n", cells.iter().zip(fields).map(guarded).collect::<Vec<_>>().join(","))
}

/// A field of one line, as RFC 4180 has it. Where a spreadsheet parts fields by semicolons, those need quotes too.
fn quoted(field: String) -> String {
    let needs_quotes = field.bytes().fold(false, |needs, byte| needs | matches!(byte, b',' | b';' | b'"'));
    if needs_quotes { format!("\"{}\"", field.replace('"', "\"\"")) } else { field }
}

/// An apostrophe keeps text from being a formula.
pub fn escape_formula(text: String) -> String {
    if text.trim_start().starts_with(FORMULA_STARTS) { format!("'{text}") } else { text }
}

/// A field without that apostrophe.
pub fn unescape_formula(field: &str) -> &str {
    field.strip_prefix('\'').filter(|rest| rest.trim_start().starts_with(FORMULA_STARTS)).unwrap_or(field)
}
