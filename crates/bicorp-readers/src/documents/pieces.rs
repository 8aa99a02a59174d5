//! A corpus a piece at a time, for one that is too large to hold.
//!
//! Tables, JSON Lines and plain text are cut between lines, and a folder between files. A table's header is put
//! before each piece, which is then read as a file of its own would be. Any other form is read whole, and then cut.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use bicorp_base::{Error, Result};
use bicorp_index::{Corpus, Document, Skipped};
use encoding_rs::Encoding;

use super::corpus::{read_corpus, within_limit};
use super::form::Form;
use super::input::{Failure, Input, Source, is_pipe};
use super::{Contents, START_BYTES, folder, table, text_forms};
use crate::compression;
use crate::decode::{Decoded, warn_of_mojibake};
use crate::limits::{MAX_DOCUMENT_BYTES, document_limit_error};
use crate::options::ReadOptions;
use crate::records::Records;

pub struct Piece {
    pub corpus: Corpus,
    /// The characters before its text, if it is a piece of one long document.
    pub offset: usize,
}

type Pieces<'a> = Box<dyn Iterator<Item = Result<Piece>> + 'a>;

/// As [`read_corpus`], in pieces of about so many `bytes`. An id that repeats gets a suffix only within a piece.
///
/// # Errors
/// Those of [`read_corpus`].
pub fn read_corpus_in_pieces<'a>(
    path: &'a Path,
    options: &'a ReadOptions,
    bytes: usize,
) -> Result<Pieces<'a>> {
    let mut tally = Tally { path, options, records: 0, skipped: 0 };
    if path.is_dir() {
        let batches = folder::in_batches(path, options, bytes as u64);
        return Ok(Box::new(
            batches.map(move |records| tally.piece(records.map_err(Failure::into_error)?, 0)),
        ));
    }
    if let Some(mut lines) = Lines::open(path, options, bytes)? {
        let next = move || lines.next_piece(&mut tally).transpose();
        return Ok(Box::new(std::iter::from_fn(next)));
    }
    let Corpus { name, documents, mut skipped, .. } = match read_corpus(path, options) {
        Err(Error::EmptyCorpus { .. }) => return Ok(Box::new(std::iter::empty())),
        corpus => corpus?,
    };
    Ok(Box::new(batches(documents, bytes as u64, |one| one.text.len() as u64).map(move |documents| {
        let corpus = Corpus { skipped: std::mem::take(&mut skipped), ..Corpus::new(&name, documents) };
        Ok(Piece { corpus, offset: 0 })
    })))
}

/// Consecutive items, as many at a time as reach a total `size`.
pub(super) fn batches<T>(
    items: Vec<T>,
    size: u64,
    size_of: impl Fn(&T) -> u64,
) -> impl Iterator<Item = Vec<T>> {
    let mut items = items.into_iter();
    std::iter::from_fn(move || {
        let (mut batch, mut total) = (Vec::new(), 0);
        while total < size
            && let Some(item) = items.next()
        {
            total += size_of(&item);
            batch.push(item);
        }
        (!batch.is_empty()).then_some(batch)
    })
}

/// The records so far, by which the share that is unreadable is judged.
struct Tally<'a> {
    path: &'a Path,
    options: &'a ReadOptions,
    records: usize,
    skipped: usize,
}

impl Tally<'_> {
    fn piece(&mut self, records: Records<Document>, offset: usize) -> Result<Piece> {
        let records = within_limit(records);
        self.skipped += records.skipped.len();
        self.records += records.skipped.len() + records.read.len();
        records.check_share(self.skipped, self.records, self.path, self.options)?;
        let corpus = Corpus::new(self.path.display().to_string(), records.read);
        Ok(Piece { corpus: Corpus { skipped: records.skipped, ..corpus }, offset })
    }
}

