//! The rows of a Parquet file, under the names of its columns. Only some pages of it are held at a time.

use std::error::Error;
use std::fs::File;
use std::io;
use std::path::Path;

use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::Field;
use parquet::record::reader::RowIter;

use crate::limits::{decompression_allowance, decompression_limit_error};

type Row = Result<Vec<String>, Box<dyn Error>>;

/// The header, then each row, of the file at `path` or of its `bytes`.
pub(super) fn rows(
    path: &Path,
    bytes: Option<Vec<u8>>,
) -> Result<impl Iterator<Item = Row> + use<>, Box<dyn Error>> {
    let (size, file): (usize, Box<dyn FileReader>) = match bytes {
        Some(bytes) => (bytes.len(), Box::new(SerializedFileReader::new(bytes::Bytes::from(bytes))?)),
        None => (path.metadata()?.len() as usize, Box::new(SerializedFileReader::new(File::open(path)?)?)),
    };
    let mut allowance = decompression_allowance(size);
    check_stated_size(&*file, allowance)?;
    let (mut header, mut widths) = (Vec::new(), Vec::new());
    for column in file.metadata().file_metadata().schema().get_fields() {
        // Hugging Face keeps a pair as one column `translation`, with a field for each language.
        let is_pair = column.name() == "translation" && column.is_group() && column.get_fields().len() > 1;
        let parts = if is_pair { column.get_fields() } else { std::slice::from_ref(column) };
        header.extend(parts.iter().map(|part| part.name().to_owned()));
        widths.push(parts.len());
    }
    let rows = RowIter::from_file_into(file).map(move |row| {
        let mut fields = Vec::new();
        for ((_, field), &width) in row?.into_columns().into_iter().zip(&widths) {
            match field {
                Field::Group(parts) if width > 1 => {
                    fields.extend(parts.into_columns().into_iter().map(|part| text(part.1)))
                }
                field => fields.extend(std::iter::repeat_n(text(field), width)),
            }
        }
        // A file can repeat a long text at no cost.
        let size: u64 = fields.iter().map(|field| field.len() as u64 + 1).sum();
        allowance = allowance.checked_sub(size).ok_or_else(decompression_limit_error)?;
        Ok(fields)
    });
    Ok([Ok(header)].into_iter().chain(rows))
}

/// Refuses a file whose own index says that it unpacks past the `allowance`.
pub(crate) fn check_stated_size(file: &dyn FileReader, allowance: u64) -> io::Result<()> {
    let sizes = file.metadata().row_groups().iter().map(|group| group.total_byte_size().unsigned_abs());
    if sizes.fold(0, u64::saturating_add) > allowance { Err(decompression_limit_error()) } else { Ok(()) }
}

fn text(field: Field) -> String {
    match field {
        Field::Str(text) => text,
        Field::Bytes(bytes) => String::from_utf8(bytes.data().to_vec()).unwrap_or_default(),
        Field::Null => String::new(),
        other => other.to_string(),
    }
}
