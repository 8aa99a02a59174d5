//! The decoded text of one input, a piece at a time.

use std::io::{self, BufRead, BufReader, Read};
use std::path::PathBuf;

use bicorp_base::{Error, Result};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::decode::Decoded;

/// A longer line or unit is no pair of sentences, and would have to be held whole.
pub(super) const MAX_RECORD_BYTES: usize = 16 << 20;

pub(super) fn record_limit_error() -> String {
    format!("longer than the limit of {} MB; split it", MAX_RECORD_BYTES >> 20)
}

/// Carriage returns end a file's lines, as on old Macs, if it has over so many lone ones for each line feed.
const MIN_RETURNS_PER_FEED: usize = 3;

pub(super) struct Text {
    pub path: PathBuf,
    /// How many lines have been read.
    pub lines: usize,
    reader: BufReader<Box<dyn Read>>,
    line_end: u8,
    encoding: &'static Encoding,
    /// Whether a U+FFFD may stand for undecodable bytes, and need not be one that was written.
    has_errors: bool,
    /// No text, but the message for undecodable bytes.
    checker: Decoded,
}

impl Text {
    /// `start` is how the text begins.
    pub fn new(
        path: PathBuf,
        bytes: Box<dyn Read>,
        encoding: &'static Encoding,
        has_errors: bool,
        start: &str,
    ) -> Result<Text> {
        let lines = || start.trim_end().split('\n');
        let lone_returns: usize = lines().map(|line| line.trim_end_matches('\r').matches('\r').count()).sum();
        let line_end =
            if lone_returns > MIN_RETURNS_PER_FEED * (lines().count() - 1) { b'\r' } else { b'\n' };
        // UTF-8 comes through as it is, so its errors are seen as it is read.
        let is_utf_8 = encoding == UTF_8;
        let has_errors = has_errors && !is_utf_8;
        let text = DecodeReaderBytesBuilder::new()
            .encoding((!is_utf_8).then_some(encoding))
            .utf8_passthru(true)
            .strip_bom(is_utf_8)
            .bom_override(true)
            .build(bytes);
        let checker = Decoded::new(&path, "".into(), encoding.name(), true)?;
        Ok(Text {
            path,
            lines: 0,
            reader: BufReader::new(Box::new(text)),
            line_end,
            encoding,
            has_errors,
            checker,
        })
    }

    /// The next line without its end. A carriage return inside it is a space, as other tools count no line there.
    pub fn next_line(&mut self) -> Result<Option<String>> {
        let Some(mut line) = self.read_until(self.line_end)? else { return Ok(None) };
        if line.len() >= MAX_RECORD_BYTES {
            let what = format!("the length in bytes of a line of {}", self.path.display());
            return Err(Error::too_large(what, MAX_RECORD_BYTES, "give one pair a line"));
        }
        self.lines += 1;
        line.truncate(line.trim_end_matches(['\r', '\n']).len());
        Ok(Some(if line.contains(['\r', '\n']) { line.replace(['\r', '\n'], " ") } else { line }))
    }

    /// The text up to the next `end`, which is passed over. What lies past the limit of a record is dropped.
    pub fn read_until(&mut self, end: u8) -> Result<Option<String>> {
        let mut read = || -> io::Result<Option<Vec<u8>>> {
            let mut bytes = Vec::new();
            let length = (&mut self.reader).take(MAX_RECORD_BYTES as u64).read_until(end, &mut bytes)?;
            if bytes.pop_if(|last| *last == end).is_none() && length == MAX_RECORD_BYTES {
                self.reader.skip_until(end)?;
            }
            Ok((length > 0).then_some(bytes))
        };
        let failure = |cause| format!("cannot be read to its end: {cause}; fetch it again whole");
        let bytes = read().map_err(|cause| Error::malformed(&self.path, failure(cause)))?;
        let lossy = |invalid: std::string::FromUtf8Error| {
            self.has_errors = true;
            String::from_utf8_lossy(invalid.as_bytes()).into_owned()
        };
        Ok(bytes.map(|bytes| String::from_utf8(bytes).unwrap_or_else(lossy)))
    }

    /// Refuses a part of the text that holds undecodable bytes, or is no text.
    pub fn check(&self, part: &str) -> std::result::Result<(), String> {
        if part.contains('\0') {
            return Err("holds a NUL byte; remove it".into());
        }
        if self.has_errors { self.checker.check(part) } else { Ok(()) }
    }

    pub fn encoding(&self) -> &'static Encoding {
        self.encoding
    }

    /// Some of its lines, for the readers of tables.
    pub fn decoded(&self, lines: String) -> Result<Decoded> {
        Decoded::new(&self.path, lines.into(), self.encoding.name(), self.has_errors)
    }
}
