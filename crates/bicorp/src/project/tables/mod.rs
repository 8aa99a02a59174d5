//! A store for a folder that has only result files.

use std::path::Path;

use bicorp_base::{Error, Result};

use super::Project;

pub(super) const LACKING: &str = "this folder has results but not their documents";

pub(super) fn are_in(_folder: &Path) -> bool {
    false
}

impl Project {
    pub(super) fn import_tables(&self) -> Result<()> {
        Ok(())
    }

    pub(super) fn of_pairs_alone(&self) -> Result<Project> {
        Err(Error::malformed(&self.folder, LACKING))
    }
}
