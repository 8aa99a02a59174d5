//! A result table, read back.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use bicorp_base::{Error, Result};
use serde::de::DeserializeOwned;

/// A file's text, if there is such a file.
pub(super) fn text_of(path: &Path) -> Result<Option<String>> {
    path.is_file()
        .then(|| std::fs::read_to_string(path).map_err(|cause| Error::read(path, cause)))
        .transpose()
}

/// A value that was read from a file, or else that file's refusal.
pub(super) fn from_file<T>(path: &Path, value: serde_json::Result<T>) -> Result<T> {
    value.map_err(|cause| {
        Error::malformed(
            path,
            format!("this is not as bicorp wrote it ({cause}); move it away, or run again"),
        )
    })
}

/// A TSV file with a header.
pub(super) struct Table {
    path: PathBuf,
    text: String,
}

pub(super) struct Line<'a> {
    header: &'a str,
    cells: Vec<&'a str>,
}

impl Table {
    /// Nothing if there is no such file.
    pub fn read(path: PathBuf, needed: &[&str]) -> Result<Option<Table>> {
        let Some(text) = text_of(&path)? else { return Ok(None) };
        let header = text.trim_start_matches('\u{feff}').lines().next().unwrap_or_default();
        match needed.iter().find(|&&name| header.split('\t').all(|column| column != name)) {
            Some(name) => Err(Error::malformed(
                path,
                format!("this lacks the column `{name}`; move it away, or run again"),
            )),
            None => Ok(Some(Table { path, text })),
        }
    }

    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        let mut lines = self.text.trim_start_matches('\u{feff}').lines().filter(|line| !line.is_empty());
        let header = lines.next().unwrap_or_default();
        lines.map(move |line| Line { header, cells: line.split('\t').collect() })
    }

    /// A result, from fields that were taken from this table.
    pub fn built<T: DeserializeOwned>(&self, fields: serde_json::Value) -> Result<T> {
        from_file(&self.path, serde_json::from_value(fields))
    }
}

impl<'a> Line<'a> {
    /// Empty if there is no such column.
    pub fn text(&self, column: &str) -> &'a str {
        self.header
            .split('\t')
            .zip(&self.cells)
            .find(|(name, _)| *name == column)
            .map_or("", |(_, cell)| cell)
    }

    pub fn number<T: FromStr>(&self, column: &str) -> Option<T> {
        self.text(column).parse().ok()
    }
}
