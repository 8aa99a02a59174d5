//! Terms and their translations.

use bicorp_base::Result;
use bicorp_math::mean;
use bicorp_terms::{Candidate, GlossaryEntry};
use serde::Serialize;

use super::columns::{Decided, json};
use crate::Project;
use crate::report::list::{List, Page, fetch};
use crate::report::query::Query;
use crate::report::refusal::Answer;

pub(super) const IS_TERM: &str = "verdict IS NOT 0";
pub(super) const IS_ACCEPTED: &str =
    "verdict IS NOT 0 AND (verdict = 1 OR id IN (SELECT term FROM candidates WHERE verdict = 1))";
/// It is not a term, or one of its translations is wrong.
pub(super) const IS_REJECTED: &str = "verdict = 0 OR id IN (SELECT term FROM candidates WHERE verdict = 0)";

pub(in crate::report) const LIST: List = List {
    table: "terms",
    texts: "SELECT id, text, entry ->> '$.source.variants', entry ->> '$.source.abbreviations', \
            (SELECT group_concat(concat_ws(' ', text, candidate ->> '$.target.variants', source_wording, target_wording), ' ') \
             FROM candidates WHERE term = terms.id) FROM terms",
    shows: &[
        ("all", "true"),
        (
            "undecided",
            "verdict IS NOT 0 AND id NOT IN (SELECT term FROM candidates GROUP BY term HAVING max(verdict) = 1 OR count(verdict) = count(*))",
        ),
        ("accepted", IS_ACCEPTED),
        ("rejected", IS_REJECTED),
        ("new", super::IS_NEW),
    ],
    sorts: &[
        ("rank", "by_hand DESC"),
        ("surest", "(SELECT max(coalesce(confidence, score)) FROM candidates WHERE term = terms.id) DESC"),
        ("unsurest", "(SELECT max(coalesce(confidence, score)) FROM candidates WHERE term = terms.id)"),
        ("frequent", "frequency DESC"),
        ("alphabetical", "text COLLATE NOCASE"),
    ],
};

#[derive(Serialize)]
pub(in crate::report) struct TermRow {
    pub key: i64,
    /// How many terms come before it in the glossary.
    pub rank: usize,
    pub new: bool,
    /// Whether only a decision put it here.
    pub added: bool,
    /// The entry without its candidates.
    #[serde(rename = "source", serialize_with = "source_of")]
    pub entry: GlossaryEntry,
    /// On whether it is a term at all.
    pub decision: Option<Decided>,
    pub candidates: Vec<CandidateRow>,
}

#[derive(Serialize)]
pub(in crate::report) struct CandidateRow {
    #[serde(flatten)]
    pub candidate: Candidate,
    /// Whether it was typed.
    pub added: bool,
    pub decision: Option<Decided>,
}

fn source_of<S: serde::Serializer>(
    entry: &GlossaryEntry,
    serializer: S,
) -> std::result::Result<S::Ok, S::Error> {
    entry.source.serialize(serializer)
}

#[derive(Serialize)]
pub(super) struct TermPage {
    #[serde(flatten)]
    page: Page<TermRow>,
    /// Of all terms that pass the filters.
    precision: Option<f64>,
}

pub(super) fn page(project: &Project, query: &Query) -> Answer<TermPage> {
    let selection = LIST.select(project, query)?;
    let page = selection.page(project, query, |keys| rows(project, keys))?;
    Ok(TermPage { page, precision: precision(project, &selection.unordered_keys(project)?)? })
}

/// The share of some terms' first translations that can be expected to be right: their mean confidence, where an
/// accepted one is certain. None if they have none, or the method gives no confidence.
pub(super) fn precision(project: &Project, keys: &[i64]) -> Result<Option<f64>> {
    let sql = "SELECT iif(candidates.verdict, 1.0, confidence) FROM candidates JOIN terms ON terms.id = term \
               WHERE term = ? AND terms.verdict IS NOT 0 AND candidates.verdict IS NOT 0 \
               ORDER BY candidates.verdict DESC, rank LIMIT 1";
    let confidences: Option<Vec<f64>> =
        fetch(project, sql, keys, |row| row.get::<_, Option<f64>>(0))?.into_iter().collect();
    Ok(confidences.filter(|confidences| !confidences.is_empty()).map(mean))
}

pub(in crate::report) fn rows(project: &Project, keys: &[i64]) -> Result<Vec<TermRow>> {
    let mut all = LIST.whole().unordered_keys(project)?;
    all.sort_unstable();
    let sql = format!("SELECT id, entry, verdict, by_hand, {} AS new FROM terms WHERE id = ?", super::IS_NEW);
    let terms = fetch(project, &sql, keys, |row| {
        let key = row.get("id")?;
        Ok(TermRow {
            key,
            rank: all.partition_point(|&other| other < key),
            new: row.get("new")?,
            added: row.get("by_hand")?,
            entry: json(row, "entry")?,
            decision: Decided::unworded(row)?,
            candidates: Vec::new(),
        })
    })?;
    terms.into_iter().map(|term| Ok(TermRow { candidates: candidates(project, term.key)?, ..term })).collect()
}

fn candidates(project: &Project, term: i64) -> Result<Vec<CandidateRow>> {
    let sql = "SELECT candidate, by_hand, verdict, source_wording, target_wording FROM candidates WHERE term = ? ORDER BY rank, id";
    fetch(project, sql, &[term], |row| {
        Ok(CandidateRow {
            candidate: json(row, "candidate")?,
            added: row.get("by_hand")?,
            decision: Decided::of(row)?,
        })
    })
}
