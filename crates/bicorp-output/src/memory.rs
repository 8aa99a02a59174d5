//! Files that are held in memory, for a caller that wants none on disk.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// What takes the place of a folder of results.
#[derive(Clone, Debug, Default)]
pub struct InMemory {
    pub results: HeldFiles,
    /// The cached stages, which several outputs may share.
    pub stages: HeldFiles,
}

/// Files by their names. Clones share them.
#[derive(Clone, Debug, Default)]
pub struct HeldFiles(Arc<Mutex<BTreeMap<String, Vec<u8>>>>);

impl HeldFiles {
    pub(crate) fn lock(&self) -> MutexGuard<'_, BTreeMap<String, Vec<u8>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Gives them all, and leaves none.
    pub fn take(&self) -> BTreeMap<String, Vec<u8>> {
        std::mem::take(&mut self.lock())
    }
}
