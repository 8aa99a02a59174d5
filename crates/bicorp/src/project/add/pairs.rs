//! The sentence and document pairs that new documents bring. No earlier pair above the cut gives way to them.

use bicorp_base::{Both, Result, Side};
use bicorp_mining::{Cut, DocumentPair, MinedPair, Mining, MiningSummary, SentenceCounts};
use foldhash::HashSet;
use rusqlite::{Connection, Params};

use super::addition::Addition;
use super::heirs::Heirs;
use super::incoming::Incoming;
use super::kept::Kept;
use super::working_set::WorkingSet;
use crate::project::Project;
use crate::project::change::Change;
use crate::project::results::{excerpt_columns, excerpts_at};
use crate::project::sql::{Json, all, both_at, digest, execute, first};

pub(super) struct NewPairs {
    sentences: Found<MinedPair>,
    documents: Found<DocumentPair>,
    /// The likely document pairs that were dropped, since their earlier document has a partner.
    passed_over: usize,
    counts: Both<SentenceCounts>,
}

/// Pairs on both sides of a cut, likeliest first.
struct Found<T> {
    pairs: Vec<T>,
    accepted: usize,
}

impl NewPairs {
    /// None if the run found only topics.
    pub fn find(
        project: &Project,
        set: &WorkingSet,
        incoming: &Incoming,
        heirs: &Heirs,
        kept: &Kept,
    ) -> Result<Option<NewPairs>> {
        let Some(summary) = project.fact("mining")? else { return Ok(None) };
        let (text, settings, leaving) = (set.further_text(), &kept.settings, incoming.leaving_keys());
        let mut mining = earlier_mining(project, set, summary, heirs, &leaving)?;
        let (mut sentences, counts) = text.mine(&mining, kept.last_round.as_deref(), &settings.excluded);
        sentences = project.read(|connection| unlisted(connection, sentences, &leaving))?;
        let least = project.least_accepted(
            "sentence_pairs",
            sentences.iter().map(|pair| pair.score),
            settings.sentence_precision,
        )?;
        let sentences =
            Found { accepted: sentences.partition_point(|pair| pair.score >= least), pairs: sentences };

        mining.extend(&sentences.pairs, sentences.accepted);
        let matches = text.align(&mining, settings.learns_words, settings.window)?;
        let least = project.least_accepted(
            "document_pairs",
            matches.iter().map(|pair| pair.score),
            settings.document_precision,
        )?;
        let (mut pairs, mut passed_over, removed) = (Vec::new(), 0, incoming.removed_keys());
        for pair in matches {
            if project.read(|connection| is_free(connection, &pair, &leaving, &removed))? {
                pairs.push(pair);
            } else {
                passed_over += usize::from(pair.score >= least);
            }
        }
        let documents = Found { accepted: pairs.partition_point(|pair| pair.score >= least), pairs };
        Ok(Some(NewPairs { sentences, documents, passed_over, counts }))
    }

    pub fn write(&self, change: &Change, addition: &mut Addition) -> Result<()> {
        let (accepted, near_misses) = self.sentences.pairs.split_at(self.sentences.accepted);
        change.add_sentence_pairs(accepted, true)?;
        change.add_sentence_pairs(near_misses, false)?;
        let (accepted, near_misses) = self.documents.pairs.split_at(self.documents.accepted);
        change.add_document_pairs(accepted, true)?;
        change.add_document_pairs(near_misses, false)?;
        change.with(|connection| drop_outdone_near_misses(connection, addition.number))?;

        addition.sentence_pairs.iter_mut().for_each(|pairs| pairs.found = self.sentences.accepted);
        if let Some(pairs) = &mut addition.document_pairs {
            (pairs.found, pairs.passed_over) = (self.documents.accepted, self.passed_over);
        }
        let mut summary: MiningSummary = change.project.known("mining")?;
        for side in Side::BOTH {
            let (all, new) = (&mut summary.sentences[side], self.counts[side]);
            all.duplicates += new.duplicates;
            all.copies += new.copies;
            all.excluded += new.excluded;
            all.too_long += new.too_long;
        }
        change.set_fact("mining", &summary)
    }
}

impl Project {
    /// The scores of the pairs of a table that are in the result.
    pub(super) fn accepted_scores(&self, table: &str) -> Result<Vec<f32>> {
        let query = format!("SELECT iif(verdict, 1.0, score) FROM {table} WHERE coalesce(verdict, kept)");
        self.read(|connection| all(connection, &query, [], |row| row.get(0)))
    }

    /// The lowest score that a cut of a table's pairs and some `new` ones together would accept.
    fn least_accepted(
        &self,
        table: &str,
        new: impl Iterator<Item = f32>,
        precision: Option<f32>,
    ) -> Result<f32> {
        let query = format!("SELECT iif(verdict, 1.0, score) FROM {table} WHERE verdict IS NOT 0");
        let mut scores: Vec<f32> = self.read(|connection| all(connection, &query, [], |row| row.get(0)))?;
        scores.extend(new);
        scores.sort_unstable_by(|one, other| other.total_cmp(one));
        Ok(Cut::new(&scores, precision).pairs.checked_sub(1).map_or(f32::INFINITY, |last| scores[last]))
    }
}

