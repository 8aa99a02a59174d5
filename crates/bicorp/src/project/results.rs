//! Each stage's result, read back from the store.

use bicorp_base::{Both, Result};
use bicorp_index::DecisionKind;
use bicorp_math::ratio;
use bicorp_mining::{Cut, DocumentAlignment, Mining};
use bicorp_terms::{Candidate, Glossary, GlossaryEntry, Standing};
use bicorp_topics::{Clustering, Membership};
use foldhash::HashSet;
use rusqlite::{Connection, Row};
use serde_json::{Value, json};

use super::Project;
use super::sql::{all, both_at, built, json_at, name_of};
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

/// The pairs of a table, and their cut. `fields` reads the `columns`, which are numbered from 3.
fn pairs(
    connection: &Connection,
    (table, columns): (&str, &str),
    fields: impl Fn(&Row) -> rusqlite::Result<Value>,
) -> rusqlite::Result<(Vec<Value>, Cut)> {
    let (mut cut, mut ceiling, mut expected, mut total) = (Cut::default(), 1.0_f32, 0.0, 0.0);
    let query = format!(
        "SELECT coalesce(verdict, kept), iif(verdict, 1.0, score), groups, {columns}, added FROM {table}
         WHERE verdict IS NOT 0 ORDER BY verdict DESC, 1 DESC, score DESC, id"
    );
    let pairs = all(connection, &query, [], |row| {
        // Each addition has a cut of its own, but a result's scores must descend.
        ceiling = ceiling.min(row.get(1)?);
        total += f64::from(ceiling);
        if row.get(0)? {
            (cut.pairs, expected) = (cut.pairs + 1, total);
        }
        let mut pair = fields(row)?;
        (pair["score"], pair["added"]) = (json!(ceiling), json!(row.get::<_, u32>("added")?));
        json_at::<Option<Value>>(row, 2)?.into_iter().for_each(|groups| pair["groups"] = groups);
        Ok(pair)
    })?;
    (cut.precision, cut.recall) = (ratio(expected, cut.pairs as f64) as f32, ratio(expected, total) as f32);
    Ok((pairs, cut))
}

fn mining(connection: &Connection) -> rusqlite::Result<Option<Mining>> {
    let Some(mut summary) = fact::<Value>(connection, "mining")? else { return Ok(None) };
    let columns = "links,
        source_name, source_in_title, source_start, source_stop, source_sentences, coalesce(source_wording, source_text),
        target_name, target_in_title, target_start, target_stop, target_sentences, coalesce(target_wording, target_text)";
    let excerpt = |row: &Row, at: usize| -> rusqlite::Result<Value> {
        Ok(json!({
            "id": row.get::<_, String>(at)?,
            "in_title": row.get::<_, bool>(at + 1)?,
            "span": row.get::<_, usize>(at + 2)?..row.get(at + 3)?,
            "sentences": row.get::<_, usize>(at + 4)?,
            "text": row.get::<_, String>(at + 5)?,
        }))
    };
    let (candidates, cut) = pairs(connection, ("sentence_pairs", columns), |row| {
        let fields =
            [("links", json_at(row, 3)?), ("source", excerpt(row, 4)?), ("target", excerpt(row, 10)?)];
        Ok(Value::from_iter(fields))
    })?;
    summary["cut"] = json!(cut);
    let dictionary = fact(connection, "mining_dictionary")?.unwrap_or_default();
    built(Value::from_iter([
        ("summary", summary),
        ("candidates", candidates.into()),
        ("dictionary", dictionary),
    ]))
}

fn alignment(connection: &Connection) -> rusqlite::Result<Option<DocumentAlignment>> {
    let Some(mut fields) = fact::<Value>(connection, "alignment")? else { return Ok(None) };
    let columns = "source_name, target_name, similarity, names, sentences";
    let (candidates, cut) = pairs(connection, ("document_pairs", columns), |row| {
        Ok(Value::from_iter([
            ("ids", json!(both_at::<String>(row, 3)?)),
            ("similarity", json!(row.get::<_, f32>(5)?)),
            ("names", json_at(row, 6)?),
            ("sentences", json_at(row, 7)?),
        ]))
    })?;
    fields["candidates"] = candidates.into();
    fields["dictionary"] = fact(connection, "alignment_dictionary")?.unwrap_or_default();
    let mut alignment: DocumentAlignment = built(fields)?;
    alignment.unpaired =
        alignment.unpaired.map(|count| (count + alignment.cut.pairs).saturating_sub(cut.pairs));
    alignment.cut = cut;
    Ok(Some(alignment))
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
