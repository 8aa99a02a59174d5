//! Workbooks and Parquet files as CSV, so that whatever reads a table reads them too.

use std::error::Error;
use std::io::Cursor;

use calamine::{Data, Reader};
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::Field;

use super::guarded::guarded;
use super::limits::{most_unpacked, unpacks_too_far};
use super::packed::checked_zip;

/// The table in a file with this extension; `None` if that names no binary table.
pub(super) fn as_csv(
    bytes: &mut Vec<u8>,
    extension: &str,
    sheet: Option<&str>,
) -> Option<Result<String, String>> {
    let mut table = Table {
        csv: csv::WriterBuilder::new().flexible(true).from_writer(Vec::new()),
        room: most_unpacked(bytes.len()),
    };
    let read = match extension {
        "xlsx" | "xlsm" | "xls" | "ods" => guarded(|| workbook(bytes, sheet, &mut table)),
        "parquet" => guarded(|| parquet(std::mem::take(bytes), &mut table)),
        _ => return None,
    };
    let text = |()| String::from_utf8_lossy(&table.csv.into_inner().unwrap_or_default()).into_owned();
    Some(read.map(text).map_err(|cause| format!("cannot be read as .{extension}: {cause}")))
}

struct Table {
    csv: csv::Writer<Vec<u8>>,
    /// The bytes that it may still grow by. Both formats can repeat a long text at no cost.
    room: u64,
}

impl Table {
    fn push(&mut self, fields: impl Iterator<Item = String>) -> Result<(), Box<dyn Error>> {
        for field in fields {
            self.room = self.room.checked_sub(field.len() as u64 + 1).ok_or_else(unpacks_too_far)?;
            self.csv.write_field(field)?;
        }
        Ok(self.csv.write_record(None::<&[u8]>)?)
    }
}

fn workbook(bytes: &[u8], wanted: Option<&str>, table: &mut Table) -> Result<(), Box<dyn Error>> {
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
        (None, []) => return Ok(()),
        (None, _) => {
            let names: Vec<&str> = filled.iter().map(|(name, _)| name.as_str()).collect();
            return Err(format!("it has the sheets {}; choose one with --sheet", names.join(", ")).into());
        }
    };
    // Empty rows above the table keep the numbers of those below it, for messages.
    (0..cells.start().map_or(0, |(row, _)| row)).try_for_each(|_| table.push(std::iter::empty()))?;
    cells.rows().try_for_each(|row| table.push(row.iter().map(cell_text)))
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

fn parquet(bytes: Vec<u8>, table: &mut Table) -> Result<(), Box<dyn Error>> {
    let file = SerializedFileReader::new(bytes::Bytes::from(bytes))?;
    let groups = file.metadata().row_groups().iter();
    if groups.map(|group| group.total_byte_size().unsigned_abs()).fold(0, u64::saturating_add) > table.room {
        return Err(unpacks_too_far().into());
    }
    table.push(
        file.metadata().file_metadata().schema().get_fields().iter().map(|field| field.name().into()),
    )?;
    for row in file.get_row_iter(None)? {
        let fields = row?.into_columns().into_iter().map(|(_, field)| match field {
            Field::Str(text) => text,
            Field::Bytes(bytes) => String::from_utf8(bytes.data().to_vec()).unwrap_or_default(),
            Field::Null => String::new(),
            other => other.to_string(),
        });
        table.push(fields)?;
    }
    Ok(())
}
