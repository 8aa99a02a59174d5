//! Bitextor's corpus: each line is a document in base64, and the same line of the file `url` its address.

use base64::prelude::{BASE64_STANDARD, Engine};
use bicorp_index::Document;
use foldhash::HashMap;

use super::input::Input;
use crate::compression::uncompressed_name;
use crate::decode::Decoded;
use crate::records::Records;

/// Lines that are looked at to tell this format from a list of words.
const SAMPLE_LINES: usize = 20;
/// A plain word can be valid base64 too, but it decodes to few bytes.
const MIN_TEXT_BYTES: usize = 9;

/// The names that the file of a batch's pages may have, the best first.
const PAGES: [&str; 3] = ["text", "plain_text", "sentences"];

/// Leaves out the other files of each batch: its pages' addresses, types and sources, and their split, tokenised
/// and translated copies. A batch is a folder with a file `url`, and its files have no extension.
pub(super) fn keep_only_pages(files: &mut Vec<(String, Input)>) {
    let stem = |input: &Input| uncompressed_name(&input.path).to_string_lossy().into_owned();
    let folder = |input: &Input| input.path.with_file_name("");
    let mut stems: HashMap<_, Vec<String>> = HashMap::default();
    for (_, input) in files.iter().filter(|(_, input)| input.extension.is_empty()) {
        stems.entry(folder(input)).or_default().push(stem(input));
    }
    stems.retain(|_, stems| stems.iter().any(|stem| stem == "url"));
    files.retain(|(_, input)| {
        let Some(batch) = stems.get(&folder(input)).filter(|_| input.extension.is_empty()) else {
            return true;
        };
        match PAGES.iter().find(|&name| batch.iter().any(|stem| stem == name)) {
            Some(&pages) => stem(input) == pages,
            None => !["url", "mime", "html"].contains(&&*stem(input)),
        }
    });
}

/// Whether most of the first lines decode to running text.
pub(super) fn detect(file: &Decoded) -> bool {
    let is_text = |line: &str| {
        decode(line).is_ok_and(|text| text.contains(char::is_whitespace) && text.len() >= MIN_TEXT_BYTES)
    };
    let (fitting, others): (Vec<_>, Vec<_>) =
        file.lines().take(SAMPLE_LINES).partition(|(_, line)| is_text(line));
    fitting.len() > others.len()
}

pub(super) fn read(file: &Decoded, input: &Input) -> Records<Document> {
    let path = &input.path;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let sibling = input.beside(&name.replacen(&*uncompressed_name(path).to_string_lossy(), "url", 1));
    let urls = sibling.bytes().unwrap_or_default();
    let urls = String::from_utf8_lossy(&urls);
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
