//! The numbers that change as the user decides.

use bicorp_base::Result;
use serde::Serialize;

use super::history::ChangeRow;
use super::{IS_NEW, bitext, terms};
use crate::Project;
use crate::report::list::count;

/// What a tab asks for again and again, to learn that another tab or a command has changed the project.
#[derive(Clone, Copy, Default, Serialize)]
pub(in crate::report) struct Revisions {
    /// Grows with every change.
    pub revision: u64,
    /// Grows when the results are written anew.
    results: u64,
}

#[derive(Serialize)]
pub(in crate::report) struct Counts {
    #[serde(flatten)]
    pub revisions: Revisions,
    decisions: usize,
    sentences: Tally,
    documents: Tally,
    terms: TermTally,
    bitext: Rows,
    /// What an undo would take back.
    pub undo: Option<ChangeRow>,
}

#[derive(Serialize)]
struct Tally {
    all: usize,
    kept: usize,
    accepted: usize,
    rejected: usize,
    new: usize,
}

#[derive(Serialize)]
struct TermTally {
    #[serde(flatten)]
    tally: Tally,
    precision: Option<f64>,
}

#[derive(Serialize)]
struct Rows {
    rows: usize,
    pairs: usize,
    doubtful: usize,
    edited: usize,
}

impl Revisions {
    pub fn of(project: &Project) -> Result<Revisions> {
        Ok(Revisions { revision: project.revision()?, results: project.results_revision()? })
    }
}

impl Counts {
    pub fn of(project: &Project) -> Result<Counts> {
        let of_pairs = ["coalesce(verdict, kept)", "verdict = 1", "verdict = 0"];
        let is_paired = format!("NOT {}", bitext::IS_UNPAIRED);
        let [rows, pairs, doubtful, edited] =
            count_each(project, "bitext_rows", ["true", &is_paired, "doubtful", "edited"])?;
        Ok(Counts {
            revisions: Revisions::of(project)?,
            decisions: count(project, "decisions")?,
            sentences: Tally::of(project, "sentence_pairs", of_pairs)?,
            documents: Tally::of(project, "document_pairs", of_pairs)?,
            terms: TermTally {
                tally: Tally::of(project, "terms", [terms::IS_TERM, terms::IS_ACCEPTED, terms::IS_REJECTED])?,
                precision: terms::precision(project, &terms::LIST.whole().unordered_keys(project)?)?,
            },
            bitext: Rows { rows, pairs, doubtful, edited },
            undo: project.undoable()?.map(ChangeRow::from),
        })
    }
}

impl Tally {
    fn of(project: &Project, table: &str, [kept, accepted, rejected]: [&str; 3]) -> Result<Tally> {
        let [all, kept, accepted, rejected, new] =
            count_each(project, table, ["true", kept, accepted, rejected, IS_NEW])?;
        Ok(Tally { all, kept, accepted, rejected, new })
    }
}

/// How many rows meet each condition, in one pass.
fn count_each<const N: usize>(project: &Project, table: &str, conditions: [&str; N]) -> Result<[usize; N]> {
    let columns = conditions.map(|condition| format!("count(*) FILTER (WHERE {condition})")).join(", ");
    project.read(|connection| {
        connection.query_row(&format!("SELECT {columns} FROM {table}"), [], |row| {
            let mut counts = [0; N];
            for (column, count) in counts.iter_mut().enumerate() {
                *count = row.get::<_, u32>(column)? as usize;
            }
            Ok(counts)
        })
    })
}
