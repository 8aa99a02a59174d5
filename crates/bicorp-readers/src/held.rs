//! Inputs that a caller holds in memory, and names as if they were files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bicorp_base::Result;
use bicorp_index::Dictionary;

use crate::compression;

/// Each hides any file of its name.
#[derive(Clone, Debug, Default)]
pub struct HeldInputs {
    /// The bytes of files, which are read and checked as any other. Text is in UTF-8.
    pub files: BTreeMap<PathBuf, Arc<[u8]>>,
    pub dictionaries: BTreeMap<PathBuf, Arc<Dictionary>>,
}

impl HeldInputs {
    /// The bytes of that name, or else those of the file, decompressed.
    pub(crate) fn read(&self, path: &Path) -> Result<Vec<u8>> {
        self.files.get(path).map_or_else(|| compression::read(path), |bytes| Ok(bytes.to_vec()))
    }
}
