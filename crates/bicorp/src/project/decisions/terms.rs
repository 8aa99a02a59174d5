//! What a decision does to the glossary. A term or translation that it lacks is put there, marked `by_hand`.

use bicorp_base::{Both, Side};
use bicorp_index::{Decision, DecisionKind};
use rusqlite::{Connection, Result, Row};
use serde_json::json;

use super::entries::Entry;
use crate::project::change::{insert_candidate, insert_term};
use crate::project::index::Lexicon;
use crate::project::search::usage;
use crate::project::sql::{all, both_at, built, execute, first, json_at};

/// The withdrawals of the decisions on other pairs that were reworded to this one, which a rerun lists in their place.
pub(super) fn reworded_to(connection: &Connection, decision: &Decision) -> Result<Vec<Entry>> {
    let query = "SELECT source, target FROM decisions WHERE kind = 'term' AND (source, target) != (?1, ?2)
                 AND coalesce(source_wording, source) = ?1 AND coalesce(target_wording, target) = ?2";
    let Both { source, target } = &decision.pair;
    match decision.kind {
        DecisionKind::Term => all(connection, query, [source, target], withdrawal),
        _ => Ok(Vec::new()),
    }
}

fn withdrawal(row: &Row) -> Result<Entry> {
    let Both { source, target } = both_at::<String>(row, 0)?;
    Ok(Entry::withdrawing(&Decision::new(DecisionKind::Term, source, target, false)))
}

pub(super) fn apply(lexicons: &Both<Lexicon>, entry: &Entry, is_older: bool) -> Result<()> {
    // A rerun has listed the decision that this one replaces in its wording, and that row must lose its verdict.
    let query = "SELECT coalesce(source_wording, source), coalesce(target_wording, target) FROM decisions
                 WHERE kind = 'term' AND digest = ? AND coalesce(source_wording, target_wording) IS NOT NULL";
    let connection = lexicons.source.connection;
    if let Some(reworded) = first(connection, query, [entry.identity().1], withdrawal)? {
        let query = "SELECT 1 FROM decisions WHERE kind = 'term' AND digest = ?";
        if first(connection, query, [reworded.identity().1], |_| Ok(()))?.is_none() {
            mark(lexicons, &reworded, false)?;
        }
    }
    // A run leaves out what was rejected before it. That is listed again, to be there if the decision is undone.
    mark(lexicons, entry, is_older && entry.verdict() == Some(false))
}

/// A row that `stays` is not removed with the decision that brings it.
fn mark(lexicons: &Both<Lexicon>, entry: &Entry, stays: bool) -> Result<()> {
    let (connection, decision, verdict) = (lexicons.source.connection, &entry.decision, entry.verdict());
    let is_whole = !decision.pair.target.trim().is_empty();
    if decision.pair.source.trim().is_empty() {
        return Ok(());
    }
    let query = "SELECT id, text, entry -> '$.source.variants' FROM terms WHERE key = ?1 AND ?2 = 0";
    let term = match find(lexicons, Side::Source, entry, query, 0)? {
        Some(term) => term,
        None if verdict == Some(true) || (verdict.is_some() && !is_whole) => {
            let source = usage(&lexicons.source, &decision.pair.source)?;
            let added = (stays && source.frequency > 0).then_some(0);
            insert_term(&lexicons.source, &built(json!({"source": source, "candidates": []}))?, added)?
        }
        None => return Ok(()),
    };
    if is_whole {
        on_translation(lexicons, entry, term, stays)?;
    } else {
        execute(connection, "UPDATE terms SET verdict = ? WHERE id = ?", (verdict, term))?;
    }
    let unwanted = "DELETE FROM terms WHERE id = ?1 AND by_hand AND verdict IS NULL
                    AND NOT EXISTS (SELECT * FROM candidates WHERE term = ?1)";
    execute(connection, unwanted, [term]).map(drop)
}

fn on_translation(lexicons: &Both<Lexicon>, entry: &Entry, term: i64, stays: bool) -> Result<()> {
    let (connection, decision, verdict) = (lexicons.source.connection, &entry.decision, entry.verdict());
    let query =
        "SELECT id, text, candidate -> '$.target.variants' FROM candidates WHERE key = ?1 AND term = ?2";
    let candidate = match find(lexicons, Side::Target, entry, query, term)? {
        Some(candidate) => candidate,
        None if verdict.is_some() => {
            let target = usage(&lexicons.target, &decision.pair.target)?;
            let candidate =
                json!({"target": target, "score": 0.0, "confidence": null, "standing": "proposed"});
            let query = "SELECT coalesce(max(rank), 0) + 1 FROM candidates WHERE term = ?";
            let rank = if stays && target.frequency > 0 {
                connection.query_row(query, [term], |row| row.get(0))?
            } else {
                0
            };
            insert_candidate(&lexicons.target, term, rank, &built(candidate)?)?
        }
        None => return Ok(()),
    };
    let statement = "UPDATE candidates SET verdict = ?, source_wording = ?, target_wording = ? WHERE id = ?";
    execute(connection, statement, (verdict, &decision.wording.source, &decision.wording.target, candidate))?;
    if verdict != Some(true) {
        execute(
            connection,
            "DELETE FROM candidates WHERE id = ? AND by_hand AND verdict IS NULL",
            [candidate],
        )?;
        // A run that was given the decision did not rank this translation.
        let statement = "UPDATE candidates SET standing = 'proposed', score = 0, confidence = NULL,
                         candidate = json_set(candidate, '$.standing', 'proposed', '$.score', 0, '$.confidence', NULL)
                         WHERE id = ? AND standing = 'accepted'";
        execute(connection, statement, [candidate])?;
    }
    Ok(())
}

/// The row of one half, as it was proposed or reworded: that with its spelling, or else with it as a variant. A shared
/// key is not enough, since a stem joins `configure` to `configuration`.
fn find(lexicons: &Both<Lexicon>, side: Side, entry: &Entry, query: &str, term: i64) -> Result<Option<i64>> {
    let lexicon = &lexicons[side];
    let fold = |text: &str| lexicon.analyzer.fold(text.trim());
    for text in [&*entry.decision.pair[side], entry.decision.text(side)] {
        let rows: Vec<(i64, String, Vec<String>)> =
            all(lexicon.connection, query, (lexicon.key(text)?, term), |row| {
                Ok((row.get(0)?, row.get(1)?, json_at(row, 2)?))
            })?;
        let exact = rows.iter().find(|row| row.1 == text);
        let folded = || rows.iter().find(|row| fold(&row.1) == fold(text));
        let variant = || rows.iter().find(|row| row.2.iter().any(|variant| fold(variant) == fold(text)));
        if let Some(row) = exact.or_else(folded).or_else(variant) {
            return Ok(Some(row.0));
        }
    }
    Ok(None)
}
