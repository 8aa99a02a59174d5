//! Bitextor's corpus: each line is a document in base64, and the same line of the file `url` its address.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use bicorp_index::Document;

use crate::compression::uncompressed_name;
use crate::decode::Decoded;
use crate::options::ReadOptions;
use crate::records::Records;

/// Lines that are looked at to tell this format from a list of words.
const SAMPLE_LINES: usize = 20;
/// A plain word can be valid base64 too, but it decodes to few bytes.
const MIN_TEXT_BYTES: usize = 9;

/// Whether most of the first lines decode to running text.
pub(super) fn detect(file: &Decoded) -> bool {
    let is_text = |line: &str| {
        decode(line).is_ok_and(|text| text.contains(char::is_whitespace) && text.len() >= MIN_TEXT_BYTES)
    };
    let (fitting, others): (Vec<_>, Vec<_>) =
        file.lines().take(SAMPLE_LINES).partition(|(_, line)| is_text(line));
    fitting.len() > others.len()
}

pub(super) fn read(file: &Decoded, path: &Path, options: &ReadOptions) -> Records<Document> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let sibling = path.with_file_name(name.replacen(&*uncompressed_name(path).to_string_lossy(), "url", 1));
    let urls = Decoded::read(&sibling, options).map(|urls| urls.text).unwrap_or_default();
    let urls: Vec<&str> = urls.lines().map(str::trim).collect();
    let has_urls = urls.len() == file.text.lines().count();
    let document = |(line, text): (usize, &str)| {
        let id = if has_urls { urls[line - 1].to_owned() } else { line.to_string() };
        (line, decode(text).map(|text| Document::new(id, text)))
    };
    Records::from_lines(file.lines().map(document))
}

fn decode(line: &str) -> Result<String, String> {
    let bytes = BASE64_STANDARD
        .decode(line.trim())
        .map_err(|_| "not base64; give one whole document on each line")?;
    String::from_utf8(bytes).map_err(|_| "not UTF-8 once decoded from base64".into())
}
