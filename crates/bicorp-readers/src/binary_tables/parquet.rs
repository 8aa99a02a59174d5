//! The rows of a Parquet file, under the names of its columns.

use std::error::Error;

use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::Field;

use super::CsvBuffer;
use crate::limits::decompression_limit_error;
use crate::options::ReadOptions;

pub(super) fn convert(bytes: Vec<u8>, _: &ReadOptions, table: &mut CsvBuffer) -> Result<(), Box<dyn Error>> {
    let file = SerializedFileReader::new(bytes::Bytes::from(bytes))?;
    let groups = file.metadata().row_groups().iter();
    if groups.map(|group| group.total_byte_size().unsigned_abs()).fold(0, u64::saturating_add)
        > table.allowance
    {
        return Err(decompression_limit_error().into());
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
