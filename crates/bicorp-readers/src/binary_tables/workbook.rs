//! One sheet of an Excel or OpenDocument workbook.

use std::error::Error;
use std::io::Cursor;

use calamine::{Data, Reader};

use super::csv_line;
use crate::compression::checked_zip;
use crate::limits::{decompression_allowance, decompression_limit_error};
use crate::options::ReadOptions;

pub(super) fn as_csv(bytes: &[u8], options: &ReadOptions) -> Result<String, Box<dyn Error>> {
    let wanted = options.sheet.as_deref();
    if bytes.starts_with(b"PK") {
        checked_zip(bytes)?;
    }
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes))?;
    let mut filled = Vec::new();
    for name in workbook.sheet_names() {
        let cells = workbook.worksheet_range(&name)?;
        if !cells.is_empty() {
            filled.push((name, cells));
        }
    }
    let named = filled
        .iter()
        .find(|(name, _)| wanted.is_some_and(|wanted| wanted.to_lowercase() == name.to_lowercase()));
    let cells = match (named, &filled[..]) {
        (Some((_, cells)), _) | (None, [(_, cells)]) => cells,
        (None, []) => return Ok(String::new()),
        (None, _) => {
            let names: Vec<&str> = filled.iter().map(|(name, _)| name.as_str()).collect();
            return Err(format!("it has the sheets {}; choose one with --sheet", names.join(", ")).into());
        }
    };
    // Empty rows above the table keep the numbers of those below it, for messages.
    let mut table = csv_line(&[]).repeat(cells.start().map_or(0, |(row, _)| row as usize));
    for row in cells.rows() {
        table.push_str(&csv_line(&row.iter().map(cell_text).collect::<Vec<_>>()));
        // A workbook can repeat a long text at no cost.
        if table.len() as u64 > decompression_allowance(bytes.len()) {
            return Err(decompression_limit_error().into());
        }
    }
    Ok(table)
}

fn cell_text(cell: &Data) -> String {
    match cell {
        Data::DateTime(moment) if moment.is_datetime() => {
            let (year, month, day, ..) = moment.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        Data::Error(_) => String::new(),
        other => other.to_string(),
    }
}
