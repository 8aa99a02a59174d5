//! The actions of the history, and undoing one. That is a further action, which says again what stood before.

use std::time::SystemTime;

use bicorp_base::{Both, Error, Result};
use bicorp_index::Decision;
use bicorp_text::Language;
use foldhash::HashMap;
use rusqlite::{Connection, Row};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::entries::{self, COLUMNS, Entry, is_swapped, languages_at};
use super::record;
use crate::project::Project;
use crate::project::rows::{RowChange, changes_of};
use crate::project::sql::{all, built, execute, first};

/// One thing that the user did, which is undone as a whole.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Action {
    /// Its number, from 1.
    pub number: u64,
    /// When, in milliseconds since 1970.
    pub time: u64,
    /// Where it was done, such as `browser` or `file`.
    pub origin: String,
    /// What it was.
    pub kind: ActionKind,
    /// The languages that the project had then.
    pub languages: Both<Language>,
    /// The action that it undid.
    pub undoes: Option<u64>,
    /// Whether it has been undone, and not done again.
    pub is_undone: bool,
    /// The decisions that it made.
    pub decided: Vec<Decision>,
    /// The pairs that it left undecided.
    pub withdrawn: Vec<Decision>,
    /// The rows of a `bitext` that it changed.
    pub rows: Vec<RowChange>,
}

/// What an action was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum ActionKind {
    /// Making or withdrawing decisions.
    Decide,
    /// Taking in a file of decisions.
    Import,
    /// Rewriting a row.
    Edit,
    /// Joining two rows.
    Merge,
    /// Parting a row.
    Split,
    /// Undoing an earlier action.
    Undo,
}

const ACTIONS: &str = "SELECT id, time, origin, kind, source_language, target_language, undoes FROM actions";

impl Project {
    /// Some of the actions, the latest first.
    pub fn history(&self, offset: usize, limit: usize) -> Result<Vec<Action>> {
        let query = format!("{ACTIONS} ORDER BY id DESC LIMIT ? OFFSET ?");
        let page = [limit, offset].map(|count| i64::try_from(count).unwrap_or(i64::MAX));
        self.read(|connection| all(connection, &query, page, |row| action(connection, row)))
    }

    /// The action that [`Project::undo`] would undo if it were given none: the latest that still holds.
    pub fn undoable(&self) -> Result<Option<Action>> {
        self.snapshot(|| {
            let query = format!("{ACTIONS} WHERE undoes IS NULL ORDER BY id DESC");
            let (of_pairs, of_rows) = (self.languages()?, self.row_languages()?);
            self.read(|connection| {
                let mut statement = connection.prepare(&query)?;
                let mut rows = statement.query([])?;
                while let Some(row) = rows.next()? {
                    let action = action(connection, row)?;
                    let now = if action.rows.is_empty() { Some(&of_pairs) } else { of_rows.as_ref() };
                    if !action.is_undone && now.and_then(|now| is_swapped(&action.languages, now)).is_some() {
                        return Ok(Some(action));
                    }
                }
                Ok(None)
            })
        })
    }

    /// Undoes an action, or else the latest that still holds, and gives the new action that does so; undoing that one
    /// does the first again. Pairs that have been decided otherwise since stay as they are. Gives nothing if there is
    /// nothing to undo.
    ///
    /// # Errors
    /// If there is no such action, it is undone already, or its rows have been changed since.
    pub fn undo(&self, action: Option<u64>, origin: &str) -> Result<Option<Action>> {
        self.revising(|| {
            let Some(action) =
                action.map_or_else(|| self.undoable(), |number| self.action(number).map(Some))?
            else {
                return Ok(None);
            };
            let refusal = |expected| Error::option("the action to undo", action.number, expected);
            if action.is_undone {
                return Err(refusal("one that has not been undone"));
            }
            if !action.rows.is_empty() {
                return self.action(self.undo_rows(&action, origin)?).map(Some);
            }
            let languages = self.languages()?;
            is_swapped(&action.languages, &languages)
                .ok_or_else(|| refusal("one in the project's languages"))?;
            let number = self.read(|connection| {
                let restored = restoring(connection, action.number, &languages)?;
                let number =
                    begin_action(connection, ActionKind::Undo, origin, &languages, Some(action.number))?;
                record(connection, number, restored).map(|()| number)
            })?;
            self.action(number).map(Some)
        })
    }

