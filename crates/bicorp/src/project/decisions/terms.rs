//! What a decision does to the glossary. A term or translation that it lacks is put there, marked `by_hand`.

use bicorp_base::{Both, Side};
use rusqlite::Result;
use serde_json::json;

use super::entries::Entry;
use crate::project::change::{insert_candidate, insert_term};
use crate::project::index::Lexicon;
use crate::project::search::usage;
use crate::project::sql::{all, built, execute, json_at};

pub(super) fn apply(lexicons: &Both<Lexicon>, entry: &Entry) -> Result<()> {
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
            insert_term(&lexicons.source, &built(json!({"source": source, "candidates": []}))?, None)?
        }
        None => return Ok(()),
    };
    if is_whole {
        on_translation(lexicons, entry, term)?;
    } else {
        execute(connection, "UPDATE terms SET verdict = ? WHERE id = ?", (verdict, term))?;
    }
    let unwanted = "DELETE FROM terms WHERE id = ?1 AND by_hand AND verdict IS NULL
                    AND NOT EXISTS (SELECT * FROM candidates WHERE term = ?1)";
    execute(connection, unwanted, [term]).map(drop)
}

fn on_translation(lexicons: &Both<Lexicon>, entry: &Entry, term: i64) -> Result<()> {
    let (connection, decision, verdict) = (lexicons.source.connection, &entry.decision, entry.verdict());
    let query =
        "SELECT id, text, candidate -> '$.target.variants' FROM candidates WHERE key = ?1 AND term = ?2";
    let candidate = match find(lexicons, Side::Target, entry, query, term)? {
        Some(candidate) => candidate,
        None if verdict.is_some() => {
            let target = usage(&lexicons.target, &decision.pair.target)?;
            let candidate =
                json!({"target": target, "score": 0.0, "confidence": null, "standing": "proposed"});
            insert_candidate(&lexicons.target, term, 0, &built(candidate)?)?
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
