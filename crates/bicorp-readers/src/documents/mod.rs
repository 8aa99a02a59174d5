//! Which reader a corpus needs.

mod bitextor;
mod conllu;
mod docx;
mod folder;
mod html;
mod json_lines;
mod pdf;
mod table;
mod tagged;
mod vertical;

use std::path::Path;

use bicorp_base::{Error, Result};
use bicorp_index::{Corpus, Document};

use self::tagged::Tagged;
use crate::bytes::{Columns, Decoded, LONGEST_DOCUMENT, ReadOptions, Records, extension, packed};

/// Reads a folder of documents, a file of many documents, or one document. Any file may be compressed.
///
/// # Errors
/// If it cannot be opened, holds no documents, or too many of its records are unreadable.
pub fn read_corpus(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Corpus> {
    let path = path.as_ref();
    let Records { read, skipped } = if path.is_dir() {
        within_limit(folder::read(path, options)).accept(path, options)?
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
        "pdf" => return pdf::read(&packed::read(path)?).map(one).map_err(refuse),
        "docx" => return docx::read(&packed::read(path)?).map(one).map_err(refuse),
        _ => {}
    }
    let file = Decoded::read(path, options)?;
    if matches!(&*extension, "html" | "htm" | "xhtml") {
        return file
            .check(&file.text)
            .and_then(|()| html::read(&file.text))
            .map(Contents::One)
            .map_err(refuse);
    }
    if let Some(tagged) = (!file.is_converted).then(|| Tagged::read(&file, path)).flatten() {
        return Ok(Contents::Tagged(tagged));
    }
    if matches!(&*extension, "jsonl" | "ndjson" | "json") || file.text.trim_start().starts_with("{\"") {
        return Ok(Contents::Many(json_lines::read(&file, &options.columns)));
    }
    if bitextor::fits(&file) {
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
        records.read.extract_if(.., |document| document.text.len() > LONGEST_DOCUMENT).collect();
    for document in long {
        let cause = format!("past the limit of {} MB for one document; split it", LONGEST_DOCUMENT >> 20);
        records.push(Err(cause), || document.id);
    }
    records
}

/// Builds a document from named fields. `number` is its id if it has none.
pub(super) fn document_from_fields(
    number: usize,
    mut fields: Vec<(String, String)>,
    columns: &Columns,
) -> std::result::Result<Document, String> {
    fields.iter_mut().for_each(|(name, _)| *name = name.trim().to_lowercase());
    let mut take = |chosen: &Option<String>, usual: &str| {
        let position = |wanted: &str| fields.iter().position(|(name, _)| name == wanted);
        let position = chosen
            .as_ref()
            .and_then(|chosen| position(&chosen.to_lowercase()))
            .or_else(|| position(usual))?;
        Some(fields.swap_remove(position).1)
    };
    let text = take(&columns.text, "text")
        .ok_or("no `text` field; name the one with the words with --text-column")?;
    let [id, title, label] =
        [(&columns.id, "id"), (&columns.title, "title"), (&columns.label, "label")].map(|(chosen, usual)| {
            take(chosen, usual).map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
        });
    // A usual name that another field has replaced would clash with it when the corpus is written.
    let is_kept = |(name, value): &(String, String)| {
        !["", "text", "id", "title", "label"].contains(&&**name) && !value.trim().is_empty()
    };
    let metadata =
        fields.into_iter().filter(is_kept).map(|(name, value)| (name, value.trim().to_owned())).collect();
    let mut document = Document::new(id.unwrap_or_else(|| number.to_string()), text).with_label(label);
    (document.title, document.metadata) = (title.unwrap_or_default(), metadata);
    Ok(document)
}
