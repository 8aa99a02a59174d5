//! A saved [`LabelModel`].

use std::path::Path;

use bicorp_base::Result;
use bicorp_output::{Output, Stored};

use super::model::LabelModel;

const STORED: Stored = Stored { kind: "label model", version: 2, made_by: "classify --save-model" };

impl LabelModel {
    /// Writes `label-model.json`.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn save(&self, output: &Output) -> Result<()> {
        STORED.save(self, output, "label-model.json")
    }

    /// Reads a file that [`LabelModel::save`] wrote, in this release or an earlier one.
    ///
    /// # Errors
    /// If it is something else, is damaged, or comes from a later release.
    pub fn load(path: impl AsRef<Path>) -> Result<LabelModel> {
        STORED.load(path.as_ref(), LabelModel::is_valid)
    }
}
