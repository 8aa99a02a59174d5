//! The folder that results go into. A file appears there whole or not at all.

use std::fs::{File, TryLockError};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use bicorp_base::{Error, Result};
use serde::Serialize;
use tempfile::{NamedTempFile, TempPath};

use crate::cache::Cache;
use crate::memory::{HeldFiles, InMemory};
use crate::origins::{ORIGINS_FILE, Origins};
use crate::staged::Staged;

/// What the names of files that are still being written begin with.
const TEMPORARY_PREFIX: &str = ".bicorp-unfinished-";
const LOCK: &str = ".bicorp-lock";
const STAGES: &str = ".bicorp-stages";
const BUFFER_BYTES: usize = 1 << 17;

/// A folder for results.
#[derive(Clone, Debug)]
pub struct Output {
    folder: PathBuf,
    /// Files that must not be replaced, by their canonical paths.
    protected_inputs: Vec<PathBuf>,
    /// The new names of results that would have replaced an input.
    renamed_results: Arc<Mutex<Vec<String>>>,
    /// The files of the transaction that is under way.
    staged: Option<Arc<Staged>>,
    /// The system releases it when the last copy is dropped or the process is killed.
    _lock: Option<Arc<File>>,
    /// Where the files go instead, if there is no folder.
    pub(crate) memory: Option<InMemory>,
}

impl Output {
    /// Makes the folder if need be, and checks that it takes files before any long work is done. No other
    /// process can write results to it while this value lives.
    ///
    /// # Errors
    /// If it cannot be made or written to, or another run holds it.
    pub fn create(folder: impl Into<PathBuf>) -> Result<Output> {
        let output = Output::unlocked(folder)?;
        let (folder, path) = (&output.folder, output.folder.join(LOCK));
        let lock = File::create(&path).map_err(|cause| Error::write(path, cause))?;
        // Some network file systems have no locks, and are still good places for results.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(Error::busy(folder.clone()));
        }
        let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
        let left_by_killed_runs =
            entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(TEMPORARY_PREFIX));
        left_by_killed_runs.for_each(|entry| _ = std::fs::remove_file(entry.path()));
        Ok(Output { _lock: Some(Arc::new(lock)), ..output })
    }

    /// The same for a folder that is not ours, into which single files go.
    ///
    /// # Errors
    /// If it cannot be made or written to.
    #[doc(hidden)]
    pub fn unlocked(folder: impl Into<PathBuf>) -> Result<Output> {
        let folder = folder.into();
        let probe = std::fs::create_dir_all(&folder).and_then(|()| tempfile::tempfile_in(&folder));
        probe.map_err(|cause| Error::write(folder.clone(), cause))?;
        Ok(Output::new(folder, None))
    }

    /// An output that writes nothing to disk.
    #[doc(hidden)]
    pub fn in_memory(memory: InMemory) -> Output {
        Output::new(PathBuf::new(), Some(memory))
    }

    fn new(folder: PathBuf, memory: Option<InMemory>) -> Output {
        let (protected_inputs, renamed_results) = Default::default();
        Output { folder, protected_inputs, renamed_results, staged: None, _lock: None, memory }
    }

    /// Whether it has no folder.
    #[doc(hidden)]
    pub fn is_in_memory(&self) -> bool {
        self.memory.is_some()
    }

    /// Where the stages behind its results are kept.
    #[doc(hidden)]
    pub fn cache(&self) -> Cache {
        match &self.memory {
            Some(memory) => Cache::Memory(memory.stages.clone()),
            None => Cache::Folder(self.folder.join(STAGES)),
        }
    }

    /// Protects these input files and folders. A result that would replace such a file gets `new-`
    /// before its name.
    ///
    /// # Errors
    /// If the folder lies in one of them, where its files would be read as documents.
    #[doc(hidden)]
    pub fn protecting_inputs<'a>(
        self,
        protected_inputs: impl IntoIterator<Item = &'a Path>,
    ) -> Result<Output> {
        let protected_inputs: Vec<PathBuf> =
            protected_inputs.into_iter().filter_map(|path| path.canonicalize().ok()).collect();
        let own = self.folder.canonicalize().unwrap_or_default();
        if let Some(ancestor) = protected_inputs.iter().find(|input| own.starts_with(input)) {
            return Err(Error::option(
                "the output folder",
                self.folder.display(),
                format!("outside {}", ancestor.display()),
            ));
        }
        Ok(Output { protected_inputs, ..self })
    }

    /// The files that were written under a new name, since an input has the usual one.
    #[doc(hidden)]
    pub fn renamed_results(&self) -> Vec<String> {
        let mut names = self.renamed_results.lock().map(|names| names.clone()).unwrap_or_default();
        names.sort_unstable();
        names
    }

    /// Where it is.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Saves the results of the corpora with one fingerprint, and replaces no earlier file until all are written. Gives
    /// the names of the files there that came from other corpora.
    ///
    /// # Errors
    /// Those of `save`, and if a file cannot be moved into place.
    #[doc(hidden)]
    pub fn transaction(&self, origin: u128, save: impl FnOnce(&Output) -> Result<()>) -> Result<Vec<String>> {
        if self.is_in_memory() {
            return save(self).map(|()| Vec::new());
        }
        let staged = Arc::<Staged>::default();
        save(&Output { staged: Some(Arc::clone(&staged)), ..self.clone() })?;
        staged.wait(&self.folder)?;
        let mut origins = Origins::read(&self.folder);
        for (name, file) in staged.take_files() {
            self.commit(&name, file)?;
            origins.insert(name, origin);
        }
        // The results are in place, and this file only serves a later warning.
        _ = self.json(ORIGINS_FILE, &origins);
        Ok(origins.stale_files(&self.folder, origin))
    }

    /// Waits until a transaction's files are on the disk, after which only their renaming can fail.
    #[doc(hidden)]
    pub fn wait_for_disk(&self) -> Result<()> {
        self.staged.iter().try_for_each(|staged| staged.wait(&self.folder))
    }

    fn commit(&self, name: &str, file: TempPath) -> Result<()> {
        let path = self.folder.join(name);
        file.persist(&path).map_err(|failure| Error::write(path, failure.error))
    }

    /// Writes a file atomically: under a temporary name, which is then renamed.
    #[doc(hidden)]
    pub fn file(&self, name: &str, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        if self.takes_only_tables() {
            return Ok(());
        }
        let mut file = self.open(name)?;
        file.append(write)?;
        file.finish()
    }

    /// Begins a file that is written in parts.
    #[doc(hidden)]
    pub fn open(&self, name: &str) -> Result<OpenFile<'_>> {
        if let Some(memory) = &self.memory {
            let writer = Writer::Memory(Vec::new(), &memory.results);
            return Ok(OpenFile { output: self, name: name.to_owned(), writer });
        }
        let path = self.folder.join(name);
        if path.canonicalize().is_ok_and(|path| self.protected_inputs.contains(&path)) {
            let name = format!("new-{name}");
            self.renamed_results.lock().iter_mut().for_each(|names| names.push(name.clone()));
            return self.open(&name);
        }
        // Opened as an ordinary file, since a temporary one would be readable by its owner only.
        let create = |path: &Path| File::create_new(path);
        let file = tempfile::Builder::new().prefix(TEMPORARY_PREFIX).make_in(&self.folder, create);
        let file = file.map_err(|cause| Error::write(path, cause))?;
        let writer = Writer::Disk(BufWriter::with_capacity(BUFFER_BYTES, file));
        Ok(OpenFile { output: self, name: name.to_owned(), writer })
    }

    #[doc(hidden)]
    pub fn json(&self, name: &str, value: &impl Serialize) -> Result<()> {
        self.file(name, |file| {
            serde_json::to_writer_pretty(&mut *file, value)?;
            writeln!(file)
        })
    }
}

