//! Parallel text in batches, so that any length of it is read in the same memory.

use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use bicorp_base::{Both, Error, Result, Side};
use bicorp_index::{Bitext, Skipped, TextPair};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{read_parallel, read_rows};
use crate::binary_tables::{is_workbook, stream_as_csv};
use crate::compression::{self, extension};
use crate::decode::Decoded;
use crate::options::ReadOptions;
use crate::records::Records;

const BATCH_LINES: usize = 20_000;
/// A longer line is no pair of sentences, and would have to be held whole.
const MAX_LINE_BYTES: u64 = 16 << 20;
/// A batch ends early at this size.
const BATCH_BYTES: usize = 32 << 20;
/// A batch goes on to the end of a quoted field, but no more lines than this, since the quote may be a stray one.
const MAX_FIELD_LINES: usize = 100;

/// The batches of what [`read_parallel`] reads, where the file `-` is standard input. Each has its own skipped
/// records, and rows are numbered through all. TMX, workbooks and Parquet come as one batch.
pub struct ParallelStream {
    name: String,
    options: ReadOptions,
    source: Source,
    /// The rows and the lines of the batches so far.
    rows: usize,
    lines: usize,
    skipped: usize,
}

enum Source {
    Whole(Option<Bitext>),
    /// With the lines up to its header, which every batch is read under.
    Rows(Lines, String),
    Moses(Both<Lines>),
}

impl ParallelStream {
    /// # Errors
    /// If the input cannot be opened, and those of [`read_parallel`] for what comes as one batch.
    pub fn open(files: &[PathBuf], options: &ReadOptions) -> Result<ParallelStream> {
        let is_whole = |path: &PathBuf| is_workbook(path) || matches!(&*extension(path), "tmx" | "xml");
        let source = match files {
            [path] if !is_whole(path) => Source::Rows(Lines::open(path, options)?, String::new()),
            [source, target] if source != target => {
                Source::Moses(Both::new(source, target).map(|path| Lines::open(path, options)).transpose()?)
            }
            _ => Source::Whole(Some(read_parallel(files, options)?)),
        };
        let name = files.iter().map(|path| path.display().to_string()).collect::<Vec<_>>().join(" and ");
        Ok(ParallelStream { name, options: options.clone(), source, rows: 0, lines: 0, skipped: 0 })
    }

    fn batch(&mut self) -> Result<Option<Bitext>> {
        let (path, first_row, first_line) = (Path::new(&self.name), self.rows, self.lines);
        let mut records = match &mut self.source {
            Source::Whole(bitext) => return Ok(bitext.take()),
            Source::Rows(lines, heading) => {
                let (mut text, above) = (heading.clone(), heading.lines().count());
                let count = lines.read_batch(&mut text)?;
                if count == 0 {
                    return self.end();
                }
                let file = lines.decoded(text)?;
                let (mut records, _, header) = read_rows(&file, path, self.options.languages.as_ref())?;
                *heading = file.text.split_inclusive('\n').take(header).collect();
                self.rows += if header == 0 { count } else { records.read.len() + records.skipped.len() };
                self.lines += count;
                records.skipped.iter_mut().for_each(|record| move_down(record, first_line - above));
                records
            }
            Source::Moses(lines) => {
                let Some(mut records) = moses_batch(lines, first_line)? else { return self.end() };
                self.rows += records.read.len() + records.skipped.len();
                self.lines = self.rows;
                records.skipped.iter_mut().for_each(|record| move_down(record, first_line));
                records
            }
        };
        records.read.iter_mut().for_each(|pair| pair.row += first_row);
        self.skipped += records.skipped.len();
        records.check_share(self.skipped, self.rows, path, &self.options)?;
        let (name, languages) = (self.name.clone(), self.options.languages.clone());
        Ok(Some(Bitext { name, pairs: records.read, languages, skipped: records.skipped }))
    }

    fn end(&self) -> Result<Option<Bitext>> {
        if self.rows > self.skipped {
            return Ok(None);
        }
        Err(Error::malformed(&self.name, "holds no pairs; give at least one text and its translation"))
    }
}

impl Iterator for ParallelStream {
    type Item = Result<Bitext>;

    fn next(&mut self) -> Option<Result<Bitext>> {
        let batch = self.batch().transpose();
        if !matches!(batch, Some(Ok(_))) {
            self.source = Source::Whole(None);
        }
        batch
    }
}

/// Renumbers a record of a batch by the lines of the whole input.
fn move_down(record: &mut Skipped, lines: usize) {
    if let Some(line) = record.place.strip_prefix("line ").and_then(|line| line.parse::<usize>().ok()) {
        record.place = format!("line {}", line + lines);
    }
}

/// The next lines of two files, of which `before` have been read.
fn moses_batch(files: &mut Both<Lines>, before: usize) -> Result<Option<Records<TextPair>>> {
    let (mut records, mut bytes) = (Records::new(), 0);
    for row in 1..=BATCH_LINES {
        let mut texts = Both::<String>::default();
        let has_line = Both::from_fn(|side| files[side].read_line(&mut texts[side])).transpose()?;
        if let Some(short) = Side::BOTH.into_iter().find(|&side| !has_line[side]) {
            // Editors leave blank lines at the end, which shift nothing.
            let (long, text) = (&mut files[short.other()], &mut texts[short.other()]);
            while text.trim().is_empty() && long.read_line(text)? {}
            if text.trim().is_empty() {
                break;
            }
            let (lines, other) = (before + row - 1, long.path.display());
            let problem = format!(
                "has {lines} lines and {other} has more; each line must translate the same line of the other file"
            );
            return Err(Error::malformed(&files[short].path, problem));
        }
        bytes += texts.source.len() + texts.target.len();
        let texts =
            Both::from_fn(|side| files[side].decoded(std::mem::take(&mut texts[side]))).transpose()?;
        let checked = Side::BOTH.iter().try_for_each(|&side| texts[side].check(&texts[side].text));
        records
            .push(checked.map(|()| TextPair::new(row, texts.as_ref().map(|line| line.text.trim()))), || {
                format!("line {row}")
            });
        if bytes > BATCH_BYTES {
            break;
        }
    }
    Ok((!records.read.is_empty() || !records.skipped.is_empty()).then_some(records))
}

