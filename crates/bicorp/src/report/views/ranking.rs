//! What sentence pairs and document pairs share: their ranks, and the cuts of the precision slider.
//!
//! Both go by the model's own scores, so that no decision moves another pair across a cut.

use bicorp_base::{Both, Result};
use bicorp_math::ratio;
use bicorp_mining::Cut;
use rusqlite::Row;
use serde::Serialize;

use super::columns::{Decided, Verdict, both};
use crate::Project;
use crate::report::list::{List, Selection};
use crate::report::parameters::LISTS;
use crate::report::query::Query;
use crate::report::refusal::Answer;

/// [`Ranking::select`] says what `IN_CUT` is.
pub(super) const SHOWS: &[(&str, &str)] = &[
    ("kept", "coalesce(verdict, IN_CUT)"),
    ("undecided", "verdict IS NULL AND IN_CUT"),
    ("left-out", "NOT coalesce(verdict, IN_CUT)"),
    ("accepted", "verdict = 1"),
    ("rejected", "verdict = 0"),
    ("new", super::IS_NEW),
    ("all", "true"),
];

/// The pairs of one table, likeliest first.
pub(in crate::report) struct Ranking {
    list: &'static List,
    /// Their scores and keys.
    ranked: Vec<(f64, i64)>,
    /// How many are within the cut that was asked for; none for the run's own.
    cut: Option<usize>,
}

/// The part of a row that both kinds of pair have.
#[derive(Serialize)]
pub(in crate::report) struct Pair {
    pub key: i64,
    /// How many pairs are likelier.
    pub rank: usize,
    pub score: f32,
    /// Whether it is in the result: accepted, or within the cut and not rejected.
    pub kept: bool,
    pub in_cut: bool,
    pub new: bool,
    pub ids: Both<String>,
    /// The keys of its documents, where the project has them.
    pub documents: Both<Option<i64>>,
    pub decision: Option<Decided>,
}

#[derive(Serialize)]
pub(super) struct Cuts {
    /// The run's own.
    cut: Expectation,
    /// The cut at each precision, in percent.
    steps: Vec<(u32, Cut)>,
    total: usize,
}

/// As a [`Cut`], for pairs that need not be the likeliest: `add` cuts its own.
#[derive(Serialize)]
struct Expectation {
    pairs: usize,
    precision: f32,
    recall: f32,
}

impl Ranking {
    /// With the cut at the query's `precision`.
    pub fn asked(project: &Project, list: &'static List, query: &Query) -> Answer<Ranking> {
        let (ranking, percents) = (Ranking::new(project, list)?, LISTS.slider_percents);
        match query.number("precision")? {
            Some(percent) if !percents.contains(&percent) => {
                Err(query.invalid("precision", &format!("from {} to {}", percents.start(), percents.end())))
            }
            percent => Ok(Ranking {
                cut: percent.map(|percent| cut_at(&ranking.scores(), percent).pairs),
                ..ranking
            }),
        }
    }

    /// With the run's own cut.
    pub fn new(project: &Project, list: &'static List) -> Result<Ranking> {
        let sql = format!("SELECT score, id FROM {} ORDER BY score DESC, id", list.table);
        let ranked = project
            .read(|connection| connection.prepare(&sql)?.query_map([], |row| row.try_into())?.collect())?;
        Ok(Ranking { list, ranked, cut: None })
    }

    pub fn keys(&self) -> Vec<i64> {
        self.ranked.iter().map(|&(_, key)| key).collect()
    }

    pub fn select(&self, project: &Project, query: &Query) -> Answer<Selection> {
        let in_cut = match self.cut {
            None => "kept".to_owned(),
            Some(0) => "false".to_owned(),
            Some(pairs) => {
                let key = self.ranked[pairs - 1].1;
                // The score is read again, since a printed one may not be the same number.
                let least = format!("(SELECT score FROM {} WHERE id = {key})", self.list.table);
                format!("(score > {least} OR score = {least} AND id <= {key})")
            }
        };
        let mut selection = self.list.select(project, query)?;
        selection.define("IN_CUT", &in_cut);
        Ok(selection)
    }

    /// A statement for the row of a key, with the columns that [`Ranking::pair`] reads and `more`.
    pub(super) fn statement(&self, more: &str) -> String {
        format!(
            "SELECT id, score, kept, verdict, {} AS new, source_name, target_name, source_document, target_document, {more} \
             FROM {} WHERE id = ?",
            super::IS_NEW,
            self.list.table
        )
    }

    pub(super) fn pair(&self, row: &Row, decision: Option<Decided>) -> rusqlite::Result<Pair> {
        let (score, key): (f64, i64) = (row.get("score")?, row.get("id")?);
        let rank =
            self.ranked.partition_point(|&other| other.0 > score || (other.0 == score && other.1 < key));
        let in_cut = self.cut.map_or(row.get("kept"), |pairs| Ok(rank < pairs))?;
        Ok(Pair {
            key,
            rank,
            score: score as f32,
            kept: decision.as_ref().map_or(in_cut, |decided| decided.verdict == Verdict::Accept),
            in_cut,
            new: row.get("new")?,
            ids: both(row, "name")?,
            documents: both(row, "document")?,
            decision,
        })
    }

    pub(super) fn cuts(&self, project: &Project) -> Result<Cuts> {
        let sql = format!("SELECT count(*), total(score) FROM {} WHERE kept", self.list.table);
        let (pairs, right): (u32, f64) =
            project.read(|connection| connection.query_row(&sql, [], |row| row.try_into()))?;
        let (scores, all_right) = (self.scores(), self.ranked.iter().map(|pair| pair.0).sum());
        Ok(Cuts {
            cut: Expectation {
                pairs: pairs as usize,
                precision: ratio(right, pairs.into()) as f32,
                recall: ratio(right, all_right) as f32,
            },
            steps: LISTS.slider_percents.map(|percent| (percent, cut_at(&scores, percent))).collect(),
            total: scores.len(),
        })
    }

    fn scores(&self) -> Vec<f32> {
        self.ranked.iter().map(|&(score, _)| score as f32).collect()
    }
}

fn cut_at(scores: &[f32], percent: u32) -> Cut {
    Cut::new(scores, Some(percent as f32 / 100.0))
}
