//! Parallel text in batches, so that any length of it is read in the same memory.

use std::path::{Path, PathBuf};

use bicorp_base::{Both, Error, Result, Side};
use bicorp_index::Bitext;

use super::elements::Elements;
use super::input::{Form, Input};
use super::moses::Moses;
use super::rows::{Rows, Workbook};
use super::units::Units;
use super::{BatchSize, Batches, objects, po, tmx, xliff};
use crate::binary_tables::is_workbook;
use crate::decode::{Decoded, warn_of_mojibake};
use crate::options::ReadOptions;

/// The batches of what [`read_parallel`](super::read_parallel) reads. Each has its own skipped records, and rows
/// are numbered through all. A workbook comes as one batch.
pub struct ParallelStream {
    name: String,
    paths: Both<PathBuf>,
    options: ReadOptions,
    size: BatchSize,
    /// `None` after the end or an error.
    reader: Option<Box<dyn Batches>>,
    /// The records of the batches so far.
    read: usize,
    skipped: usize,
}

impl ParallelStream {
    /// # Errors
    /// If the input cannot be opened, or is in a form that is not read.
    pub fn open(files: &[PathBuf], options: &ReadOptions) -> Result<ParallelStream> {
        let paths: Vec<&Path> = files.iter().map(PathBuf::as_path).collect();
        ParallelStream::in_batches_of(BatchSize::STREAMED, &paths, options)
    }

    pub(super) fn in_batches_of(size: BatchSize, paths: &[&Path], options: &ReadOptions) -> Result<Self> {
        let reader = match *paths {
            [path] => reader_of(path, size, options)?,
            [source, target] => Box::new(Moses::open(Both::new(source, target), size, options)?),
            _ => return Err(Error::option("the number of files of parallel text", paths.len(), "1 or 2")),
        };
        let name = paths.iter().map(|path| path.display().to_string()).collect::<Vec<_>>().join(" and ");
        let paths = Both::new(paths[0].into(), paths[paths.len() - 1].into());
        Ok(ParallelStream {
            name,
            paths,
            options: options.clone(),
            size,
            reader: Some(reader),
            read: 0,
            skipped: 0,
        })
    }

    pub(super) fn no_pairs(&self) -> Error {
        Error::malformed(&self.paths.source, "holds no pairs; give at least one text and its translation")
    }

    fn batch(&mut self) -> Result<Option<Bitext>> {
        let Some(reader) = &mut self.reader else { return Ok(None) };
        let Some((records, stated)) = reader.next_batch(self.size, &self.options)? else {
            return if self.read > 0 { Ok(None) } else { Err(self.no_pairs()) };
        };
        self.read += records.read.len();
        self.skipped += records.skipped.len();
        records.check_share(self.skipped, self.read + self.skipped, &self.paths.source, &self.options)?;
        for side in Side::BOTH {
            let texts: Vec<&str> = records.read.iter().map(|pair| &*pair.texts[side]).collect();
            warn_of_mojibake(&self.paths[side], &texts, &self.options);
        }
        let (name, languages) = (self.name.clone(), self.options.languages.clone().or(stated));
        Ok(Some(Bitext { name, pairs: records.read, languages, skipped: records.skipped }))
    }
}

impl Iterator for ParallelStream {
    type Item = Result<Bitext>;

    fn next(&mut self) -> Option<Result<Bitext>> {
        let batch = self.batch().transpose();
        if !matches!(batch, Some(Ok(_))) {
            self.reader = None;
        }
        batch
    }
}

