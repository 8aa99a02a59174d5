//! The guard that keeps a new run from dropping what `add` brought.

use bicorp_base::{Error, Result};
use bicorp_index::CorpusPair;

use crate::project::Project;

impl Project {
    /// Refuses a run on a pair that would drop documents that were added, as the project may hold their only copy.
    /// A run that starts afresh gets a warning instead.
    #[doc(hidden)]
    pub fn check_added_documents(&self, pair: &CorpusPair, is_fresh: bool) -> Result<Option<String>> {
        let (missing, folder) = (self.added_documents_missing_from(pair)?, self.folder().display());
        let plural = if missing == 1 { "" } else { "s" };
        let lacking = format!("these corpora lack {missing} document{plural} that `add` brought");
        match missing {
            0 => Ok(None),
            _ if is_fresh => Ok(Some(format!("{lacking} to {folder}, and so will the results"))),
            _ => Err(Error::malformed(
                self.folder(),
                format!(
                    "{lacking}; to run on all of the project's documents use `bicorp add {folder} --refit`, or else give --fresh to drop them"
                ),
            )),
        }
    }
}