/// A file under a temporary name, which is removed unless it is finished.
pub struct OpenFile<'a> {
    output: &'a Output,
    name: String,
    writer: Writer<'a>,
}

enum Writer<'a> {
    Disk(BufWriter<NamedTempFile>),
    /// The bytes so far, and the files that they will join.
    Memory(Vec<u8>, &'a HeldFiles),
}

impl OpenFile<'_> {
    pub fn append(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let writer: &mut dyn Write = match &mut self.writer {
            Writer::Disk(file) => file,
            Writer::Memory(bytes, _) => bytes,
        };
        write(writer).map_err(|cause| Error::write(self.output.folder.join(&self.name), cause))
    }

    pub fn finish(self) -> Result<()> {
        let OpenFile { output, name, writer } = self;
        let writer = match writer {
            Writer::Disk(file) => file,
            Writer::Memory(bytes, files) => {
                files.lock().insert(name, bytes);
                return Ok(());
            }
        };
        let failed = |cause| Error::write(output.folder.join(&name), cause);
        let file = writer.into_inner().map_err(|failure| failed(failure.into_error()))?;
        if let Some(staged) = &output.staged {
            return staged.add(&name, file).map_err(failed);
        }
        file.as_file().sync_all().map_err(failed)?;
        output.commit(&name, file.into_temp_path())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_earlier_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let output = Output::unlocked(folder.path()).unwrap();
        output.table("a.tsv", &["x", "y"], |table| table.row(&[&"one\ttwo\nthree", &4])).unwrap();
        let failed = output.table("a.tsv", &["x"], |_| Err(io::Error::other("disk full")));
        assert!(failed.unwrap_err().to_string().contains("a.tsv: disk full"));
        assert_eq!(std::fs::read_to_string(folder.path().join("a.tsv")).unwrap(), "x\ty\none two three\t4\n");
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
