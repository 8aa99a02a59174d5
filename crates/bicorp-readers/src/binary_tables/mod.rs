//! Workbooks and Parquet files as CSV, so that whatever reads a table reads them too.

#[cfg(feature = "parquet")]
mod parquet;
#[cfg(feature = "workbooks")]
mod workbook;

use std::path::Path;

use bicorp_base::{Error, Result};

use crate::compression::{self, extension};
use crate::limits::{decompression_allowance, decompression_limit_error};
use crate::options::ReadOptions;
use crate::panics::catch_panic;

type Outcome = std::result::Result<(), Box<dyn std::error::Error>>;

/// Adds the rows of a file to the buffer.
type Converter = fn(Vec<u8>, &ReadOptions, &mut CsvBuffer) -> Outcome;

/// The table in a file; `None` if its extension names no binary table.
pub(crate) fn read_as_csv(path: &Path, options: &ReadOptions) -> Result<Option<String>> {
    let Some(convert) = converter(path)? else { return Ok(None) };
    let bytes = compression::read(path)?;
    let mut table = CsvBuffer {
        csv: csv::WriterBuilder::new().flexible(true).from_writer(Vec::new()),
        allowance: decompression_allowance(bytes.len()),
    };
    catch_panic(|| convert(bytes, options, &mut table)).map_err(|cause| {
        Error::malformed(path, format!("cannot be read as .{}: {cause}", extension(path)))
    })?;
    Ok(Some(String::from_utf8_lossy(&table.csv.into_inner().unwrap_or_default()).into_owned()))
}

pub(crate) fn is_binary_table(path: &Path) -> bool {
    !matches!(converter(path), Ok(None))
}

fn converter(path: &Path) -> Result<Option<Converter>> {
    match &*extension(path) {
        #[cfg(feature = "workbooks")]
        "xlsx" | "xlsm" | "xls" | "ods" => Ok(Some(workbook::convert)),
        #[cfg(not(feature = "workbooks"))]
        "xlsx" | "xlsm" | "xls" | "ods" => Err(Error::missing_feature(path.display(), "workbooks")),
        #[cfg(feature = "parquet")]
        "parquet" => Ok(Some(parquet::convert)),
        #[cfg(not(feature = "parquet"))]
        "parquet" => Err(Error::missing_feature(path.display(), "parquet")),
        _ => Ok(None),
    }
}

struct CsvBuffer {
    csv: csv::Writer<Vec<u8>>,
    /// The bytes that it may still grow by. Both formats can repeat a long text at no cost.
    allowance: u64,
}

impl CsvBuffer {
    #[cfg_attr(not(any(feature = "parquet", feature = "workbooks")), allow(dead_code))]
    fn push(&mut self, fields: impl Iterator<Item = String>) -> Outcome {
        for field in fields {
            self.allowance =
                self.allowance.checked_sub(field.len() as u64 + 1).ok_or_else(decompression_limit_error)?;
            self.csv.write_field(field)?;
        }
        Ok(self.csv.write_record(None::<&[u8]>)?)
    }
}
