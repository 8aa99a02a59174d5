//! One file of a corpus, wherever it is: on disk, in a zip archive, or in memory.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};

use bicorp_base::Error;
use encoding_rs::Encoding;

use crate::compression::{self, extension};
use crate::limits::{copy_within, decompression_allowance};

pub(super) type Archive<'a> = zip::ZipArchive<Cursor<&'a [u8]>>;

/// Why a file gave no documents.
pub(super) enum Failure {
    /// Among other files, it is one unreadable record.
    Record(Error),
    /// It ends the run: nobody can tell how much a damaged archive held, and skipping a file that needs a
    /// missing feature would make the corpus depend on the build.
    Run(Error),
}

impl Failure {
    pub fn into_error(self) -> Error {
        let (Failure::Record(error) | Failure::Run(error)) = self;
        error
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        if matches!(error, Error::MissingFeature { .. }) {
            Failure::Run(error)
        } else {
            Failure::Record(error)
        }
    }
}

pub(super) type Outcome<T> = Result<T, Failure>;

#[derive(Clone)]
pub(super) enum Source<'a> {
    Disk,
    /// A zip archive, and the number of a member.
    Member(&'a Archive<'a>, usize),
    Memory(&'a [u8]),
}

pub(super) struct Input<'a> {
    /// What messages and patterns call it.
    pub path: PathBuf,
    pub source: Source<'a>,
    /// In lower case, and without that of its compression.
    pub extension: String,
    pub compression: Option<&'static str>,
    /// Whether the user named this very file, and not a folder or archive that holds it.
    pub is_given: bool,
    /// The encoding that was named outside it.
    pub encoding: Option<&'static Encoding>,
}

impl<'a> Input<'a> {
    pub fn new(path: PathBuf, source: Source<'a>) -> Input<'a> {
        let (extension, compression) = (extension(&path), compression::named_by(&path));
        Input { path, source, extension, compression, is_given: false, encoding: None }
    }

    /// The file of another name in the same folder.
    pub fn beside(&self, name: &str) -> Input<'a> {
        let source = match &self.source {
            Source::Disk => Source::Disk,
            Source::Member(archive, own) => {
                let own = archive.name_for_index(*own).and_then(Result::ok).unwrap_or_default();
                let folder = &own[..own.rfind('/').map_or(0, |slash| slash + 1)];
                let number = archive.index_for_name(&format!("{folder}{name}"));
                number.map_or(Source::Memory(&[]), |number| Source::Member(archive, number))
            }
            Source::Memory(_) => Source::Memory(&[]),
        };
        Input::new(self.path.with_file_name(name), source)
    }

    pub fn refuse(&self, cause: impl Into<String>) -> Failure {
        Failure::Record(Error::malformed(&self.path, cause))
    }

    /// Its bytes before any decompression; 0 if it cannot be opened.
    pub fn size(&self) -> u64 {
        match &self.source {
            Source::Disk => self.path.metadata().map_or(0, |data| data.len()),
            Source::Member(archive, number) => {
                Archive::clone(archive).by_index_raw(*number).map_or(0, |member| member.size())
            }
            Source::Memory(bytes) => bytes.len() as u64,
        }
    }

    /// Gives `read` the decompressed bytes from their start.
    pub fn stream<T>(&self, read: impl FnOnce(&mut dyn BufRead) -> io::Result<T>) -> Outcome<T> {
        let mut archive;
        let raw: Box<dyn Read + '_> = match &self.source {
            Source::Disk => Box::new(File::open(&self.path).map_err(|cause| Error::read(&self.path, cause))?),
            Source::Member(shared, number) => {
                archive = Archive::clone(shared);
                let member = archive
                    .by_index(*number)
                    .map_err(|cause| self.refuse(compression::unpacking_error(cause)))?;
                // The archive's allowance was checked against the sizes that it states.
                let stated = member.size();
                Box::new(member.take(stated.saturating_add(1)))
            }
            Source::Memory(bytes) => Box::new(*bytes),
        };
        compression::decoder(BufReader::new(raw), self.compression.unwrap_or_default())
            .and_then(|decoder| read(&mut BufReader::new(decoder)))
            .map_err(|cause| Failure::Run(Error::malformed(&self.path, compression::unpacking_error(cause))))
    }

    /// Its first bytes, up to `count`.
    pub fn start(&self, count: usize) -> Outcome<Vec<u8>> {
        let mut bytes = Vec::new();
        self.stream(|stream| stream.take(count as u64).read_to_end(&mut bytes)).map(|_| bytes)
    }

    pub fn bytes(&self) -> Outcome<Vec<u8>> {
        let mut bytes =
            Vec::with_capacity(if matches!(self.source, Source::Disk) { self.size() as usize } else { 0 });
        self.stream(|stream| copy_within(stream, &mut bytes, &mut self.allowance())).map(|()| bytes)
    }

    /// Whether it decompresses to more than `limit` bytes. None of them is held.
    pub fn is_larger_than(&self, limit: u64) -> Outcome<bool> {
        if self.compression.is_none() {
            return Ok(self.size() > limit);
        }
        let mut left = self.allowance();
        self.stream(|stream| copy_within(stream.take(limit + 1), &mut io::sink(), &mut left))?;
        Ok(self.allowance() - left > limit)
    }

    pub fn allowance(&self) -> u64 {
        decompression_allowance(self.size() as usize)
    }
}

/// Whether it is standard input or another pipe, which can be read only once.
pub fn is_pipe(path: &Path) -> bool {
    path == Path::new("-") || path.metadata().is_ok_and(|data| !data.is_file() && !data.is_dir())
}
