//! A saved [`LabelModel`]: JSON that names its format and version.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Output;
use crate::topics::LabelModel;
use crate::{Error, Result};

const FORMAT: &str = "bicorp label model";
const VERSION: u32 = 1;

/// What every version of the file begins with.
#[derive(Serialize, Deserialize)]
struct Heading {
    format: String,
    version: u32,
}

#[derive(Serialize)]
struct Stored<'a> {
    #[serde(flatten)]
    heading: Heading,
    #[serde(flatten)]
    model: &'a LabelModel,
}

impl LabelModel {
    /// Writes `label-model.json`.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn save(&self, output: &Output) -> Result<()> {
        let stored = Stored { heading: Heading { format: FORMAT.into(), version: VERSION }, model: self };
        output.file("label-model.json", |file| Ok(serde_json::to_writer(file, &stored)?))
    }

    /// Reads a file that [`LabelModel::save`] wrote, in this release or an earlier one.
    ///
    /// # Errors
    /// If it is something else, is damaged, or comes from a later release.
    pub fn load(path: &Path) -> Result<LabelModel> {
        let bytes = std::fs::read(path).map_err(|cause| Error::Read { path: path.into(), cause })?;
        let refuse =
            |problem: &str| Error::malformed(path, format!("{problem}; make one with classify --save-model"));
        let heading =
            serde_json::from_slice::<Heading>(&bytes).ok().filter(|heading| heading.format == FORMAT);
        let version = heading.ok_or_else(|| refuse("this is not a whole label model"))?.version;
        if version > VERSION {
            let problem = format!("this model has format version {version}, past {VERSION}; upgrade bicorp");
            return Err(Error::malformed(path, problem));
        }
        serde_json::from_slice(&bytes)
            .ok()
            .filter(LabelModel::is_whole)
            .ok_or_else(|| refuse("this label model is damaged"))
    }
}
