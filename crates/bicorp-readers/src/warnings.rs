//! Doubts about files that were read all the same.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

/// Files that one warning names.
const MAX_NAMED_FILES: usize = 10;

/// The files that each doubt is about. Clones share them, and the order of reading leaves no trace.
#[derive(Clone, Debug, Default)]
pub struct Warnings(Arc<Mutex<BTreeMap<String, BTreeSet<String>>>>);

impl Warnings {
    pub(crate) fn add(&self, path: &Path, doubt: String) {
        let mut doubts = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        doubts.entry(doubt).or_default().insert(path.display().to_string());
    }

    /// A line for each doubt since the last call.
    pub fn take(&self) -> Vec<String> {
        let line = |(doubt, files): (String, BTreeSet<String>)| {
            let named = files.iter().take(MAX_NAMED_FILES).cloned().collect::<Vec<_>>().join(", ");
            match files.len().saturating_sub(MAX_NAMED_FILES) {
                0 => format!("{named}: {doubt}"),
                more => format!("{named} and {more} more: {doubt}"),
            }
        };
        let doubts = std::mem::take(&mut *self.0.lock().unwrap_or_else(PoisonError::into_inner));
        doubts.into_iter().map(line).collect()
    }
}
