//! Writing results into the store: `documents` with their index, the `pairs` of sentences and documents, and `terms`.

mod documents;
mod pairs;
mod terms;

use std::cell::{Cell, RefCell};

use bicorp_base::{Both, Result};
use bicorp_text::Language;
use foldhash::HashMap;
use rusqlite::Connection;
use serde::Serialize;

pub(super) use self::pairs::{insert_document_pair, insert_sentence_pair};
pub(super) use self::terms::{insert_candidate, insert_term};
use super::sql::{all, execute};
use super::{Project, ProjectKind};

/// All but the user's work, and the rows of a `bitext`, which only that command replaces.
const RESULTS: &str = "
    DELETE FROM facts WHERE name NOT IN ('id', 'revision', 'results', 'additions', 'bitext', 'idle_edits');
    DELETE FROM models; DELETE FROM documents; DELETE FROM texts; DELETE FROM neighbours; DELETE FROM sentences;
    DELETE FROM words; DELETE FROM dictionary; DELETE FROM induced; DELETE FROM sentence_pairs;
    DELETE FROM document_pairs; DELETE FROM terms; DELETE FROM candidates;
    DELETE FROM sqlite_sequence WHERE name = 'documents'";

/// A change of results that is under way. [`Project::write`] lends one.
pub(crate) struct Change<'a> {
    pub project: &'a Project,
    /// The `added` of what is inserted.
    addition: Cell<u32>,
    /// The `added` that documents had before a rerun, by their side and name.
    earlier_additions: RefCell<HashMap<(String, String), u32>>,
}

impl<'a> Change<'a> {
    pub(super) fn new(project: &'a Project) -> Change<'a> {
        Change { project, addition: Cell::new(0), earlier_additions: RefCell::default() }
    }

    /// Lends the connection for any other writing.
    pub fn with<T>(&self, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        self.project.is_unsettled.set(true);
        self.project.read(work)
    }

    /// Marks what is inserted from here on as new, and gives the number that marks it.
    pub fn begin_addition(&self) -> Result<u32> {
        self.addition.set(self.project.latest_addition()? + 1);
        self.set_fact("additions", &self.addition.get()).map(|()| self.addition.get())
    }

    /// Removes the results. A store that has no id yet gets the fingerprint of its first input.
    pub(super) fn start_over(
        &self,
        kind: ProjectKind,
        languages: &Both<Language>,
        origin: u128,
    ) -> Result<()> {
        self.with(|connection| {
            let query = "SELECT side, name, added FROM documents WHERE added > 0";
            let added = all(connection, query, [], |row| Ok(((row.get(0)?, row.get(1)?), row.get(2)?)))?;
            self.earlier_additions.replace(added.into_iter().collect());
            connection.execute_batch(RESULTS)
        })?;
        if self.project.fact::<String>("id")?.is_none() {
            self.set_fact("id", &format!("{origin:032x}"))?;
        }
        self.set_fact("kind", &kind)?;
        self.set_fact("languages", languages)
    }

    pub fn set_fact(&self, name: &str, value: &impl Serialize) -> Result<()> {
        self.project.set_fact(name, value)
    }

    pub fn set_model(&self, name: &str, content: &[u8]) -> Result<()> {
        let statement = "INSERT OR REPLACE INTO models VALUES (?, ?)";
        self.project.read(|connection| execute(connection, statement, (name, content)).map(drop))
    }
}