/// A file that may be cut between lines.
struct Lines {
    input: Input<'static>,
    stream: BufReader<Box<dyn Read>>,
    bytes: usize,
    /// Whether it is one document, or else has a record on each line or row.
    is_plain: bool,
    /// The lines down to a table's header.
    header: Vec<u8>,
    /// Whether a quoted field may hold a line break.
    is_table: bool,
    /// The lines and characters before the next piece, without the header's.
    lines: usize,
    characters: usize,
}

impl Lines {
    /// `None` if the file is small, or of another form.
    fn open(path: &Path, options: &ReadOptions, bytes: usize) -> Result<Option<Lines>> {
        let input = Input { is_given: true, ..Input::new(path.into(), Source::Disk) };
        if is_pipe(path) || !input.is_larger_than(bytes as u64).map_err(Failure::into_error)? {
            return Ok(None);
        }
        let start = input.start(START_BYTES).map_err(Failure::into_error)?;
        let encoding = Encoding::for_bom(&start).map_or(options.encoding_of(path, None), |marked| marked.0);
        let Some(end) = start.iter().rposition(|&byte| byte == b'\n') else { return Ok(None) };
        if Form::of(&input.extension, &start) != Form::Text || !encoding.is_ascii_compatible() {
            return Ok(None);
        }
        let sample = Decoded::from_bytes(path, &start[..end], None, options)?;
        if !text_forms::is_cut_at_lines(&input, &sample) {
            return Ok(None);
        }
        let is_plain = text_forms::records(&input, &sample, options).map_err(Failure::into_error)?.is_none();
        let header_lines = table::header_line(&sample, &input.extension, &options.columns).unwrap_or(0);
        let is_table = header_lines > 0 || table::EXTENSIONS.contains(&&*input.extension);
        let stream = BufReader::new(compression::stream(path).map_err(|cause| Error::read(path, cause))?);
        let mut lines =
            Lines { input, stream, bytes, is_plain, header: Vec::new(), is_table, lines: 0, characters: 0 };
        let mut header = Vec::new();
        for _ in 0..header_lines {
            lines.read_line(&mut header)?;
        }
        Ok(Some(Lines { header, ..lines }))
    }

    /// Adds a line to `text`, and gives its length.
    fn read_line(&mut self, text: &mut Vec<u8>) -> Result<usize> {
        let (path, limit) = (&self.input.path, MAX_DOCUMENT_BYTES);
        match (&mut self.stream).take(limit as u64).read_until(b'\n', text) {
            Ok(length) if length == limit => Err(Error::malformed(path, document_limit_error())),
            read => read.map_err(|cause| Error::malformed(path, compression::unpacking_error(cause))),
        }
    }

    /// Whether a record surely ends with the last `line` of some text that has so many `quotes`.
    fn ends_record(&self, line: &[u8], quotes: usize) -> bool {
        let is_whole_row = line.contains(&b'\t') && count(line, b'"').is_multiple_of(2);
        !self.is_table
            || if self.input.extension == "csv" {
                quotes.is_multiple_of(2)
            } else {
                is_whole_row || quotes.is_multiple_of(2)
            }
    }

