//! A large file in pieces that end where a record does.
//!
//! A file's form is told from its first rows. So those, its *head*, are put before every piece, which is then read as
//! a file of its own would be, and their records are dropped again.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use bicorp_base::{Error, Result};
use bicorp_index::{Document, Skipped};
use encoding_rs::Encoding;

use super::{Piece, Tally};
use crate::compression;
use crate::decode::{Decoded, warn_of_mojibake};
use crate::documents::form::Form;
use crate::documents::input::{Failure, Input, Source, is_pipe};
use crate::documents::{Contents, START_BYTES, table, text_forms};
use crate::limits::{MAX_DOCUMENT_BYTES, document_limit_error};
use crate::options::ReadOptions;
use crate::records::Records;
use crate::tables::has_csv_quoting;

/// More lines than a form is told by.
const HEAD_LINES: usize = 500;

/// Where lines are long, the head ends at one part in so many of a piece.
const HEAD_ONE_IN: usize = 8;

/// A file that may be cut between lines.
pub(super) struct Lines {
    input: Input<'static>,
    stream: BufReader<Box<dyn Read>>,
    bytes: usize,
    /// There is none if the file is one document.
    quoting: Option<Quoting>,
    /// That of one document is only its byte-order mark.
    head: Vec<u8>,
    in_head: Extent,
    /// The lines, or the characters of one document, that earlier pieces had after the head.
    passed: Option<usize>,
}

/// What some text holds.
#[derive(Clone, Copy, Default)]
struct Extent {
    lines: usize,
    read: usize,
    skipped: usize,
}

impl Lines {
    /// `None` if the file is small, or of another form.
    pub fn open(path: &Path, options: &ReadOptions, bytes: usize) -> Result<Option<Lines>> {
        let input = Input { is_given: true, ..Input::new(path.into(), Source::Disk) };
        if is_pipe(path) || !input.is_larger_than(bytes as u64).map_err(Failure::into_error)? {
            return Ok(None);
        }
        let start = input.start(START_BYTES).map_err(Failure::into_error)?;
        let (encoding, mark) = Encoding::for_bom(&start).unwrap_or((options.encoding_of(path, None), 0));
        let Some(end) = start.iter().rposition(|&byte| byte == b'\n') else { return Ok(None) };
        // Where rows end in a carriage return alone, line feeds are inside fields.
        let has_line_feeds = count(&start, b'\r') <= 2 * count(&start, b'\n');
        if Form::of(&input.extension, &start) != Form::Text
            || !encoding.is_ascii_compatible()
            || !has_line_feeds
        {
            return Ok(None);
        }
        let sample = Decoded::from_bytes(path, &start[..end], None, options)?;
        if !text_forms::is_cut_at_lines(&input, &sample) {
            return Ok(None);
        }
        let has_records =
            text_forms::records(&input, &sample, options).map_err(Failure::into_error)?.is_some();
        let (separator, header_line) =
            table::separator_and_header_line(&sample, &input.extension, &options.columns)
                .unwrap_or(("\t", 0));
        let quoting =
            Quoting { separator: separator.as_bytes()[0], is_csv: has_csv_quoting(&sample, separator) };
        let mut lines = Lines {
            input,
            stream: BufReader::new(compression::stream(path).map_err(|cause| Error::read(path, cause))?),
            bytes,
            quoting: has_records.then_some(quoting),
            head: start[..mark].to_vec(),
            in_head: Extent::default(),
            passed: None,
        };
        lines.stream.read_exact(&mut lines.head).map_err(|cause| Error::read(path, cause))?;
        if has_records {
            lines.read_head(header_line, options)?;
        }
        Ok(Some(lines))
    }

    fn read_head(&mut self, header_line: usize, options: &ReadOptions) -> Result<()> {
        let most = self.bytes / HEAD_ONE_IN;
        self.head =
            self.read_on(|lines, bytes| lines > header_line && (lines >= HEAD_LINES || bytes >= most))?;
        let file = Decoded::from_bytes(&self.input.path, &self.head, None, options)?;
        let Records { read, skipped } = self.records(&file, options)?;
        self.in_head =
            Extent { lines: count(file.text.as_bytes(), b'\n'), read: read.len(), skipped: skipped.len() };
        Ok(())
    }

