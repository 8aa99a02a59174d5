//! Files that keep their temporary names until all of a result's are on the disk.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use bicorp_base::{Error, Result};
use tempfile::{NamedTempFile, TempPath};

#[derive(Debug, Default)]
pub(crate) struct Staged {
    /// By their own names.
    files: Mutex<BTreeMap<String, TempPath>>,
    /// A thread for each file, so that no thread with work to do waits for the disk.
    syncs: Mutex<Vec<(String, JoinHandle<io::Result<()>>)>>,
}

impl Staged {
    /// Takes a file that has been written, and starts to sync it.
    pub fn add(&self, name: &str, file: NamedTempFile) -> io::Result<()> {
        let (file, path) = file.into_parts();
        let sync = thread::Builder::new().spawn(move || file.sync_all())?;
        locked(&self.syncs).push((name.into(), sync));
        locked(&self.files).insert(name.into(), path);
        Ok(())
    }

    /// Waits until the files so far are on the disk. `folder` is theirs.
    pub fn wait(&self, folder: &Path) -> Result<()> {
        let syncs = std::mem::take(&mut *locked(&self.syncs));
        syncs.into_iter().try_for_each(|(name, sync)| {
            sync.join()
                .expect("syncing does not panic")
                .map_err(|cause| Error::write(folder.join(name), cause))
        })
    }

    pub fn take_files(&self) -> BTreeMap<String, TempPath> {
        std::mem::take(&mut locked(&self.files))
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