    fn next_piece(&mut self, tally: &mut Tally) -> Result<Option<Piece>> {
        let (mut text, lines_before, mut quotes) = (self.header.clone(), self.lines, 0);
        while let length @ 1.. = self.read_line(&mut text)? {
            let line = &text[text.len() - length..];
            (self.lines, quotes) = (self.lines + 1, quotes + count(line, b'"'));
            // A stray quote must not make one piece of all that follows.
            if text.len() >= self.bytes && self.ends_record(line, quotes)
                || text.len() >= 2 * self.bytes.max(START_BYTES)
            {
                break;
            }
        }
        if self.lines == lines_before {
            return Ok(None);
        }
        let (path, mut options) = (&self.input.path, tally.options.clone());
        options.columns.records_before = tally.records;
        let file = Decoded::from_bytes(path, text, None, &options)?;
        warn_of_mojibake(path, &[&file.text], &options);
        if self.is_plain {
            file.check(&file.text).map_err(|cause| Error::malformed(path, cause))?;
            let (offset, id) = (self.characters, path.file_name().unwrap_or_default().to_string_lossy());
            self.characters += file.text.chars().count();
            let records = Records { read: vec![Document::new(id, file.text)], skipped: Vec::new() };
            return tally.piece(records, offset).map(Some);
        }
        match text_forms::records(&self.input, &file, &options).map_err(Failure::into_error)? {
            Some(Contents::Many(mut records)) => {
                records.skipped.iter_mut().for_each(|record| move_down(record, lines_before));
                tally.piece(records, 0).map(Some)
            }
            _ if file.text.trim().is_empty() => Ok(Some(tally.piece(Records::new(), 0)?)),
            _ => Err(Error::malformed(
                path,
                format!("its form changes after line {lines_before}; split it there"),
            )),
        }
    }
}

fn count(bytes: &[u8], wanted: u8) -> usize {
    bytes.iter().filter(|&&byte| byte == wanted).count()
}

/// Gives a record of a piece its line in the file.
fn move_down(record: &mut Skipped, lines: usize) {
    if let Some(Ok(line)) = record.place.strip_prefix("line ").map(str::parse::<usize>) {
        record.place = format!("line {}", line + lines);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_same_as_whole(name: &str, text: String) {
        let (folder, options) = (tempfile::tempdir().unwrap(), ReadOptions::default());
        let path = folder.path().join(name);
        std::fs::write(&path, text).unwrap();
        for path in [&path, folder.path()] {
            let whole = read_corpus(path, &options).unwrap();
            let pieces: Vec<_> = read_corpus_in_pieces(path, &options, 200)
                .unwrap()
                .map(|piece| piece.unwrap().corpus)
                .collect();
            assert!(path.is_dir() || pieces.len() > 5, "{name}");
            assert_eq!(
                pieces.iter().flat_map(|piece| piece.documents.clone()).collect::<Vec<_>>(),
                whole.documents,
                "{name}"
            );
            assert_eq!(
                pieces.iter().flat_map(|piece| piece.skipped.clone()).collect::<Vec<_>>(),
                whole.skipped,
                "{name}"
            );
        }
    }

    fn rows(row: impl Fn(usize) -> String) -> String {
        (0..100).map(row).collect()
    }

    #[test]
    fn records_keep_their_ids_their_fields_and_their_lines() {
        let tabbed =
            |at| if at == 70 { "no tab\n".into() } else { format!("s{at}\tIt rains {at} times\r\n\n") };
        assert_same_as_whole("a.tsv", rows(tabbed));
        let quoted = rows(|at| format!("\"It rains,\nand \"\"pours\"\" {at} times\";{at}\n"));
        assert_same_as_whole("a.csv", format!("\u{feff}Our texts\n\nText;Year\n{quoted}"));
        assert_same_as_whole(
            "a.jsonl",
            rows(|at| if at == 70 { "{\n".into() } else { format!("{{\"text\": \"Rain {at}\"}}\n") }),
        );
    }

    #[test]
    fn pieces_of_plain_text_know_their_offsets() {
        let (folder, options) = (tempfile::tempdir().unwrap(), ReadOptions::default());
        let (path, mut joined) = (folder.path().join("corpus.fr"), String::new());
        std::fs::write(&path, rows(|at| format!("Il a gelé {at} fois.\r\n"))).unwrap();
        for piece in read_corpus_in_pieces(&path, &options, 200).unwrap().map(Result::unwrap) {
            assert_eq!((piece.offset, &*piece.corpus.documents[0].id), (joined.chars().count(), "corpus.fr"));
            joined += &piece.corpus.documents[0].text;
        }
        assert_eq!(joined, read_corpus(&path, &options).unwrap().documents[0].text);
    }
}
