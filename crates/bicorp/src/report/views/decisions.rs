//! The decisions that stand.

use bicorp_base::{Both, Result};
use bicorp_index::{Decision, DecisionKind};
use serde::Serialize;

use super::columns::{Verdict, both, parsed};
use crate::Project;
use crate::report::list::{List, Page, Selection, fetch};
use crate::report::query::Query;
use crate::report::refusal::Answer;

pub(in crate::report) const LIST: List = List {
    table: "decisions",
    texts: "SELECT rowid, source, target, source_wording, target_wording FROM decisions",
    shows: &[("all", "true"), ("accepted", "accepted"), ("rejected", "NOT accepted")],
    sorts: &[
        ("latest", "entry DESC"),
        ("kind", "kind, entry DESC"),
        ("alphabetical", "source COLLATE NOCASE"),
    ],
};

const KINDS: &[(&str, &str)] = &[
    ("all", "true"),
    ("term", "kind = 'term'"),
    ("sentence", "kind = 'sentence'"),
    ("document", "kind = 'document'"),
];

#[derive(Serialize)]
pub(in crate::report) struct DecisionRow {
    pub kind: DecisionKind,
    #[serde(flatten)]
    pub pair: Both<String>,
    pub verdict: Verdict,
    pub wording: Both<Option<String>>,
    /// In milliseconds since 1970. A file does not say when its decisions were made.
    time: Option<i64>,
}

impl From<DecisionRow> for Decision {
    fn from(DecisionRow { kind, pair, verdict, wording, .. }: DecisionRow) -> Decision {
        let mut decision = Decision::new(kind, pair.source, pair.target, verdict == Verdict::Accept);
        decision.wording = wording;
        decision
    }
}

pub(in crate::report) fn select(project: &Project, query: &Query) -> Answer<Selection> {
    let mut selection = LIST.select(project, query)?;
    selection.and(query.choice("kind", KINDS)?.1, []);
    Ok(selection)
}

pub(super) fn page(project: &Project, query: &Query) -> Answer<Page<DecisionRow>> {
    select(project, query)?.page(project, query, |keys| rows(project, keys))
}

pub(in crate::report) fn rows(project: &Project, keys: &[i64]) -> Result<Vec<DecisionRow>> {
    let sql = "SELECT *, iif(origin = 'file', NULL, time) AS made FROM decisions WHERE rowid = ?";
    fetch(project, sql, keys, |row| {
        Ok(DecisionRow {
            kind: parsed(row, "kind")?,
            pair: Both::new(row.get("source")?, row.get("target")?),
            verdict: row.get::<_, bool>("accepted")?.into(),
            wording: both(row, "wording")?,
            time: row.get("made")?,
        })
    })
}
