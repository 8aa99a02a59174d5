//! The path that a user gives, as a corpus.

use std::path::Path;

use bicorp_base::{Error, Result};
use bicorp_index::{Corpus, Document};

use super::input::{Failure, Input, Outcome, Source, is_pipe};
use super::{Contents, folder, read_file};
use crate::compression;
use crate::limits::{MAX_DOCUMENT_BYTES, document_limit_error};
use crate::options::ReadOptions;
use crate::records::Records;

/// Reads a folder or zip archive of documents, a file of many documents, or one document. Any file may be
/// compressed, and `-` is standard input. [`ReadOptions::take_warnings`] then has any doubts about the files.
///
/// # Errors
/// If it cannot be opened, holds no documents, or too many of its records are unreadable.
pub fn read_corpus(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Corpus> {
    let path = path.as_ref();
    let contents = read_given(path, options).map_err(Failure::into_error)?;
    let Records { read, skipped } = match contents {
        Contents::One(document) => {
            let id = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let records = Records { read: vec![document.with_id(id)], skipped: Vec::new() };
            within_limit(records).accept(path, options)?
        }
        Contents::Many(records) | Contents::Files(records) => within_limit(records).accept(path, options)?,
        Contents::Tagged(tagged) => tagged.into_documents(path, options)?,
    };
    let name = path.display().to_string();
    if read.is_empty() {
        return Err(Error::empty_corpus(name));
    }
    Ok(Corpus { skipped, ..Corpus::new(name, read) })
}

fn read_given(path: &Path, options: &ReadOptions) -> Outcome<Contents> {
    let given = |source| Input { is_given: true, ..Input::new(path.into(), source) };
    if let Some(bytes) = options.held.files.get(path) {
        read_file(&given(Source::Memory(bytes)), options)
    } else if is_pipe(path) {
        let bytes = compression::read_raw(path)?;
        let compression = compression::recognised_in(&bytes);
        read_file(&Input { compression, ..given(Source::Memory(&bytes)) }, options)
    } else if path.is_dir() {
        folder::read(path, options).map(Contents::Files)
    } else {
        read_file(&given(Source::Disk), options)
    }
}

pub(super) fn within_limit(mut records: Records<Document>) -> Records<Document> {
    let long: Vec<_> =
        records.read.extract_if(.., |document| document.text.len() > MAX_DOCUMENT_BYTES).collect();
    long.into_iter().for_each(|document| records.push(Err(document_limit_error()), || document.id));
    records
}
