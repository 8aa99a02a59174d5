//! The list of documents, and one document whole with its neighbours.

use bicorp_base::{Both, Result, Side};
use serde::Serialize;
use serde_json::Value;

use super::columns::{json, parsed};
use super::document_pairs::{self, DocumentPairRow};
use crate::Project;
use crate::report::list::{List, Page, Selection, fetch};
use crate::report::parameters::LISTS;
use crate::report::query::Query;
use crate::report::refusal::{Answer, Refusal};

pub(in crate::report) const LIST: List = List {
    table: "documents",
    texts: "SELECT document, name, title, text FROM texts JOIN documents ON id = document",
    shows: &[("all", "true"), ("outliers", "outlier"), ("new", super::IS_NEW)],
    sorts: &[
        ("typical", "fit DESC"),
        ("atypical", "fit"),
        ("topic", "topic, fit DESC"),
        ("headline", "headline COLLATE NOCASE"),
        ("order", "side"),
    ],
};

#[derive(Serialize)]
pub(in crate::report) struct DocumentRow {
    pub key: i64,
    pub side: Side,
    pub id: String,
    pub headline: String,
    /// Left out where the whole text is at hand.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opening: Option<String>,
    pub topic: Option<u32>,
    pub fit: Option<f32>,
    pub outlier: bool,
    pub new: bool,
}

#[derive(Serialize)]
pub(in crate::report) struct Content {
    pub title: String,
    pub text: String,
    /// Its label and metadata, by name.
    pub fields: serde_json::Map<String, Value>,
}

#[derive(Serialize)]
pub(super) struct Document {
    #[serde(flatten)]
    row: DocumentRow,
    #[serde(flatten)]
    content: Content,
    neighbours: Both<Vec<Neighbour>>,
    pairs: Vec<DocumentPairRow>,
}

#[derive(Serialize)]
struct Neighbour {
    #[serde(flatten)]
    row: DocumentRow,
    similarity: f32,
}

pub(in crate::report) fn select(project: &Project, query: &Query) -> Answer<Selection> {
    let mut selection = LIST.select(project, query)?;
    if let Some(side) = query.side()? {
        selection.and("side = ?", [side.to_string().into()]);
    }
    if let Some(topic) = query.number("topic")? {
        selection.and("topic = ?", [topic.into()]);
    }
    Ok(selection)
}

pub(super) fn page(project: &Project, query: &Query) -> Answer<Page<DocumentRow>> {
    select(project, query)?.page(project, query, |keys| with_openings(project, keys))
}

/// The rows without their openings, which spares reading their texts.
pub(in crate::report) fn rows(project: &Project, keys: &[i64]) -> Result<Vec<DocumentRow>> {
    let sql = format!(
        "SELECT id, side, name, headline, topic, fit, outlier, {} AS new FROM documents WHERE id = ?",
        super::IS_NEW
    );
    fetch(project, &sql, keys, |row| {
        Ok(DocumentRow {
            key: row.get("id")?,
            side: parsed(row, "side")?,
            id: row.get("name")?,
            headline: row.get("headline")?,
            opening: None,
            topic: row.get("topic")?,
            fit: row.get("fit")?,
            outlier: row.get("outlier")?,
            new: row.get("new")?,
        })
    })
}

pub(super) fn with_openings(project: &Project, keys: &[i64]) -> Result<Vec<DocumentRow>> {
    let sql = format!("SELECT substr(text, 1, {}) FROM texts WHERE document = ?", LISTS.opening_characters);
    let opened = |row: DocumentRow| {
        Ok(DocumentRow { opening: fetch(project, &sql, &[row.key], |row| row.get(0))?.pop(), ..row })
    };
    rows(project, keys)?.into_iter().map(opened).collect()
}

pub(in crate::report) fn contents(project: &Project, keys: &[i64]) -> Result<Vec<Content>> {
    let sql =
        "SELECT title, text, fields, label FROM texts JOIN documents ON id = document WHERE document = ?";
    fetch(project, sql, keys, |row| {
        let label = row.get::<_, Option<String>>("label")?.map(|label| ("label".to_owned(), label.into()));
        let fields = label.into_iter().chain(json::<serde_json::Map<_, _>>(row, "fields")?).collect();
        Ok(Content { title: row.get("title")?, text: row.get("text")?, fields })
    })
}

/// The key of the document with an id.
pub(super) fn key(project: &Project, side: Side, id: &str) -> Answer<i64> {
    project
        .document_key(side, id)?
        .ok_or_else(|| Refusal::Missing(format!("the {side} corpus has no document `{id}`")))
}

pub(super) fn whole(project: &Project, query: &Query) -> Answer<Document> {
    let key = match (query.document()?, query.number("key")?) {
        (Some((side, id)), _) => key(project, side, id)?,
        (None, Some(key)) => key.into(),
        (None, None) => {
            return Err(Refusal::Invalid("name a document by `side` and `id`, or by `key`".to_owned()));
        }
    };
    let Some((row, content)) = with_openings(project, &[key])?.pop().zip(contents(project, &[key])?.pop())
    else {
        return Err(Refusal::Missing("that document is no longer in the project".to_owned()));
    };
    let mut neighbours = Both::<Vec<_>>::default();
    for (key, similarity) in project.neighbours(key)? {
        if let Some(row) = with_openings(project, &[key])?.pop() {
            neighbours[row.side].push(Neighbour { row, similarity });
        }
    }
    Ok(Document { pairs: document_pairs::of_document(project, row.side, key)?, row, content, neighbours })
}