/// A stored sentence pair, without its links.
pub(super) struct StoredPair {
    pub row: i64,
    pub documents: Both<Option<i64>>,
    pub is_accepted: bool,
    pub pair: MinedPair,
}

/// The stored sentence pairs that meet a condition and were not rejected.
pub(super) fn stored_pairs(
    connection: &Connection,
    condition: &str,
    values: impl Params,
) -> rusqlite::Result<Vec<StoredPair>> {
    let query = format!(
        "SELECT id, source_document, target_document, coalesce(verdict, kept), score, {}
         FROM sentence_pairs WHERE verdict IS NOT 0 AND {condition} ORDER BY id",
        excerpt_columns(|side| format!("{side}_text"))
    );
    all(connection, &query, values, |row| {
        let (documents, pair) = (both_at(row, 1)?, MinedPair::of_excerpts(excerpts_at(row, 5)?, row.get(4)?));
        Ok(StoredPair { row: row.get(0)?, documents, is_accepted: row.get(3)?, pair })
    })
}

/// The sentence pairs that touch the working set, as they will stand.
fn earlier_mining(
    project: &Project,
    set: &WorkingSet,
    summary: MiningSummary,
    heirs: &Heirs,
    leaving: &HashSet<i64>,
) -> Result<Mining> {
    let condition = "source_sentences > 0 AND target_sentences > 0 AND (source_document IN (SELECT value FROM json_each(?))
                     OR target_document IN (SELECT value FROM json_each(?)))";
    let keys = (Json(&set.keys.source), Json(&set.keys.target));
    let (mut accepted, mut near_misses) = (heirs.pairs.clone(), Vec::new());
    for StoredPair { documents, is_accepted, pair, .. } in
        project.read(|connection| stored_pairs(connection, condition, keys))?
    {
        if !has_any(documents, leaving) {
            if is_accepted { &mut accepted } else { &mut near_misses }.push(pair);
        }
    }
    Ok(Mining::of_pairs(summary, accepted, near_misses, set.mined_words.clone()))
}

fn has_any(documents: Both<Option<i64>>, keys: &HashSet<i64>) -> bool {
    Side::BOTH.iter().any(|&side| documents[side].is_some_and(|key| keys.contains(&key)))
}

/// Those of some pairs whose texts no pair that stays has already, above its cut or rejected.
fn unlisted(
    connection: &Connection,
    pairs: Vec<MinedPair>,
    leaving: &HashSet<i64>,
) -> rusqlite::Result<Vec<MinedPair>> {
    let query = "SELECT source_document, target_document FROM sentence_pairs
                 WHERE digest = ? AND NOT by_hand AND (kept OR verdict IS NOT NULL)";
    let mut unlisted = Vec::new();
    for pair in pairs {
        let texts = digest(pair.sides.as_ref().map(|excerpt| &*excerpt.text));
        let listed = first(connection, query, [texts], |row| both_at(row, 0))?;
        if listed.is_none_or(|documents| has_any(documents, leaving)) {
            unlisted.push(pair);
        }
    }
    Ok(unlisted)
}

/// Whether neither document is in another pair that stays in the result. One that the user accepted outlives a
/// replacement.
fn is_free(
    connection: &Connection,
    pair: &DocumentPair,
    leaving: &HashSet<i64>,
    removed: &HashSet<i64>,
) -> rusqlite::Result<bool> {
    let query = "SELECT source_document, target_document, verdict IS 1 FROM document_pairs
                 WHERE coalesce(verdict, kept) AND (source_name, target_name) != (?1, ?2)
                 AND (source_document = (SELECT id FROM documents WHERE side = 'source' AND name = ?1)
                   OR target_document = (SELECT id FROM documents WHERE side = 'target' AND name = ?2))";
    let stays =
        |row: &rusqlite::Row| Ok(!has_any(both_at(row, 0)?, if row.get(2)? { removed } else { leaving }));
    Ok(!all(connection, query, [&pair.ids.source, &pair.ids.target], stays)?.contains(&true))
}

/// Nothing is in two pairs. Where an addition's pair shares a half with an earlier near miss, the less likely goes.
fn drop_outdone_near_misses(connection: &Connection, addition: u32) -> rusqlite::Result<()> {
    for (table, half) in [("sentence_pairs", "sentence"), ("document_pairs", "document")] {
        for side in Side::BOTH {
            let statement = format!(
                "DELETE FROM {table} WHERE NOT kept AND verdict IS NULL AND id IN (
                    SELECT iif(new.kept OR new.score > old.score, old.id, new.id)
                    FROM {table} new JOIN {table} old ON old.{side}_{half} = new.{side}_{half}
                    WHERE new.added = ?1 AND old.added != ?1 AND old.verdict IS NOT 0)"
            );
            execute(connection, &statement, [addition])?;
        }
    }
    Ok(())
}