/// The decoded lines of one input.
struct Lines {
    path: PathBuf,
    encoding: &'static str,
    reader: BufReader<Box<dyn Read>>,
}

impl Lines {
    fn open(path: &Path, options: &ReadOptions) -> Result<Lines> {
        if let Some(rows) = stream_as_csv(path)? {
            return Ok(Lines { path: path.into(), encoding: "UTF-8", reader: BufReader::new(rows) });
        }
        let (encoding, bytes) = (
            options.encoding_of(path, None),
            compression::stream(path).map_err(|cause| Error::read(path, cause))?,
        );
        let text = DecodeReaderBytesBuilder::new().encoding(Some(encoding)).bom_override(true).build(bytes);
        Ok(Lines { path: path.into(), encoding: encoding.name(), reader: BufReader::new(Box::new(text)) })
    }

    /// Appends a line, unless there is none left.
    fn read_line(&mut self, text: &mut String) -> Result<bool> {
        let read = (&mut self.reader).take(MAX_LINE_BYTES).read_line(text);
        let bytes = read
            .map_err(|cause| Error::malformed(&self.path, format!("cannot be read to its end: {cause}")))?;
        if bytes as u64 == MAX_LINE_BYTES {
            let what = format!("the length in bytes of a line of {}", self.path.display());
            return Err(Error::too_large(what, MAX_LINE_BYTES as usize, "give one pair a line"));
        }
        Ok(bytes > 0)
    }

    /// Appends a batch of lines, and counts them.
    fn read_batch(&mut self, text: &mut String) -> Result<usize> {
        let (mut count, mut extra, mut is_quoted) = (0, 0, false);
        loop {
            let (start, is_full) = (text.len(), count >= BATCH_LINES || text.len() > BATCH_BYTES);
            if (is_full && (!is_quoted || extra == MAX_FIELD_LINES)) || !self.read_line(text)? {
                return Ok(count);
            }
            is_quoted ^= text[start..].matches('"').count() % 2 == 1;
            (count, extra) = (count + 1, extra + usize::from(is_full));
        }
    }

    /// A stream does not tell its undecodable bytes from a U+FFFD that was written, so both are refused.
    fn decoded(&self, text: String) -> Result<Decoded> {
        Decoded::new(&self.path, text.into(), self.encoding, true)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ROWS: usize = 2 * BATCH_LINES + 7;

    fn lines(line: impl Fn(usize) -> String) -> String {
        (1..=ROWS).map(|row| line(row) + "\r\n").collect()
    }

    fn written(folder: &Path, files: &[(&str, &str)]) -> Vec<PathBuf> {
        let write =
            |(name, text): &(&str, &str)| std::fs::write(folder.join(name), text).map(|()| folder.join(name));
        files.iter().map(write).collect::<std::io::Result<_>>().unwrap()
    }

    #[test]
    fn batches_hold_what_the_whole_file_does() {
        let is_bad = |row: usize| row == BATCH_LINES + 5;
        let barred = lines(|row| if is_bad(row) { "no bars".into() } else { format!("a {row} ||| b") });
        let quoted = lines(|row| if is_bad(row) { "a,b,c".into() } else { format!("\"a\n{row}\n.\",b") });
        let table = format!("\u{feff}My pairs\n\nsource_text,target_text\n{quoted}");
        let (english, french) = (lines(|row| format!("a {row}")), lines(|row| format!("b {row}")) + "\n\n");
        let (folder, options) = (tempfile::tempdir().unwrap(), ReadOptions::default());
        for files in
            [&[("pairs.txt", &*barred)][..], &[("pairs.csv", &table)], &[("a", &english), ("b", &french)]]
        {
            let paths = written(folder.path(), files);
            let whole = read_parallel(&paths, &options).unwrap();
            let batches: Vec<Bitext> =
                ParallelStream::open(&paths, &options).unwrap().map(Result::unwrap).collect();
            assert!(batches.len() >= 3);
            assert!(batches.iter().flat_map(Bitext::pairs).eq(whole.pairs()), "{paths:?}");
            assert_eq!(
                batches.iter().flat_map(Bitext::skipped).cloned().collect::<Vec<_>>(),
                whole.skipped()
            );
        }
    }

    #[test]
    fn files_of_unequal_length_and_empty_ones_are_errors() {
        let folder = tempfile::tempdir().unwrap();
        let error = |files: &[(&str, &str)]| {
            let stream =
                ParallelStream::open(&written(folder.path(), files), &ReadOptions::default()).unwrap();
            stream.filter_map(Result::err).next().unwrap().to_string()
        };
        assert!(error(&[("a", "one\n\n\nfour\n"), ("b", "un\n")]).contains("has 1 lines"));
        assert!(error(&[("empty", "")]).contains("holds no pairs"));
    }
}
