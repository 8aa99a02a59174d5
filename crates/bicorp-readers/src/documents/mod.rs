//! Corpora. [`read_file`] chooses the reader of a file, by its extension or its first lines, and `folder`
//! calls it for each file below a folder. `fields` serves the formats that name their fields. Each other file
//! reads one format.

mod bitextor;
mod docx;
mod fields;
mod folder;
#[cfg(feature = "html")]
mod html;
mod json_lines;
#[cfg(feature = "pdf")]
mod pdf;
mod table;
mod tagged;

use std::path::Path;

use bicorp_base::{Error, Result};
use bicorp_index::{Corpus, Document};

use self::tagged::Tagged;
use crate::compression::{self, extension};
use crate::decode::Decoded;
use crate::limits::MAX_DOCUMENT_BYTES;
use crate::options::ReadOptions;
use crate::records::Records;

/// Reads a folder of documents, a file of many documents, or one document. Any file may be compressed.
///
/// # Errors
/// If it cannot be opened, holds no documents, or too many of its records are unreadable.
pub fn read_corpus(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Corpus> {
    let path = path.as_ref();
    let Records { read, skipped } = if path.is_dir() {
        within_limit(folder::read(path, options)?).accept(path, options)?
    } else {
        match read_file(path, options)? {
            Contents::One(document) => {
                let id = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
                let records = Records { read: vec![document.with_id(id)], skipped: Vec::new() };
                within_limit(records).accept(path, options)?
            }
            Contents::Many(records) => within_limit(records).accept(path, options)?,
            Contents::Tagged(tagged) => tagged.into_documents(path, options)?,
        }
    };
    let name = path.display().to_string();
    if read.is_empty() {
        return Err(Error::empty_corpus(name));
    }
    Ok(Corpus { skipped, ..Corpus::new(name, read) })
}

/// What one file holds.
pub(super) enum Contents {
    /// A document, which has no id yet.
    One(Document),
    Many(Records<Document>),
    Tagged(Tagged),
}

pub(super) fn read_file(path: &Path, options: &ReadOptions) -> Result<Contents> {
    let (extension, refuse) = (extension(path), |cause: String| Error::malformed(path, cause));
    let one = |text: String| Contents::One(Document::new("", text));
    match &*extension {
        #[cfg(not(feature = "pdf"))]
        "pdf" => return Err(Error::missing_feature(path.display(), "pdf")),
        #[cfg(feature = "pdf")]
        "pdf" => {
            let (text, doubts) = pdf::read(&compression::read(path)?).map_err(refuse)?;
            doubts.into_iter().for_each(|doubt| options.warn(path, doubt));
            return Ok(one(text));
        }
        #[cfg(not(feature = "html"))]
        "html" | "htm" | "xhtml" => return Err(Error::missing_feature(path.display(), "html")),
        #[cfg(feature = "html")]
        "html" | "htm" | "xhtml" => {
            return html::read(&Decoded::read(path, options)?).map(Contents::One).map_err(refuse);
        }
        "docx" => return docx::read(&compression::read(path)?).map(one).map_err(refuse),
        _ => {}
    }
    let file = Decoded::read(path, options)?;
    if let Some(tagged) = (!file.is_converted).then(|| Tagged::read(&file, path)).flatten() {
        return Ok(Contents::Tagged(tagged));
    }
    if matches!(&*extension, "jsonl" | "ndjson" | "json") || file.text.trim_start().starts_with("{\"") {
        return Ok(Contents::Many(json_lines::read(&file, &options.columns)));
    }
    if bitextor::detect(&file) {
        return Ok(Contents::Many(bitextor::read(&file, path, options)));
    }
    let is_table = file.is_converted || matches!(&*extension, "tsv" | "tab" | "csv");
    match table::read(&file, is_table, &options.columns) {
        Some(records) => Ok(Contents::Many(records)),
        None if is_table && !file.text.trim().is_empty() => Err(refuse(
            "found no text column; head one `text`, name it with --text-column, or give rows of `id TAB text`".into(),
        )),
        None => file.check(&file.text).map(|()| one(file.text)).map_err(refuse),
    }
}

fn within_limit(mut records: Records<Document>) -> Records<Document> {
    let long: Vec<_> =
        records.read.extract_if(.., |document| document.text.len() > MAX_DOCUMENT_BYTES).collect();
    for document in long {
        let cause = format!("past the limit of {} MB for one document; split it", MAX_DOCUMENT_BYTES >> 20);
        records.push(Err(cause), || document.id);
    }
    records
}