fn reader_of(path: &Path, size: BatchSize, options: &ReadOptions) -> Result<Box<dyn Batches>> {
    if is_workbook(path) {
        return Ok(Box::new(Workbook { path: path.into(), table: Some(Decoded::read(path, options)?) }));
    }
    let (input, wanted) = (Input::open(path, size, options)?, options.languages.clone());
    let units = match input.form {
        Form::Lines => return Ok(Box::new(Rows::new(input.into_text(options)?))),
        Form::JsonLines => objects::lines(input.into_text(options)?, wanted),
        Form::Po => po::units(input.into_text(options)?, wanted),
        Form::Xml => {
            let elements = Elements::open(input.into_text(options)?)?;
            if elements.root() == "tmx" { tmx::units(elements) } else { xliff::units(elements, wanted) }
        }
        #[cfg(feature = "parquet")]
        Form::Parquet => super::parquet::units(input, wanted)?,
        #[cfg(not(feature = "parquet"))]
        Form::Parquet => return Err(Error::missing_feature(path.display(), "parquet")),
    };
    Ok(Box::new(Units::new(path, units, options)))
}

#[cfg(test)]
mod tests {
    use super::super::read_parallel;
    use super::*;

    const SIZE: BatchSize = BatchSize { records: 20, bytes: usize::MAX };
    const ROWS: usize = 2 * SIZE.records + 7;

    fn lines(line: impl Fn(usize) -> String) -> String {
        (1..=ROWS).map(|row| line(row) + "\r\n").collect()
    }

    /// Lines, of which one in the second batch is `bad`.
    fn with_one(bad: &str, line: impl Fn(usize) -> String) -> String {
        lines(|row| if row == SIZE.records + 5 { bad.into() } else { line(row) })
    }

    fn written(folder: &Path, files: &[(&str, &str)]) -> Vec<PathBuf> {
        let write =
            |(name, text): &(&str, &str)| std::fs::write(folder.join(name), text).map(|()| folder.join(name));
        files.iter().map(write).collect::<std::io::Result<_>>().unwrap()
    }

    #[test]
    fn batches_hold_what_the_whole_file_does() {
        let barred = with_one("no bars", |row| format!("a {row} ||| b"));
        let quoted = with_one("a,b,c", |row| format!("\"a\n{row}\n.\",b"));
        let table = format!("\u{feff}My pairs\n\nsource_text,target_text\n{quoted}");
        let (english, french) = (lines(|row| format!("a {row}")), lines(|row| format!("b {row}")) + "\n\n");
        let units = with_one("<tu>&</tu>", |row| {
            format!("<tu><tuv lang='en'><seg>a {row}</seg></tuv><tuv lang='fr'><seg>b</seg></tuv></tu>")
        });
        let memory = format!("<tmx><body>{units}</body></tmx>");
        let catalogue = with_one("msgid \"a\"", |row| format!("msgid \"a {row}\"\nmsgstr \"b\"\n"));
        let objects = with_one("{", |row| format!(r#"{{"translation": {{"en": "a {row}", "fr": "b"}}}}"#));
        let (folder, options) = (tempfile::tempdir().unwrap(), ReadOptions::default());
        let forms: [&[(&str, &str)]; 6] = [
            &[("pairs.txt", &barred)],
            &[("pairs.csv", &table)],
            &[("a", &english), ("b", &french)],
            &[("memory", &memory)],
            &[("catalogue", &catalogue)],
            &[("objects", &objects)],
        ];
        for files in forms {
            let paths = written(folder.path(), files);
            let whole = read_parallel(&paths, &options).unwrap();
            assert_eq!(whole.pairs().len() + whole.skipped().len(), ROWS, "{paths:?}");
            let paths: Vec<&Path> = paths.iter().map(PathBuf::as_path).collect();
            let batches: Vec<Bitext> =
                ParallelStream::in_batches_of(SIZE, &paths, &options).unwrap().map(Result::unwrap).collect();
            assert!(batches.len() >= 3);
            assert!(batches.iter().flat_map(Bitext::pairs).eq(whole.pairs()), "{paths:?}");
            assert!(batches.iter().flat_map(Bitext::skipped).eq(whole.skipped()), "{paths:?}");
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
        assert!(error(&[("a", "one\n\n\nfour\n"), ("b", "un\n")]).contains("has 4 lines and"));
        assert!(error(&[("empty", "")]).contains("holds no pairs"));
    }
}
