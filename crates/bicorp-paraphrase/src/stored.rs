//! A saved [`ParaphraseModel`].

use std::path::Path;

use bicorp_base::Result;
use bicorp_output::{Output, Stored};

use crate::model::ParaphraseModel;

const STORED: Stored =
    Stored { kind: "paraphrase model", version: 2, made_by: "paraphrase --train FILE --save-model" };

impl ParaphraseModel {
    /// Writes `paraphrase-model.json`.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn save(&self, output: &Output) -> Result<()> {
        STORED.save(self, output, "paraphrase-model.json")
    }

    /// Reads a file that [`ParaphraseModel::save`] wrote, in this release or an earlier one.
    ///
    /// # Errors
    /// If it is something else, is damaged, or comes from a later release.
    pub fn load(path: impl AsRef<Path>) -> Result<ParaphraseModel> {
        STORED.load(path.as_ref(), ParaphraseModel::is_valid)
    }
}
