//! The entries of the history. Each keeps the languages that it was made in, so that a run with the sides swapped
//! turns it round, and one in other languages leaves it alone.

use bicorp_base::{Both, Side};
use bicorp_index::{Decision, DecisionKind};
use bicorp_text::Language;
use foldhash::HashSet;
use rusqlite::{Connection, Result, Row};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::project::sql::{Json, all, both_at, built, digest, execute, json_at};

/// One decision, or its withdrawal.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub id: i64,
    pub decision: Decision,
    pub is_withdrawal: bool,
    /// Where its halves were when it was made, if the project had them.
    pub whereabouts: Option<Both<Whereabouts>>,
}

/// The document of a sentence, or the headline of a document, which tells it from another with the same id.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Whereabouts {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub document: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub headline: String,
}

/// What [`Entry::read`] reads.
pub(super) const COLUMNS: &str =
    "history.id, history.kind, source, target, accepted, source_wording, target_wording, detail";

impl Entry {
    pub fn deciding(decision: &Decision) -> Entry {
        let mut decision = decision.clone();
        decision.languages = None;
        for side in Side::BOTH {
            decision.wording[side].take_if(|wording| !decision.accepted || *wording == decision.pair[side]);
        }
        Entry { id: 0, decision, is_withdrawal: false, whereabouts: None }
    }

    pub fn withdrawing(Decision { kind, pair, .. }: &Decision) -> Entry {
        let decision = Decision::new(*kind, &pair.source, &pair.target, false);
        Entry { id: 0, decision, is_withdrawal: true, whereabouts: None }
    }

    pub fn read(row: &Row) -> Result<Entry> {
        let (kind, source, target): (String, String, String) = (row.get(1)?, row.get(2)?, row.get(3)?);
        let accepted: Option<bool> = row.get(4)?;
        let mut decision = Decision::new(built(json!(kind))?, source, target, accepted == Some(true));
        decision.wording = both_at(row, 5)?;
        Ok(Entry {
            id: row.get(0)?,
            decision,
            is_withdrawal: accepted.is_none(),
            whereabouts: json_at(row, 7)?,
        })
    }

    pub fn append(&mut self, connection: &Connection, action: u64) -> Result<()> {
        let Decision { kind, pair, wording, .. } = &self.decision;
        let (verdict, detail) = (self.verdict(), self.whereabouts.as_ref().map(Json));
        let values = (
            action,
            kind.to_string(),
            &pair.source,
            &pair.target,
            verdict,
            &wording.source,
            &wording.target,
            detail,
        );
        execute(connection, "INSERT INTO history VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", values)?;
        self.id = connection.last_insert_rowid();
        Ok(())
    }

    pub fn verdict(&self) -> Option<bool> {
        (!self.is_withdrawal).then_some(self.decision.accepted)
    }

    /// What it is about.
    pub fn identity(&self) -> (DecisionKind, i64) {
        (self.decision.kind, digest(self.decision.pair.as_ref().map(String::as_str)))
    }

    /// Whether it says what another says of the same pair.
    pub fn agrees_with(&self, other: &Entry) -> bool {
        self.verdict() == other.verdict() && self.decision.wording == other.decision.wording
    }

    pub fn swapped(self) -> Entry {
        Entry { decision: self.decision.swapped(), whereabouts: self.whereabouts.map(Both::swapped), ..self }
    }
}

/// Whether what was decided in the languages `then` must be turned round `now`; nothing if they are other languages.
/// A language that could not be told may be any.
pub(crate) fn is_swapped(then: &Both<Language>, now: &Both<Language>) -> Option<bool> {
    let (then, now) = (then.as_ref().map(Language::code), now.as_ref().map(Language::code));
    let may_be = |now: Both<&str>| {
        Side::BOTH.iter().all(|&side| then[side] == now[side] || [then[side], now[side]].contains(&"und"))
    };
    let readings = [
        (then == now, false),
        (then == now.swapped(), true),
        (may_be(now), false),
        (may_be(now.swapped()), true),
    ];
    readings.into_iter().find_map(|(fits, is_swapped)| fits.then_some(is_swapped))
}

pub(super) fn languages_at(row: &Row, column: usize) -> Result<Both<Language>> {
    built(json!(both_at::<String>(row, column)?))
}

/// The pairs of languages that anything was decided in, whichever way round.
pub(super) fn languages(connection: &Connection) -> Result<Vec<Both<Language>>> {
    let query = "SELECT DISTINCT min(source_language, target_language), max(source_language, target_language) FROM actions";
    all(connection, query, [], |row| languages_at(row, 0))
}

/// All entries that bear on some languages, oldest first and turned their way.
pub(super) fn of(connection: &Connection, languages: &Both<Language>) -> Result<Vec<Entry>> {
    let query = format!(
        "SELECT {COLUMNS}, source_language, target_language FROM history JOIN actions ON actions.id = action
         WHERE history.kind != 'rows' ORDER BY history.id"
    );
    let entries = all(connection, &query, [], |row| {
        let entry = Entry::read(row)?;
        let is_swapped = is_swapped(&languages_at(row, 8)?, languages);
        Ok(is_swapped.map(|is_swapped| if is_swapped { entry.swapped() } else { entry }))
    })?;
    Ok(entries.into_iter().flatten().collect())
}

/// The last entry on each pair, unless it is a withdrawal.
pub(super) fn standing(mut entries: Vec<Entry>) -> Vec<Entry> {
    let mut seen = HashSet::default();
    entries.reverse();
    entries.retain(|entry| seen.insert(entry.identity()) && !entry.is_withdrawal);
    entries.reverse();
    entries
}
