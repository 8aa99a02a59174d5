//! The page's questions, each answered from one state of the store. None of them writes.

pub(super) mod bitext;
mod columns;
pub(super) mod counts;
pub(super) mod decisions;
pub(super) mod document_pairs;
pub(super) mod documents;
mod heat_map;
pub(super) mod history;
pub(super) mod map;
mod overview;
pub(super) mod ranking;
mod search;
pub(super) mod sentences;
pub(super) mod summary;
pub(super) mod terms;

use serde_json::json;

pub(super) use self::columns::{Decided, Verdict};
use self::counts::{Counts, Revisions};
use self::map::Map;
use self::summary::Summary;
use super::query::Query;
use super::refusal::{Answer, Refusal};
use super::{exports, to_json};
use crate::Project;

/// The condition on a document, pair or term that the last `add` brought it.
const IS_NEW: &str =
    "(added > 0 AND added IS (SELECT CAST(value AS INTEGER) FROM facts WHERE name = 'additions'))";

/// Answers the view with this name, in JSON.
///
/// # Errors
/// If there is no such view, the query does not suit it, or the store cannot be read.
pub fn view(project: &Project, name: &str, query: &Query) -> Result<String, Refusal> {
    project.snapshot(|| Ok(answer(project, name, query)))?
}

fn answer(project: &Project, name: &str, query: &Query) -> Answer<String> {
    Ok(match name {
        "revision" => to_json(&Revisions::of(project)?),
        "counts" => to_json(&Counts::of(project)?),
        "summary" => to_json(&Summary::of(project)?),
        "map" => to_json(&Map::new(project, |_| true)?),
        "documents" => to_json(&documents::page(project, query)?),
        "document-keys" => {
            to_json(&json!({"keys": documents::select(project, query)?.unordered_keys(project)?}))
        }
        "document" => to_json(&documents::whole(project, query)?),
        "document-pairs" => to_json(&document_pairs::page(project, query)?),
        "document-pair" => to_json(&document_pairs::whole(project, query)?),
        "sentences" => to_json(&sentences::page(project, query)?),
        "terms" => to_json(&terms::page(project, query)?),
        "search" => to_json(&search::results(project, query)?),
        "bitext" => to_json(&bitext::page(project, query)?),
        "decisions" => to_json(&decisions::page(project, query)?),
        "history" => to_json(&history::page(project, query)?),
        "export" => to_json(&exports::describe(project, query)?),
        _ => return Err(Refusal::Missing(format!("there is no view `{name}`"))),
    })
}
