//! The glossary and the dictionary. Each word or phrase has a key, by which any inflection finds it.

use bicorp_base::{Both, Result};
use bicorp_index::Entry;
use bicorp_terms::{Candidate, Glossary, GlossaryEntry, InducedTranslation};
use foldhash::HashMap;
use rusqlite::Connection;

use super::Change;
use crate::project::index::Lexicon;
use crate::project::sql::{Json, all, execute, in_bulk};

impl Change<'_> {
    /// Replaces all terms. Those that were listed before keep their `added`.
    pub fn set_glossary(&self, glossary: &Glossary) -> Result<()> {
        let mut rest = glossary.clone();
        let (entries, induced) = (std::mem::take(&mut rest.entries), std::mem::take(&mut rest.induced));
        rest.decisions.clear();
        self.set_fact("glossary", &rest)?;
        self.with(|connection| {
            let earlier = all(connection, "SELECT text, added FROM terms", [], |row| row.try_into())?;
            let earlier: HashMap<String, u32> = earlier.into_iter().collect();
            connection.execute_batch("DELETE FROM terms; DELETE FROM candidates")?;
            let lexicons = Lexicon::both(connection)?;
            set_induced(&lexicons, &induced)?;
            for mut entry in entries {
                let candidates = std::mem::take(&mut entry.candidates);
                let added = earlier.get(&entry.source.text).copied().unwrap_or(self.addition.get());
                let term = insert_term(&lexicons.source, &entry, Some(added))?;
                (1..).zip(&candidates).try_for_each(|(rank, candidate)| {
                    insert_candidate(&lexicons.target, term, rank, candidate).map(drop)
                })?;
            }
            Ok(())
        })
    }

    /// Adds entries to the dictionary, each with the keys of its halves.
    pub(crate) fn add_entries(&self, entries: &[(&Entry, Both<String>)]) -> Result<()> {
        let insert_all = |connection: &Connection| {
            let mut insert = connection.prepare("INSERT INTO dictionary VALUES (?, ?, ?, ?, ?, ?)")?;
            entries.iter().try_for_each(|(Entry { words, weight, status, .. }, keys)| {
                let status = (*status != Both::default()).then_some(Json(status));
                insert
                    .execute((&words.source, &words.target, weight, status, &keys.source, &keys.target))
                    .map(drop)
            })
        };
        self.with(|connection| in_bulk(connection, "dictionary", insert_all))
    }
}

/// A glossary that has none leaves the earlier ones.
fn set_induced(lexicons: &Both<Lexicon>, induced: &[InducedTranslation]) -> rusqlite::Result<()> {
    let connection = lexicons.source.connection;
    execute(connection, "DELETE FROM induced WHERE ?", [!induced.is_empty()])?;
    induced.iter().try_for_each(|InducedTranslation { source, target, confidence, listed, .. }| {
        let values =
            (source, target, confidence, listed, lexicons.source.key(source)?, lexicons.target.key(target)?);
        execute(connection, "INSERT INTO induced VALUES (?, ?, ?, ?, ?, ?)", values).map(drop)
    })
}

/// `added` is absent for a term that only a decision brings.
pub(crate) fn insert_term(
    source: &Lexicon,
    entry: &GlossaryEntry,
    added: Option<u32>,
) -> rusqlite::Result<i64> {
    let (text, frequency) = (&entry.source.text, entry.source.frequency);
    let values = (text, source.key(text)?, frequency, added.unwrap_or(0), added.is_none(), Json(entry));
    execute(source.connection, "INSERT INTO terms VALUES (NULL, ?, ?, ?, NULL, ?, ?, ?)", values)?;
    Ok(source.connection.last_insert_rowid())
}

/// The rank is 0 for a translation that only a decision brings.
pub(crate) fn insert_candidate(
    target: &Lexicon,
    term: i64,
    rank: usize,
    candidate: &Candidate,
) -> rusqlite::Result<i64> {
    let Candidate { target: usage, score, confidence, standing, .. } = candidate;
    let key = target.key(&usage.text)?;
    let values =
        (term, rank, &usage.text, key, score, confidence, standing.to_string(), rank == 0, Json(candidate));
    let statement = "INSERT INTO candidates VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, NULL, NULL, NULL, ?, ?)";
    execute(target.connection, statement, values)?;
    Ok(target.connection.last_insert_rowid())
}
