//! The counts and the names of documents that stand elsewhere in the results, after documents have come and gone.

use bicorp_base::{Both, Result, Side};
use bicorp_math::{mean, ratio};
use bicorp_mining::{Cut, Group, MiningSummary};
use bicorp_topics::Clustering;
use foldhash::HashMap;
use rusqlite::Connection;
use serde_json::{Value, json};

use super::addition::Addition;
use super::incoming::Incoming;
use super::parameters::{REFIT_SHARE, TOPICS};
use crate::project::change::Change;
use crate::project::sql::{Json, all, both_at, built, execute, json_at, name_of};

/// The documents that have come or gone since the run.
const CHANGED: &str = "documents_changed";

/// Brings them up to date, and completes the summary. `fitted` is the number of documents that the run had.
pub(super) fn update(
    change: &Change,
    incoming: &Incoming,
    fitted: usize,
    addition: &mut Addition,
) -> Result<()> {
    let project = change.project;
    change.with(|connection| rename_groups(connection, incoming))?;
    update_topics(change)?;
    update_comparison(change, incoming, addition)?;
    project.settle()?;

    if let Some(pairs) = &mut addition.sentence_pairs {
        let mut summary: MiningSummary = project.known("mining")?;
        summary.cut = recounted(summary.cut, &project.accepted_scores("sentence_pairs")?);
        let query = "SELECT coalesce(sum(sentences), 0) FROM documents WHERE side = ?";
        for side in Side::BOTH {
            summary.sentences[side].total =
                project.read(|connection| connection.query_row(query, [name_of(side)], |row| row.get(0)))?;
        }
        (pairs.removed, pairs.total) =
            ((pairs.total + pairs.found).saturating_sub(summary.cut.pairs), summary.cut.pairs);
        change.set_fact("mining", &summary)?;
    }
    if let Some(pairs) = &mut addition.document_pairs {
        let mut alignment: Value = project.known("alignment")?;
        let cut = recounted(
            project.read(|_| built(alignment["cut"].take()))?,
            &project.accepted_scores("document_pairs")?,
        );
        alignment["cut"] = json!(cut);
        alignment["unpaired"] =
            json!(addition.documents.map(|documents| documents.total.saturating_sub(cut.pairs)));
        (pairs.removed, pairs.total) = ((pairs.total + pairs.found).saturating_sub(cut.pairs), cut.pairs);
        change.set_fact("alignment", &alignment)?;
    }
    let now: usize = Side::BOTH
        .map(|side| addition.documents[side])
        .iter()
        .map(|one| one.added + one.replaced + one.removed)
        .sum();
    let changed = project.fact::<usize>(CHANGED)?.unwrap_or(0) + now;
    addition.changed_share = ratio(changed as f32, fitted as f32);
    addition.is_refit_advised = addition.changed_share >= REFIT_SHARE;
    change.set_fact(CHANGED, &changed)
}

/// A cut that accepts pairs with these scores. Its recall stays the run's.
fn recounted(mut cut: Cut, scores: &[f32]) -> Cut {
    (cut.pairs, cut.precision) = (scores.len(), mean(scores.iter().map(|&score| score.into())) as f32);
    cut
}

/// Each topic's sizes and typical documents.
fn update_topics(change: &Change) -> Result<()> {
    let mut clustering: Clustering = change.project.known("clustering")?;
    change.project.read(|connection| {
        for side in Side::BOTH {
            let query = "SELECT topic, count(*) FROM documents WHERE +side = ? GROUP BY +topic";
            let sizes: Vec<(usize, usize)> = all(connection, query, [name_of(side)], |row| row.try_into())?;
            let query = "SELECT json_object('id', name, 'headline', headline) FROM documents
                         WHERE topic = ? AND +side = ? ORDER BY fit DESC, id LIMIT ?";
            for topic in &mut clustering.topics {
                let (number, own) = (topic.topic, &mut topic.sides[side]);
                own.size = sizes.iter().find(|size| size.0 == number).map_or(0, |size| size.1);
                own.typical =
                    all(connection, query, (number, name_of(side), TOPICS.typical_documents), |row| {
                        json_at(row, 0)
                    })?;
            }
        }
        Ok(())
    })?;
    clustering.update_sides();
    change.set_fact("clustering", &clustering)
}

/// The sizes of the corpora, and the documents that lower the score. The scores stay the run's.
fn update_comparison(change: &Change, incoming: &Incoming, addition: &Addition) -> Result<()> {
    let mut comparison: Value = change.project.known("comparison")?;
    for side in Side::BOTH {
        let own = &incoming.sides[side];
        let leaving = incoming.analyse_leaving(side);
        let [came, went] =
            [&own.new, &leaving].map(|index| index.as_ref().map_or(0, |index| index.tokens.total() as u64));
        if let Some(corpus) = comparison.pointer_mut(&format!("/corpora/{side}")) {
            corpus["words"] = json!((corpus["words"].as_u64().unwrap_or(0) + came).saturating_sub(went));
            corpus["documents"] = json!(addition.documents[side].total);
        }
        if let Some(Value::Array(listed)) =
            comparison.pointer_mut(&format!("/contrast/{side}/unmatched_documents"))
        {
            listed.retain(|listed| !own.leaving.iter().any(|(_, document)| listed["id"] == document.id));
        }
    }
    change.set_fact("comparison", &comparison)
}

/// A group of near-copies is named after its first member. Where that was removed, the first that a pair has names it.
fn rename_groups(connection: &Connection, incoming: &Incoming) -> rusqlite::Result<()> {
    let removed = incoming.sides.as_ref().map(|side| side.removed_ids());
    if removed.source.is_empty() && removed.target.is_empty() {
        return Ok(());
    }
    let sentences = "source_name || ':' || source_start, target_name || ':' || target_start";
    for (table, own_names) in [("sentence_pairs", sentences), ("document_pairs", "source_name, target_name")]
    {
        let query =
            format!("SELECT id, groups, {own_names} FROM {table} WHERE groups IS NOT NULL ORDER BY id");
        let rows: Vec<(i64, Both<Group>, Both<String>)> =
            all(connection, &query, [], |row| Ok((row.get(0)?, json_at(row, 1)?, both_at(row, 2)?)))?;
        let mut renamed: HashMap<(Side, String), String> = HashMap::default();
        for (row, before, own) in rows {
            let mut groups = before.clone();
            for side in Side::BOTH {
                let Group { copies, template, .. } = &mut groups[side];
                for name in [copies, template].into_iter().flatten() {
                    let document = name
                        .rsplit_once(':')
                        .filter(|_| own_names == sentences)
                        .map_or(&**name, |both| both.0);
                    if removed[side].contains(document) {
                        *name =
                            renamed.entry((side, name.clone())).or_insert_with(|| own[side].clone()).clone();
                    }
                }
            }
            if groups != before {
                execute(
                    connection,
                    &format!("UPDATE {table} SET groups = ? WHERE id = ?"),
                    (Json(groups), row),
                )?;
            }
        }
    }
    Ok(())
}
