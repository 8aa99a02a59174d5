//! The rows of a text aligned with its translation.

use bicorp_base::{Both, Result};
use serde::Serialize;

use super::columns::both;
use crate::Project;
use crate::report::list::{List, Page, fetch};
use crate::report::query::Query;
use crate::report::refusal::Answer;

pub(in crate::report) const IS_UNPAIRED: &str = "(source_text = '' OR target_text = '')";

pub(in crate::report) const LIST: List = List {
    table: "bitext_rows",
    texts: "SELECT rowid, source_text, target_text FROM bitext_rows",
    shows: &[("all", "true"), ("doubtful", "doubtful"), ("unpaired", IS_UNPAIRED), ("edited", "edited")],
    sorts: &[("order", "position"), ("unlikeliest", "score, position")],
};

#[derive(Serialize)]
pub(in crate::report) struct BitextRow {
    /// No other row ever has it, whereas an edit above a row changes its position.
    key: i64,
    pub position: u32,
    pub ids: Both<String>,
    pub texts: Both<String>,
    pub score: f32,
    pub doubtful: bool,
    pub edited: bool,
}

pub(super) fn page(project: &Project, query: &Query) -> Answer<Page<BitextRow>> {
    LIST.select(project, query)?.page(project, query, |keys| rows(project, keys))
}

pub(in crate::report) fn rows(project: &Project, keys: &[i64]) -> Result<Vec<BitextRow>> {
    fetch(project, "SELECT * FROM bitext_rows WHERE rowid = ?", keys, |row| {
        Ok(BitextRow {
            key: row.get("id")?,
            position: row.get("position")?,
            ids: both(row, "name")?,
            texts: both(row, "text")?,
            score: row.get("score")?,
            doubtful: row.get("doubtful")?,
            edited: row.get("edited")?,
        })
    })
}
