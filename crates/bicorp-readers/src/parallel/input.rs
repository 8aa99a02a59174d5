//! An opened file of parallel text, and its form. The form is told by the first bytes, since standard input has
//! no name.

use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use bicorp_base::{Error, Result};
use encoding_rs::Encoding;

use super::text::Text;
use super::{BatchSize, po};
use crate::compression::{self, extension};
use crate::decode::{Decoded, xml_encoding};
use crate::options::ReadOptions;

/// Those of TMX and of each tool's XLIFF.
pub(crate) const XML_EXTENSIONS: [&str; 6] = ["tmx", "xlf", "xliff", "sdlxliff", "mqxliff", "mxliff"];

const HEAD_BYTES: u64 = 64 << 10;

/// Files that are often taken for parallel text that can be read: how each begins, and what to do.
const NOT_READ: [(&[u8], &str); 11] = [
    (b"\xde\x12\x04\x95", "a compiled gettext catalogue; make a PO file of it with msgunfmt"),
    (b"\x95\x04\x12\xde", "a compiled gettext catalogue; make a PO file of it with msgunfmt"),
    (b"SQLite format 3", "a database, such as a Trados memory; export it as TMX"),
    (
        b"PK\x03\x04",
        "a zip archive, such as a Word file or a translation package; give the TMX or XLIFF from it",
    ),
    (b"\xd0\xcf\x11\xe0", "an old Office file; save its pairs as a table"),
    (b"%PDF-", "a PDF document; give pairs of sentences"),
    (b"{\\rtf", "an RTF document; save its pairs as a table"),
    (b"WEBVTT", "a file of subtitles; give pairs of sentences"),
    (b"ARROW1", "an Arrow file; export it as Parquet or JSON Lines"),
    (b"\xff\xff\xff\xff", "an Arrow stream; export it as Parquet or JSON Lines"),
    (b"WARC/", "a web archive; give pairs of sentences"),
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// One side of Moses files, `source ||| target` lines, or a table.
    Lines,
    Xml,
    Po,
    JsonLines,
    Parquet,
}

pub(super) struct Input {
    pub path: PathBuf,
    pub form: Form,
    pub bytes: Box<dyn Read>,
    head: Vec<u8>,
    declared: Option<&'static Encoding>,
    /// Whether it may have undecodable bytes. Only a file that is read whole is known to have none.
    has_errors: bool,
}

impl Input {
    pub fn open(path: &Path, size: BatchSize, options: &ReadOptions) -> Result<Input> {
        let is_whole =
            size == BatchSize::WHOLE && extension(path) != "parquet" || options.held.files.contains_key(path);
        let whole = is_whole.then(|| options.held.read(path)).transpose()?;
        let (mut head, mut rest) = (Vec::new(), None);
        match &whole {
            Some(bytes) => head.extend(bytes.iter().take(HEAD_BYTES as usize)),
            None => {
                let stream =
                    rest.insert(compression::stream(path).map_err(|cause| Error::read(path, cause))?);
                stream.take(HEAD_BYTES).read_to_end(&mut head).map_err(|cause| Error::read(path, cause))?;
            }
        }
        if let Some((_, what)) = NOT_READ.iter().find(|(start, _)| head.starts_with(start)) {
            return Err(Error::malformed(path, format!("not read as parallel text, since it is {what}")));
        }
        let start = options.encoding_of(path, xml_encoding(&head)).decode(&head).0;
        let form = form(path, start.trim_start())?;
        let declared =
            if form == Form::Po { po::charset(&start, path, options) } else { xml_encoding(&head) };
        let has_errors = whole.as_ref().is_none_or(|bytes| {
            let (.., has_errors) = options.encoding_of(path, declared).decode(bytes);
            has_errors
        });
        let bytes: Box<dyn Read> = match rest {
            Some(rest) => Box::new(Cursor::new(head.clone()).chain(rest)),
            None => Box::new(Cursor::new(whole.unwrap_or_default())),
        };
        Ok(Input { path: path.into(), form, bytes, head, declared, has_errors })
    }

    pub fn into_text(self, options: &ReadOptions) -> Result<Text> {
        let Input { path, form, bytes, head, declared, has_errors } = self;
        // This refuses what is no text, and warns of a doubtful encoding. In XML a NUL costs only its unit.
        let lines = head.iter().rposition(|&byte| byte == b'\n').map_or(&head[..], |end| &head[..=end]);
        if let (Err(error), true) = (Decoded::from_bytes(&path, lines, declared, options), form != Form::Xml)
        {
            return Err(error);
        }
        let (start, encoding, _) = options.encoding_of(&path, declared).decode(&head);
        Text::new(path, bytes, encoding, has_errors, &start)
    }
}

fn form(path: &Path, start: &str) -> Result<Form> {
    let (extension, first_line) = (extension(path), start.lines().next().unwrap_or_default());
    let has_line = |keyword: &str| start.split(['\n', '\r']).any(|line| line.starts_with(keyword));
    let is_xml = ["<?xml", "<!DOCTYPE", "<tmx", "<xliff"].iter().any(|tag| start.starts_with(tag))
        || (start.starts_with("<!--") && (start.contains("<tmx") || start.contains("<xliff")));
    let is_object = start.starts_with("{\"") && !first_line.contains("|||") || is_json_object(first_line);
    Ok(match &*extension {
        _ if start.starts_with("PAR1") && start.contains('\0') => Form::Parquet,
        "parquet" => Form::Parquet,
        named if XML_EXTENSIONS.contains(&named) || is_xml => Form::Xml,
        "po" | "pot" => Form::Po,
        _ if has_line("msgid \"") && has_line("msgstr") => Form::Po,
        "json" if !is_object => {
            let problem =
                "not read as parallel text, since it is one JSON value; write an object on each line";
            return Err(Error::malformed(path, problem));
        }
        "jsonl" | "ndjson" => Form::JsonLines,
        _ if is_object => Form::JsonLines,
        _ => Form::Lines,
    })
}

fn is_json_object(line: &str) -> bool {
    serde_json::from_str::<serde_json::Value>(line)
        .is_ok_and(|value| value.as_object().is_some_and(|it| !it.is_empty()))
}
