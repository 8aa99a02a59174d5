//! Which reader a corpus needs.

use std::path::Path;

use super::decode::{Decoded, ReadOptions};
use super::tagged::Tagged;
use super::{Records, corpus_table, folder, json_lines};
use crate::corpus::{Corpus, Document};
use crate::{Error, Result};

/// Reads a folder of text files, JSON Lines, a table, CoNLL-U, vertical text, or one text file.
///
/// # Errors
/// If it cannot be opened, holds no documents, or too many of its records are unreadable.
pub fn read_corpus(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Corpus> {
    let path = path.as_ref();
    let Records { read, skipped } = if path.is_dir() {
        folder::read(path, options).accept(path, options)?
    } else {
        let file = Decoded::read(path, options)?;
        match Tagged::read(&file, path) {
            Some(tagged) => tagged.into_documents(path, options)?,
            None => read_file(file, path)?.accept(path, options)?,
        }
    };
    let name = path.display().to_string();
    if read.is_empty() {
        return Err(Error::EmptyCorpus { name });
    }
    Ok(Corpus { skipped, ..Corpus::new(name, read) })
}

fn read_file(file: Decoded, path: &Path) -> Result<Records<Document>> {
    let extension = extension(path);
    let looks_like_json = file.text.trim_start().starts_with("{\"");
    if matches!(&*extension, "jsonl" | "ndjson" | "json") || looks_like_json {
        return Ok(json_lines::read(&file));
    }
    let is_table = matches!(&*extension, "tsv" | "tab" | "csv");
    match corpus_table::read(&file, is_table) {
        Some(records) => Ok(records),
        None if is_table && !file.text.trim().is_empty() => Err(Error::malformed(
            path,
            "found no text column; head one column `text`, or give rows of `id TAB text`",
        )),
        None => {
            file.check(&file.text).map_err(|cause| Error::malformed(path, cause))?;
            let id = path.file_name().unwrap_or_default().to_string_lossy();
            Ok(Records { read: vec![Document::new(id, file.text)], skipped: Vec::new() })
        }
    }
}

/// A path's extension in lower case.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Builds a document from named fields. `number` is its id if it has none.
pub(super) fn document_from_fields(
    number: usize,
    fields: impl IntoIterator<Item = (String, String)>,
) -> std::result::Result<Document, String> {
    let (mut document, mut text) = (Document::new(number.to_string(), ""), None);
    for (name, value) in fields {
        match name.trim().to_lowercase().as_str() {
            "text" => text = Some(value),
            _ if value.trim().is_empty() => {}
            "id" => document.id = value.trim().to_owned(),
            "title" => document.title = value,
            "label" => document.label = Some(value.trim().to_owned()),
            "" => {}
            name => _ = document.metadata.insert(name.to_owned(), value.trim().to_owned()),
        }
    }
    document.text = text.ok_or("no `text` field; put each document's words under that name")?;
    Ok(document)
}