    pub(crate) fn action(&self, number: u64) -> Result<Action> {
        let (query, key) = (format!("{ACTIONS} WHERE id = ?"), i64::try_from(number).unwrap_or(0));
        let found =
            self.read(|connection| first(connection, &query, [key], |row| action(connection, row)))?;
        found.ok_or_else(|| Error::option("the action", number, "one of the project's history"))
    }
}

/// Adds an action with no entries yet, and gives its number.
pub(crate) fn begin_action(
    connection: &Connection,
    kind: ActionKind,
    origin: &str,
    languages: &Both<Language>,
    undoes: Option<u64>,
) -> rusqlite::Result<u64> {
    let time = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64;
    let Both { source, target } = languages.clone().map(String::from);
    let values = (time, origin, kind.to_string(), undoes, source, target);
    execute(connection, "INSERT INTO actions VALUES (NULL, ?, ?, ?, ?, ?, ?, NULL)", values)?;
    Ok(connection.last_insert_rowid() as u64)
}

fn action(connection: &Connection, row: &Row) -> rusqlite::Result<Action> {
    let number = row.get(0)?;
    let (withdrawn, decided) =
        entries_of(connection, number)?.into_iter().partition(|entry| entry.is_withdrawal);
    let decisions = |entries: Vec<Entry>| entries.into_iter().map(|entry| entry.decision).collect();
    Ok(Action {
        number,
        time: row.get(1)?,
        origin: row.get(2)?,
        kind: built(json!(row.get::<_, String>(3)?))?,
        languages: languages_at(row, 4)?,
        undoes: row.get(6)?,
        is_undone: is_undone(connection, number)?,
        decided: decisions(decided),
        withdrawn: decisions(withdrawn),
        rows: changes_of(connection, number)?,
    })
}

fn entries_of(connection: &Connection, action: u64) -> rusqlite::Result<Vec<Entry>> {
    let query = format!("SELECT {COLUMNS} FROM history WHERE action = ? AND kind != 'rows' ORDER BY id");
    all(connection, &query, [action], Entry::read)
}

/// Whether the last undoing of an action holds, which it does unless it was undone in turn.
fn is_undone(connection: &Connection, mut action: u64) -> rusqlite::Result<bool> {
    let (query, mut is_undone) =
        ("SELECT id FROM actions WHERE undoes = ?1 AND id > ?1 ORDER BY id DESC", false);
    while let Some(undoing) = first(connection, query, [action], |row| row.get(0))? {
        (action, is_undone) = (undoing, !is_undone);
    }
    Ok(is_undone)
}

/// The entries that put back what an action changed, where it still has its effect.
fn restoring(
    connection: &Connection,
    action: u64,
    languages: &Both<Language>,
) -> rusqlite::Result<Vec<Entry>> {
    let own = entries_of(connection, action)?;
    let (Some(start), Some(end)) = (own.first(), own.last()) else { return Ok(Vec::new()) };
    let entries = entries::of(connection, languages)?;
    let latest = |last_id: i64| -> HashMap<_, &Entry> {
        entries
            .iter()
            .take_while(|entry| entry.id <= last_id)
            .map(|entry| (entry.identity(), entry))
            .collect()
    };
    let (before, after, now) = (latest(start.id - 1), latest(end.id), latest(i64::MAX));
    let restore = |entry: &Entry| {
        let pair = entry.identity();
        let has_effect = after[&pair].id == entry.id && now[&pair].agrees_with(entry);
        has_effect.then(|| {
            before.get(&pair).map_or_else(|| Entry::withdrawing(&entry.decision), |&earlier| earlier.clone())
        })
    };
    Ok(entries.iter().filter(|entry| (start.id..=end.id).contains(&entry.id)).filter_map(restore).collect())
}
