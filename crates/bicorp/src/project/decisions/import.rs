//! Decisions from files. People give the same file to run after run, so only what is new in it counts.

use bicorp_base::{Both, Result, Side};
use bicorp_index::{Decision, DecisionKind};
use bicorp_text::Language;
use foldhash::{HashMap, HashSet};
use rusqlite::Connection;

use super::entries::{self, Entry};
use super::history::{ActionKind, begin_action};
use super::{check, record, turned};
use crate::project::Project;
use crate::project::sql::{all, digest, execute, first, name_of};

/// What became of a file's decisions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Imported {
    /// Those that were recorded.
    pub new: usize,
    /// Those that the project has had before, and has a later decision on.
    pub outdated: usize,
}

impl Project {
    /// Records the decisions of a file as one action. One that the project has had before does not come back over a
    /// later decision on its pair, unless that also came from a file and this file is a new one.
    ///
    /// # Errors
    /// As [`Project::decide`].
    pub fn import_decisions(&self, decisions: &[Decision]) -> Result<Imported> {
        self.import_decisions_for(&self.languages()?, decisions)
    }

    /// The same for a run that is about to give the project these languages.
    #[doc(hidden)]
    pub fn import_decisions_for(
        &self,
        languages: &Both<Language>,
        decisions: &[Decision],
    ) -> Result<Imported> {
        let (mut decisions, swapped) = (turned(decisions, languages)?, languages.clone().swapped());
        if swapped != *languages && self.fact("languages")?.as_ref() == Some(&swapped) {
            return self.import_decisions_for(
                &swapped,
                &Vec::from_iter(decisions.into_iter().map(Decision::swapped)),
            );
        }
        decisions.retain(|decision| check(decision).is_ok());
        self.read(|connection| {
            decisions.iter_mut().try_for_each(|decision| complete_ids(connection, decision))
        })?;
        let given = entries::standing(decisions.iter().map(Entry::deciding).collect());
        if given.is_empty() {
            return Ok(Imported::default());
        }
        let listing = serde_json::to_string(&decisions).unwrap_or_default();
        let file = digest(Both::new(&listing, ""));
        self.revising(|| {
            let own: Option<Both<Language>> = self.fact("languages")?;
            self.read(|connection| {
                let (new, outdated) = news(connection, languages, given, file)?;
                let imported = Imported { new: new.len(), outdated };
                if new.is_empty() {
                    return Ok(imported);
                }
                let action = begin_action(connection, ActionKind::Import, "file", languages, None)?;
                execute(connection, "UPDATE actions SET digest = ? WHERE id = ?", (file, action))?;
                if own.as_ref() == Some(languages) {
                    return record(connection, action, new).map(|()| imported);
                }
                for mut entry in new {
                    entry.append(connection, action)?;
                }
                Ok(imported)
            })
        })
    }
}

/// The report keeps local paths to itself, so a file from it may name a document by `…/` and the end of its id.
fn complete_ids(connection: &Connection, decision: &mut Decision) -> rusqlite::Result<()> {
    for side in Side::BOTH.into_iter().filter(|_| decision.kind == DecisionKind::Document) {
        let Some(end) = decision.pair[side].strip_prefix('…').filter(|end| end.starts_with('/')) else {
            continue;
        };
        let query = r"SELECT name FROM documents WHERE side = ?1 AND substr(replace(name, '\', '/'), -length(?2)) = ?2";
        if let [name] = &all::<String>(connection, query, [name_of(side), end], |row| row.get(0))?[..] {
            decision.pair[side].clone_from(name);
        }
    }
    Ok(())
}

/// The entries to record, and how many others are outdated.
fn news(
    connection: &Connection,
    languages: &Both<Language>,
    mut given: Vec<Entry>,
    file: i64,
) -> rusqlite::Result<(Vec<Entry>, usize)> {
    let is_new_file =
        first(connection, "SELECT id FROM actions WHERE digest = ?", [file], |_| Ok(()))?.is_none();
    let query =
        "SELECT history.id FROM history JOIN actions ON actions.id = action WHERE actions.kind = 'import'";
    let imported: HashSet<i64> = all(connection, query, [], |row| row.get(0))?.into_iter().collect();
    let (mut past, mut outdated) = (HashMap::<_, Vec<Entry>>::default(), 0);
    entries::of(connection, languages)?
        .into_iter()
        .for_each(|entry| past.entry(entry.identity()).or_default().push(entry));
    given.retain(|entry| {
        let Some([earlier @ .., latest]) = past.get(&entry.identity()).map(Vec::as_slice) else {
            return true;
        };
        let is_replaceable = is_new_file && imported.contains(&latest.id);
        let is_outdated = !is_replaceable && earlier.iter().any(|earlier| earlier.agrees_with(entry));
        outdated += usize::from(is_outdated && !latest.agrees_with(entry));
        !is_outdated && !latest.agrees_with(entry)
    });
    Ok((given, outdated))
}
