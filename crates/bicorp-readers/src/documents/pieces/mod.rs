//! A corpus a piece at a time, for one that is too large to hold.
//!
//! Tables, JSON Lines and plain text are cut between lines, by `lines`, and a folder between files. Any other form is
//! read whole, and then cut.

mod lines;

use std::path::Path;

use bicorp_base::{Error, Result};
use bicorp_index::{Corpus, Document};

use self::lines::Lines;
use super::corpus::{read_corpus, within_limit};
use super::folder;
use super::input::Failure;
use crate::options::ReadOptions;
use crate::records::Records;

pub struct Piece {
    pub corpus: Corpus,
    /// The characters before its text, if it is a piece of one long document.
    pub offset: usize,
}

type Pieces<'a> = Box<dyn Iterator<Item = Result<Piece>> + 'a>;

/// As [`read_corpus`], in pieces of about so many `bytes`. An id that repeats gets a suffix only within a piece.
///
/// # Errors
/// Those of [`read_corpus`].
pub fn read_corpus_in_pieces<'a>(
    path: &'a Path,
    options: &'a ReadOptions,
    bytes: usize,
) -> Result<Pieces<'a>> {
    let mut tally = Tally { path, options, records: 0, skipped: 0 };
    if path.is_dir() {
        let batches = folder::in_batches(path, options, bytes as u64);
        return Ok(Box::new(
            batches.map(move |records| tally.piece(records.map_err(Failure::into_error)?, 0)),
        ));
    }
    if let Some(mut lines) = Lines::open(path, options, bytes)? {
        let next = move || lines.next_piece(&mut tally).transpose();
        return Ok(Box::new(std::iter::from_fn(next)));
    }
    let Corpus { name, documents, mut skipped, .. } = match read_corpus(path, options) {
        Err(Error::EmptyCorpus { .. }) => return Ok(Box::new(std::iter::empty())),
        corpus => corpus?,
    };
    Ok(Box::new(batches(documents, bytes as u64, |one| one.text.len() as u64).map(move |documents| {
        let corpus = Corpus { skipped: std::mem::take(&mut skipped), ..Corpus::new(&name, documents) };
        Ok(Piece { corpus, offset: 0 })
    })))
}

/// Consecutive items, as many at a time as reach a total `size`.
pub(super) fn batches<T>(
    items: Vec<T>,
    size: u64,
    size_of: impl Fn(&T) -> u64,
) -> impl Iterator<Item = Vec<T>> {
    let mut items = items.into_iter();
    std::iter::from_fn(move || {
        let (mut batch, mut total) = (Vec::new(), 0);
        while total < size
            && let Some(item) = items.next()
        {
            total += size_of(&item);
            batch.push(item);
        }
        (!batch.is_empty()).then_some(batch)
    })
}

/// The records so far, by which the share that is unreadable is judged.
struct Tally<'a> {
    path: &'a Path,
    options: &'a ReadOptions,
    records: usize,
    skipped: usize,
}

impl Tally<'_> {
    fn piece(&mut self, records: Records<Document>, offset: usize) -> Result<Piece> {
        let records = within_limit(records);
        self.skipped += records.skipped.len();
        self.records += records.skipped.len() + records.read.len();
        records.check_share(self.skipped, self.records, self.path, self.options)?;
        let corpus = Corpus::new(self.path.display().to_string(), records.read);
        Ok(Piece { corpus: Corpus { skipped: records.skipped, ..corpus }, offset })
    }
}

#[cfg(test)]
mod tests;
