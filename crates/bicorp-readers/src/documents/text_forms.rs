//! The forms that are told apart by their text: XML, subtitles, tagged text, lines of records, and running text.

use std::io::{BufRead, Read};

use bicorp_index::Document;

use super::form::PLAIN_TEXT_EXTENSIONS;
use super::input::{Input, Outcome};
use super::office::open_document;
use super::tagged::Tagged;
use super::{Contents, bitextor, json_lines, subtitles, table, tei};
use crate::decode::Decoded;
use crate::limits::{MAX_DOCUMENT_BYTES, document_limit_error};
use crate::options::ReadOptions;
use crate::records::Records;
use crate::xml;

pub(super) fn read(input: &Input, file: Decoded, options: &ReadOptions) -> Outcome<Contents> {
    if let Some(contents) = records(input, &file, options)? {
        return Ok(contents);
    }
    let refuse = |cause: String| input.refuse(cause);
    file.check(&file.text).map_err(refuse)?;
    if matches!(&*input.extension, "srt" | "vtt") || subtitles::detect(&file) {
        return subtitles::read(&file).map(Contents::text).map_err(refuse);
    }
    if !is_xml(input, &file) {
        return Ok(Contents::text(file.text));
    }
    let tree = xml::tree(&file.text).map_err(refuse)?;
    let root = tree.root_element();
    match root.tag_name().name() {
        "html" => super::read_page(input, &file.text, true).map(Contents::One),
        "document" if root.has_attribute("mimetype") => Ok(Contents::text(open_document::text(&[root]))),
        name if tei::ROOTS.contains(&name) => Ok(match <[Document; 1]>::try_from(tei::documents(root)) {
            Ok([document]) => Contents::One(document),
            Err(read) => Contents::Files(Records { read, skipped: Vec::new() }),
        }),
        name => Err(refuse(format!("XML with the root <{name}> is not read; save it as TEI, HTML or text"))),
    }
}

fn is_xml(input: &Input, file: &Decoded) -> bool {
    matches!(&*input.extension, "xml" | "tei" | "fodt" | "fodp")
        || ["<?xml", "<TEI", "<!DOCTYPE TEI", "<teiCorpus", "<tmx", "<xliff"]
            .iter()
            .any(|start| file.text.trim_start().starts_with(start))
}

/// Whether any run of a file's lines can be read on its own, given its start.
pub(super) fn is_cut_at_lines(input: &Input, start: &Decoded) -> bool {
    let is_subtitles = matches!(&*input.extension, "srt" | "vtt") || subtitles::detect(start);
    !is_subtitles
        && !is_xml(input, start)
        && !bitextor::detect(start)
        && Tagged::read(start, &input.path).is_none()
}

/// What a file holds, if it has a record on each line or row.
pub(super) fn records(input: &Input, file: &Decoded, options: &ReadOptions) -> Outcome<Option<Contents>> {
    let extension = &*input.extension;
    if let Some(tagged) = (!file.is_converted).then(|| Tagged::read(file, &input.path)).flatten() {
        return Ok(Some(Contents::Tagged(tagged)));
    }
    let is_one = !input.is_given && PLAIN_TEXT_EXTENSIONS.contains(&extension);
    if is_one || matches!(extension, "srt" | "vtt") || is_xml(input, file) {
        return Ok(None);
    }
    if matches!(extension, "jsonl" | "ndjson" | "json") || file.text.trim_start().starts_with("{\"") {
        return Ok(Some(Contents::Many(json_lines::read(file, &options.columns))));
    }
    if bitextor::detect(file) {
        return Ok(Some(Contents::Many(bitextor::read(file, input))));
    }
    let is_table = file.is_converted || table::EXTENSIONS.contains(&extension);
    match table::read(file, extension, is_table, &options.columns) {
        None if is_table && !file.text.trim().is_empty() => Err(input.refuse(table::NO_TEXT_COLUMN)),
        records => Ok(records.map(Contents::Many)),
    }
}

/// Refuses a file that is one document past the limit, or has a line past it, and holds only its `start`.
pub(super) fn check_size(input: &Input, start: &[u8], options: &ReadOptions) -> Outcome<()> {
    let limit = MAX_DOCUMENT_BYTES as u64;
    if input.compression.is_none() && input.size() <= limit {
        return Ok(());
    }
    let sample = Decoded::from_bytes(&input.path, start, input.encoding, options)?;
    let is_too_large = match records(input, &sample, options)? {
        None => input.is_larger_than(limit)?,
        // Looking for a long line in a compressed file would unpack every large corpus twice.
        Some(_) if input.compression.is_some() => false,
        Some(_) => input.stream(|stream| {
            loop {
                match stream.take(limit + 1).skip_until(b'\n')? as u64 {
                    length if length == 0 || length > limit => return Ok(length > limit),
                    _ => {}
                }
            }
        })?,
    };
    if is_too_large { Err(input.refuse(document_limit_error())) } else { Ok(()) }
}
