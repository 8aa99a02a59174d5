//! A stage's result, kept for a later run: a line of two hashes, then JSON.
//!
//! It is a cache and never a user's only copy. So it has no version, and is not synced: the first hash names
//! what it was computed from, and the second finds a file that was cut short or damaged.

use std::path::Path;

use bicorp_base::{Error, Result, fingerprint};
use serde::Serialize;
use serde::de::DeserializeOwned;

fn header(key: u128, body: &str) -> String {
    format!("{key:032x} {:032x}", fingerprint(&body))
}

/// The result, if it is intact and was written under this key.
pub fn read<T: DeserializeOwned>(path: &Path, key: u128) -> Option<T> {
    let text = std::fs::read_to_string(path).ok()?;
    let (_, body) = text.split_once('\n').filter(|&(first, body)| first == header(key, body))?;
    serde_json::from_str(body).ok()
}

pub fn write(path: &Path, key: u128, result: &impl Serialize) -> Result<()> {
    let save = || {
        let body = serde_json::to_string(result)?;
        path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        std::fs::write(path, [header(key, &body), body].join("\n"))
    };
    save().map_err(|cause| Error::write(path, cause))
}
