//! A mining result with the pairs on both sides of its cut, kept for a new cut.

use std::path::Path;

use bicorp_base::Result;
use bicorp_output::{Output, Stored};

use super::Mining;

const NAME: &str = "mining.json";
const STORED: Stored = Stored { kind: "mining result", version: 1, made_by: "`bicorp mine`" };

impl Mining {
    pub(crate) fn store(&self, output: &Output) -> Result<()> {
        STORED.save(self, output, NAME)
    }
}

/// Reads the `mining.json` that [`Mining::save`] wrote, given the file or its folder.
///
/// # Errors
/// If it cannot be opened, is damaged, or comes from a later release.
pub fn read_mining(path: impl AsRef<Path>) -> Result<Mining> {
    let path = path.as_ref();
    STORED.load(&if path.is_dir() { path.join(NAME) } else { path.into() }, |mining: &Mining| {
        let scores = mining.candidates.iter().map(|pair| pair.score);
        scores.clone().all(|score| (0.0..=1.0).contains(&score)) && scores.rev().is_sorted()
    })
}