    /// The head, and further lines until they are `enough`, by their number and bytes, and a record ends.
    fn read_on(&mut self, enough: impl Fn(usize, usize) -> bool) -> Result<Vec<u8>> {
        let (mut text, mut lines, mut is_quoted) = (self.head.clone(), 0, false);
        while let length @ 1.. = self.read_line(&mut text)? {
            let (line, bytes) = (&text[text.len() - length..], text.len() - self.head.len());
            is_quoted = self.quoting.is_some_and(|quoting| quoting.ends_inside(line, is_quoted));
            lines += 1;
            // A stray quote must not make one piece of all that follows.
            if enough(lines, bytes) && !is_quoted || bytes >= 2 * self.bytes.max(START_BYTES) {
                break;
            }
        }
        Ok(text)
    }

    /// Adds a line to `text`, and gives its length.
    fn read_line(&mut self, text: &mut Vec<u8>) -> Result<usize> {
        let (path, limit) = (&self.input.path, MAX_DOCUMENT_BYTES);
        match (&mut self.stream).take(limit as u64).read_until(b'\n', text) {
            Ok(length) if length == limit => Err(Error::malformed(path, document_limit_error())),
            read => read.map_err(|cause| Error::malformed(path, compression::unpacking_error(cause))),
        }
    }

    fn records(&self, file: &Decoded, options: &ReadOptions) -> Result<Records<Document>> {
        match text_forms::records(&self.input, file, options).map_err(Failure::into_error)? {
            Some(Contents::Many(records)) => Ok(records),
            _ if file.text.trim().is_empty() => Ok(Records::new()),
            _ => {
                let line = self.in_head.lines + self.passed.unwrap_or(0);
                Err(Error::malformed(
                    &self.input.path,
                    format!("its form changes after line {line}; split it there"),
                ))
            }
        }
    }

    pub fn next_piece(&mut self, tally: &mut Tally) -> Result<Option<Piece>> {
        let size = self.bytes;
        let text = self.read_on(|_, bytes| bytes >= size)?;
        // The first piece keeps the head's records.
        let (passed, repeated) = match self.passed {
            None => (0, Extent::default()),
            Some(_) if text.len() == self.head.len() => return Ok(None),
            Some(passed) => (passed, self.in_head),
        };
        let (path, mut options) = (&self.input.path, tally.options.clone());
        options.columns.records_before = tally.records - repeated.read - repeated.skipped;
        let file = Decoded::from_bytes(path, text, None, &options)?;
        warn_of_mojibake(path, &[&file.text], &options);
        if self.quoting.is_none() {
            file.check(&file.text).map_err(|cause| Error::malformed(path, cause))?;
            self.passed = Some(passed + file.text.chars().count());
            let document = Document::new(path.file_name().unwrap_or_default().to_string_lossy(), file.text);
            return tally.piece(Records { read: vec![document], skipped: Vec::new() }, passed).map(Some);
        }
        let Records { read, skipped } = self.records(&file, &options)?;
        self.passed = Some(passed + count(file.text.as_bytes(), b'\n') - self.in_head.lines);
        let read = read.into_iter().skip(repeated.read).collect();
        let skipped = skipped.into_iter().skip(repeated.skipped).map(|record| moved_down(record, passed));
        tally.piece(Records { read, skipped: skipped.collect() }, 0).map(Some)
    }
}

/// How a table quotes its fields.
#[derive(Clone, Copy)]
struct Quoting {
    separator: u8,
    /// Otherwise a quote may be mere text, and a separator ends the field in any case.
    is_csv: bool,
}

impl Quoting {
    /// Whether a line ends inside a quoted field, given whether it begins in one. A quote opens only at a field's start.
    fn ends_inside(self, line: &[u8], mut is_quoted: bool) -> bool {
        if !line.contains(&b'"') && (self.is_csv || !is_quoted) {
            return is_quoted;
        }
        // It also holds after a closing quote, which a further one doubles.
        let mut may_open = true;
        for &byte in line {
            (is_quoted, may_open) = match byte {
                b'"' if is_quoted => (false, true),
                b'"' => (may_open, false),
                _ if byte == self.separator => (is_quoted && self.is_csv, true),
                _ => (is_quoted, false),
            };
        }
        is_quoted
    }
}

fn count(bytes: &[u8], wanted: u8) -> usize {
    memchr::memchr_iter(wanted, bytes).count()
}

/// Gives a record of a piece its line in the file.
fn moved_down(mut record: Skipped, lines: usize) -> Skipped {
    if let Some(Ok(line)) = record.place.strip_prefix("line ").map(str::parse::<usize>) {
        record.place = format!("line {}", line + lines);
    }
    record
}
