//! Which corpora each result in a folder came from, so that leftovers are not taken for new results.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Serialize;

pub(super) const ORIGINS_FILE: &str = ".bicorp-origins";

/// The fingerprint of the corpora, by file name.
#[derive(Serialize)]
#[serde(transparent)]
pub(super) struct Origins(BTreeMap<String, String>);

impl Origins {
    /// Empty if the list is missing or damaged, since it only serves a warning.
    pub fn read(folder: &Path) -> Origins {
        let bytes = std::fs::read(folder.join(ORIGINS_FILE)).unwrap_or_default();
        Origins(serde_json::from_slice(&bytes).unwrap_or_default())
    }

    pub fn insert(&mut self, name: String, origin: u128) {
        self.0.insert(name, origin.to_string());
    }

    /// The files that are still there and have another origin.
    pub fn stale_files(self, folder: &Path, origin: u128) -> Vec<String> {
        let others = self.0.into_iter().filter(|(_, other)| *other != origin.to_string());
        others.map(|(name, _)| name).filter(|name| folder.join(name).exists()).collect()
    }
}
