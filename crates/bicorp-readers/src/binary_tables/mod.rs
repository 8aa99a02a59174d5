//! Workbooks and Parquet files as CSV, so that whatever reads a table reads them too.

#[cfg(feature = "parquet")]
pub(crate) mod parquet;
#[cfg(feature = "workbooks")]
mod workbook;

use std::path::Path;

use bicorp_base::{Error, Result};

use crate::compression::{self, extension};
use crate::options::ReadOptions;

pub(crate) const WORKBOOK_EXTENSIONS: [&str; 4] = ["xlsx", "xlsm", "xls", "ods"];

/// A table's header, then each of its rows as it is read.
pub(crate) type Rows = Box<dyn Iterator<Item = Result<Vec<String>>>>;

/// The table in a file; `None` if its extension names no binary table.
pub(crate) fn read_as_csv(path: &Path, options: &ReadOptions) -> Result<Option<String>> {
    if is_workbook(path) {
        return workbook_as_csv(path, compression::read(path)?, options).map(Some);
    }
    let Some(rows) = parquet_file(path)? else { return Ok(None) };
    rows.map(|row| Ok(csv_line(&row?))).collect::<Result<String>>().map(Some)
}

pub(crate) fn is_workbook(path: &Path) -> bool {
    WORKBOOK_EXTENSIONS.contains(&&*extension(path))
}

fn parquet_file(path: &Path) -> Result<Option<Rows>> {
    if extension(path) != "parquet" {
        return Ok(None);
    }
    path.metadata().map_err(|cause| Error::read(path, cause))?;
    parquet_rows(path, compression::named_by(path).map(|_| compression::read(path)).transpose()?).map(Some)
}

/// The rows of the Parquet file at `path`, or of its `bytes` if they are at hand.
#[cfg(feature = "parquet")]
pub(crate) fn parquet_rows(path: &Path, bytes: Option<Vec<u8>>) -> Result<Rows> {
    use crate::panics::catch_panic;
    let name = path.to_owned();
    let refuse = move |cause| Error::malformed(&name, format!("cannot be read as .parquet: {cause}"));
    let mut rows = catch_panic(|| parquet::rows(path, bytes)).map_err(&refuse)?;
    Ok(Box::new(std::iter::from_fn(move || {
        catch_panic(|| rows.next().transpose()).map_err(&refuse).transpose()
    })))
}

#[cfg(not(feature = "parquet"))]
pub(crate) fn parquet_rows(path: &Path, _: Option<Vec<u8>>) -> Result<Rows> {
    Err(Error::missing_feature(path.display(), "parquet"))
}

#[cfg(feature = "workbooks")]
pub(crate) fn workbook_as_csv(path: &Path, bytes: Vec<u8>, options: &ReadOptions) -> Result<String> {
    crate::panics::catch_panic(|| workbook::as_csv(&bytes, options))
        .map_err(|cause| Error::malformed(path, format!("cannot be read as a workbook: {cause}")))
}

#[cfg(not(feature = "workbooks"))]
pub(crate) fn workbook_as_csv(path: &Path, _: Vec<u8>, _: &ReadOptions) -> Result<String> {
    Err(Error::missing_feature(path.display(), "workbooks"))
}

/// Quotes only what needs it, and a lone empty field, which would be no row.
fn csv_line(fields: &[String]) -> String {
    let quoted = |field: &String| match field.contains([',', '"', '\n', '\r']) {
        true => format!("\"{}\"", field.replace('"', "\"\"")),
        false => field.clone(),
    };
    let line = fields.iter().map(quoted).collect::<Vec<_>>().join(",");
    if line.is_empty() { "\"\"\n".into() } else { line + "\n" }
}
