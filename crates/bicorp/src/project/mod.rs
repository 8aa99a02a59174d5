//! A project: the store in a results folder, and all that is read from it or written to it.
//!
//! - `store`, `schema.sql`: the SQLite file, its versions and its transactions. `sql` has the small conversions,
//!   and `beside` keeps other threads at work meanwhile.
//! - `contents`: what a run gathers for the store. `change/` writes it, and whatever `add/` finds later.
//! - `documents`, `results`: reading it back. `save` writes the result files from it.
//! - `index/`: where each word occurs. `search/` answers queries from that.
//! - `decisions/`: the user's verdicts, their history, and what they do to the results. `rows` does the same for
//!   the edits of a `bitext`.
//! - `tables/`: a store for a folder that has only result files.

mod add;
mod beside;
mod change;
mod contents;
mod decisions;
mod documents;
mod index;
mod results;
mod rows;
mod save;
mod search;
mod sql;
mod store;
mod tables;

use std::cell::Cell;
use std::path::{Path, PathBuf};

use bicorp_base::{Both, Error, Result};
use bicorp_text::Language;
use rusqlite::Connection;
use serde::{Deserialize, Serialize};

pub(crate) use add::Kept;
pub use add::{AddOptions, AddedDocuments, AddedPairs, Addition};
pub(crate) use contents::{Contents, Undecided};
pub use decisions::{Action, ActionKind, Imported};
pub(crate) use index::plain;
pub use rows::{RowChange, RowEdit};
pub use search::{Search, SearchOptions, SearchPair, SearchUse, Translation};

/// The results of a run with their documents and the user's decisions, kept in `project.sqlite` in the results
/// folder. Several processes may have one open at once; each sees what the others write.
#[derive(Debug)]
pub struct Project {
    folder: PathBuf,
    connection: Connection,
    /// Whether results have been written that the decisions are still to be applied to.
    is_unsettled: Cell<bool>,
}

/// What a project was made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum ProjectKind {
    /// A whole run.
    Run,
    /// A run that found only topics.
    Topics,
    /// The rows of a `bitext`.
    Bitext,
    /// A folder's result files, without the documents that they came from.
    Tables,
}

impl Project {
    /// Opens the project in a results folder. A folder that has result files and no store, as those of `mine` and
    /// `terms` do, gets a store with what the files hold; [`Project::warnings`] says what that lacks.
    ///
    /// # Errors
    /// If the folder holds no results, or its store is damaged or comes from a later release.
    pub fn open(folder: impl AsRef<Path>) -> Result<Project> {
        let path = folder.as_ref();
        let is_store = path.is_file() && path.ends_with(store::FILE);
        let folder = path.parent().filter(|_| is_store).unwrap_or(path);
        let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
        std::fs::read_dir(folder).map_err(|cause| Error::read(folder, cause))?;
        let no_results =
            || Error::malformed(folder, "holds no results; give the folder that `bicorp run` wrote");
        let has_store = folder.join(store::FILE).exists();
        if !has_store && !tables::are_in(folder) {
            return Err(no_results());
        }
        let project = match Project::connect(folder) {
            Err(Error::Write { .. }) if !has_store => Project::of_unwritable_tables(folder)?,
            project => project?,
        };
        project.import_tables()?;
        project.fact::<ProjectKind>("kind")?.map(|_| project).ok_or_else(no_results)
    }

    /// Its folder.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// A name that stays the same through reruns and further documents.
    ///
    /// # Errors
    /// Like every method here, if the store cannot be read.
    pub fn id(&self) -> Result<String> {
        self.known("id")
    }

    /// What it was made from.
    pub fn kind(&self) -> Result<ProjectKind> {
        self.known("kind")
    }

    /// Its two languages.
    pub fn languages(&self) -> Result<Both<Language>> {
        self.known("languages")
    }

    /// A number that grows with every change, whichever process makes it.
    pub fn revision(&self) -> Result<u64> {
        Ok(self.fact("revision")?.unwrap_or_default())
    }

    /// A number that grows whenever results are written, and not with decisions.
    pub(crate) fn results_revision(&self) -> Result<u64> {
        Ok(self.fact("results")?.unwrap_or_default())
    }

    /// How many times documents have been added. What the last time brought has this number as its `added`.
    pub(crate) fn latest_addition(&self) -> Result<u32> {
        Ok(self.fact("additions")?.unwrap_or_default())
    }

    /// What it lacks and how to get that, and the decisions that it keeps but cannot apply.
    pub fn warnings(&self) -> Result<Vec<String>> {
        self.snapshot(|| {
            let lacking =
                self.lacking()?.map(String::from).into_iter().chain(self.fact::<String>("left_out")?);
            Ok(lacking.chain(self.idle_decisions()?).chain(self.idle_edits()?).collect())
        })
    }

    /// The first of those, which is quick to tell.
    #[doc(hidden)]
    pub fn lacking(&self) -> Result<Option<&'static str>> {
        Ok((self.kind()? == ProjectKind::Tables).then_some(tables::LACKING))
    }
}
