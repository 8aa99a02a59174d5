//! What a reader got from a file or folder, and the one rule for what it could not read.

use std::path::Path;

use bicorp_base::{Error, Result};
use bicorp_index::Skipped;

use crate::options::ReadOptions;

/// A run fails when more than one record in this many is unreadable.
const TOLERATED_ONE_IN: usize = 5;

pub(crate) struct Records<T> {
    pub read: Vec<T>,
    pub skipped: Vec<Skipped>,
}

impl<T> Records<T> {
    pub fn new() -> Records<T> {
        Records { read: Vec::new(), skipped: Vec::new() }
    }

    /// Adds a record, or the cause of its failure.
    pub fn push(&mut self, record: std::result::Result<T, String>, place: impl FnOnce() -> String) {
        match record {
            Ok(record) => self.read.push(record),
            Err(cause) => self.skipped.push(Skipped::new(place(), cause)),
        }
    }

    /// Collects the outcome of each line, given with its number.
    pub fn from_lines(
        lines: impl IntoIterator<Item = (usize, std::result::Result<T, String>)>,
    ) -> Records<T> {
        let mut records = Records::new();
        lines.into_iter().for_each(|(line, record)| records.push(record, || format!("line {line}")));
        records
    }

    /// Fails if too many records were skipped.
    pub fn accept(self, path: &Path, options: &ReadOptions) -> Result<Records<T>> {
        self.check_share(self.skipped.len(), self.skipped.len() + self.read.len(), path, options)
            .map(|()| self)
    }

    /// Fails if any was skipped, whatever the user's options say.
    pub fn accept_all(self, path: &Path) -> Result<Vec<T>> {
        Ok(self.accept(path, &ReadOptions { strict: true, ..ReadOptions::default() })?.read)
    }

    /// As [`Records::accept`], where these are the latest of `total` records, of which so many were `skipped`.
    pub fn check_share(
        &self,
        skipped: usize,
        total: usize,
        path: &Path,
        options: &ReadOptions,
    ) -> Result<()> {
        match self.skipped.first() {
            Some(first) if options.strict || skipped * TOLERATED_ONE_IN > total => {
                Err(Error::records(path.into(), skipped, total, first.to_string()))
            }
            _ => Ok(()),
        }
    }
}
