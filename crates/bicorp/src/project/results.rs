//! Each stage's result, read back from the store.

use bicorp_base::{Both, Result, Side};
use bicorp_index::DecisionKind;
use bicorp_math::ratio;
use bicorp_mining::{Cut, DocumentAlignment, DocumentPair, Excerpt, Group, MinedPair, Mining, MiningSummary};
use bicorp_terms::{Candidate, Glossary, GlossaryEntry, Standing};
use bicorp_topics::{Clustering, Membership};
use foldhash::HashSet;
use rusqlite::{Connection, Row};

use super::Project;
use super::sql::{all, both_at, json_at, name_of};
use super::store::fact;

impl Project {
    /// The topics, and each document's place among them.
    pub fn clustering(&self) -> Result<Option<Clustering>> {
        self.read(|connection| {
            let Some(mut clustering) = fact::<Clustering>(connection, "clustering")? else { return Ok(None) };
            let member = |row: &Row| {
                let mut member = Membership::default();
                (member.id, member.cluster, member.topic, member.fit, member.outlier, member.added) =
                    row.try_into()?;
                Ok(member)
            };
            let query = "SELECT name, cluster, topic, fit, outlier, added FROM documents
                         WHERE +side = ? AND +topic IS NOT NULL ORDER BY id";
            clustering.documents =
                Both::from_fn(|side| all(connection, query, [name_of(side)], member)).transpose()?;
            Ok(Some(clustering))
        })
    }

    /// The sentence pairs. Those that were accepted come first and in the user's wording, and the rejected are gone.
    pub fn mining(&self) -> Result<Option<Mining>> {
        self.read(mining)
    }

    /// The document pairs. Those that were accepted come first, and the rejected are gone.
    pub fn alignment(&self) -> Result<Option<DocumentAlignment>> {
        self.read(alignment)
    }

    /// The terms. Accepted translations come first and in the user's wording, and what was rejected is gone.
    pub fn glossary(&self) -> Result<Option<Glossary>> {
        self.snapshot(|| {
            let Some(mut glossary) = self.fact::<Glossary>("glossary")? else { return Ok(None) };
            let query = "SELECT id, entry FROM terms WHERE verdict IS NOT 0 ORDER BY id";
            glossary.entries = self.read(|connection| {
                all(connection, query, [], |row| entry(connection, row.get(0)?, json_at(row, 1)?))
            })?;
            glossary.decisions = self.decisions()?;
            glossary.decisions.retain(|decision| decision.kind == DecisionKind::Term);
            let refusals = glossary.decisions.iter().filter(|decision| !decision.accepted);
            let refused: HashSet<&Both<String>> = refusals.map(|decision| &decision.pair).collect();
            if let Some(Both { source, target }) = &mut glossary.field_terms {
                source.retain(|term| !refused.contains(&Both::new(term.usage.text.clone(), String::new())));
                target.retain(|term| !refused.contains(&Both::new(String::new(), term.usage.text.clone())));
            }
            Ok(Some(glossary))
        })
    }
}

/// What the rows of sentence pairs and of document pairs have in common.
struct Ranked {
    score: f32,
    groups: Both<Group>,
    added: u32,
}

/// The pairs of a table, and their cut. `pair` reads the `columns`, which are numbered from 4.
fn pairs<T>(
    connection: &Connection,
    (table, columns): (&str, &str),
    pair: impl Fn(&Row, Ranked) -> rusqlite::Result<T>,
) -> rusqlite::Result<(Vec<T>, Cut)> {
    let (mut cut, mut ceiling, mut expected, mut total) = (Cut::default(), 1.0_f32, 0.0, 0.0);
    let query = format!(
        "SELECT coalesce(verdict, kept), iif(verdict, 1.0, score), groups, added, {columns} FROM {table}
         WHERE verdict IS NOT 0 ORDER BY verdict DESC, 1 DESC, score DESC, id"
    );
    let pairs = all(connection, &query, [], |row| {
        // Each addition has a cut of its own, but a result's scores must descend.
        ceiling = ceiling.min(row.get(1)?);
        total += f64::from(ceiling);
        if row.get(0)? {
            (cut.pairs, expected) = (cut.pairs + 1, total);
        }
        let groups = json_at::<Option<_>>(row, 2)?.unwrap_or_default();
        pair(row, Ranked { score: ceiling, groups, added: row.get(3)? })
    })?;
    (cut.precision, cut.recall) = (ratio(expected, cut.pairs as f64) as f32, ratio(expected, total) as f32);
    Ok((pairs, cut))
}

