//! A stage's result, kept for a later run: a line of two hashes, then JSON.
//!
//! It is a cache and never a user's only copy. So it has no version, and is not synced: the first hash names
//! what it was computed from, and the second finds a file that was cut short or damaged.

use std::path::PathBuf;

use bicorp_base::{Error, Result, fingerprint};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::memory::HeldFiles;

/// Where each stage's latest result is kept, under its name.
#[derive(Clone, Debug)]
pub enum Cache {
    Folder(PathBuf),
    Memory(HeldFiles),
}

impl Cache {
    /// The result, if it is intact and was written under this key.
    pub fn read<T: DeserializeOwned>(&self, name: &str, key: u128) -> Option<T> {
        let text = match self {
            Cache::Folder(folder) => std::fs::read_to_string(folder.join(name)).ok()?,
            Cache::Memory(files) => String::from_utf8(files.lock().get(name)?.clone()).ok()?,
        };
        let (_, body) = text.split_once('\n').filter(|&(first, body)| first == header(key, body))?;
        serde_json::from_str(body).ok()
    }

    pub fn write(&self, name: &str, key: u128, result: &impl Serialize) -> Result<()> {
        let body = serde_json::to_string(result).map_err(|cause| Error::write(name, cause.into()))?;
        let text = [header(key, &body), body].join("\n");
        match self {
            Cache::Folder(folder) => std::fs::create_dir_all(folder)
                .and_then(|()| std::fs::write(folder.join(name), text))
                .map_err(|cause| Error::write(folder.join(name), cause))?,
            Cache::Memory(files) => _ = files.lock().insert(name.into(), text.into_bytes()),
        }
        Ok(())
    }
}

fn header(key: u128, body: &str) -> String {
    format!("{key:032x} {:032x}", fingerprint(&body))
}