/// The columns of a sentence pair that [`excerpts_at`] reads. `text` gives those of a side's text.
pub(super) fn excerpt_columns(text: impl Fn(Side) -> String) -> String {
    let of_side = |side| {
        format!("{side}_name, {side}_in_title, {side}_start, {side}_stop, {side}_sentences, {}", text(side))
    };
    Side::BOTH.map(of_side).join(", ")
}

pub(super) fn excerpts_at(row: &Row, column: usize) -> rusqlite::Result<Both<Excerpt>> {
    let excerpt = |at: usize| {
        let span = row.get(at + 2)?..row.get(at + 3)?;
        Ok(Excerpt::new(row.get(at)?, row.get(at + 1)?, span, row.get(at + 4)?, row.get(at + 5)?))
    };
    Both::new(column, column + 6).map(excerpt).transpose()
}

fn mining(connection: &Connection) -> rusqlite::Result<Option<Mining>> {
    let Some(mut summary) = fact::<MiningSummary>(connection, "mining")? else { return Ok(None) };
    let columns =
        format!("links, {}", excerpt_columns(|side| format!("coalesce({side}_wording, {side}_text)")));
    let (mut accepted, cut) = pairs(connection, ("sentence_pairs", &columns), |row, ranked| {
        let mut pair = MinedPair::of_excerpts(excerpts_at(row, 5)?, ranked.score);
        (pair.links, pair.groups, pair.added) = (json_at(row, 4)?, ranked.groups, ranked.added);
        Ok(pair)
    })?;
    summary.cut = cut;
    let near_misses = accepted.split_off(cut.pairs);
    Ok(Some(Mining::of_pairs(
        summary,
        accepted,
        near_misses,
        fact(connection, "mining_dictionary")?.flatten(),
    )))
}

fn alignment(connection: &Connection) -> rusqlite::Result<Option<DocumentAlignment>> {
    let Some(mut alignment) = fact::<DocumentAlignment>(connection, "alignment")? else { return Ok(None) };
    let columns = "source_name, target_name, similarity, names, sentences";
    let (candidates, cut) = pairs(connection, ("document_pairs", columns), |row, ranked| {
        let mut pair = DocumentPair::new(both_at(row, 4)?, ranked.score);
        (pair.similarity, pair.names, pair.sentences) = (row.get(6)?, json_at(row, 7)?, json_at(row, 8)?);
        (pair.groups, pair.added) = (ranked.groups, ranked.added);
        Ok(pair)
    })?;
    alignment.dictionary = fact(connection, "alignment_dictionary")?.flatten();
    alignment.unpaired =
        alignment.unpaired.map(|count| (count + alignment.cut.pairs).saturating_sub(cut.pairs));
    alignment.cut = cut;
    Ok(Some(alignment.with_candidates(candidates)))
}

fn entry(connection: &Connection, term: i64, mut entry: GlossaryEntry) -> rusqlite::Result<GlossaryEntry> {
    let query = "SELECT candidate, verdict IS 1, source_wording, target_wording FROM candidates
                 WHERE term = ? AND verdict IS NOT 0 ORDER BY verdict DESC, rank, id";
    entry.candidates = all(connection, query, [term], |row| {
        let mut candidate: Candidate = json_at(row, 0)?;
        if row.get(1)? {
            (candidate.score, candidate.confidence, candidate.standing) =
                (1.0, Some(1.0), Standing::Accepted);
        }
        let Both { source, target } = both_at::<Option<String>>(row, 2)?;
        source.into_iter().for_each(|wording| entry.source.text = wording);
        target.into_iter().for_each(|wording| candidate.target.text = wording);
        Ok(candidate)
    })?;
    Ok(entry)
}
