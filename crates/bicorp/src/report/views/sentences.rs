//! Sentence pairs, with their linked words marked.

use bicorp_base::{Both, Result};
use serde::Serialize;

use super::columns::{Decided, both, json};
use super::documents;
use super::ranking::{Pair, Ranking, SHOWS};
use crate::Project;
use crate::report::list::{List, Page, Selection, fetch};
use crate::report::marks::Marked;
use crate::report::query::Query;
use crate::report::refusal::Answer;

pub(in crate::report) const LIST: List = List {
    table: "sentence_pairs",
    texts: "SELECT id, source_name, target_name, source_text, target_text, source_wording, target_wording FROM sentence_pairs",
    shows: SHOWS,
    sorts: &[
        ("likeliest", "score DESC"),
        ("unlikeliest", "score, id DESC"),
        ("longest", "length(source_text) DESC"),
        ("alphabetical", "source_text COLLATE NOCASE"),
        ("document", "source_name, source_in_title DESC, source_start"),
    ],
};

#[derive(Serialize)]
pub(in crate::report) struct SentenceRow {
    #[serde(flatten)]
    pub pair: Pair,
    pub texts: Both<Marked>,
}

pub(in crate::report) fn select(project: &Project, ranking: &Ranking, query: &Query) -> Answer<Selection> {
    let mut selection = ranking.select(project, query)?;
    if let Some((side, id)) = query.document()? {
        selection.and(&format!("{side}_document = ?"), [documents::key(project, side, id)?.into()]);
    }
    Ok(selection)
}

pub(super) fn page(project: &Project, query: &Query) -> Answer<Page<SentenceRow>> {
    let ranking = Ranking::asked(project, &LIST, query)?;
    select(project, &ranking, query)?.page(project, query, |keys| rows(project, &ranking, keys))
}

pub(in crate::report) fn rows(
    project: &Project,
    ranking: &Ranking,
    keys: &[i64],
) -> Result<Vec<SentenceRow>> {
    let sql = ranking.statement("source_text, target_text, source_wording, target_wording, links");
    fetch(project, &sql, keys, |row| {
        let (mut texts, links): (Both<String>, Vec<Both<String>>) = (both(row, "text")?, json(row, "links")?);
        let texts = Both::from_fn(|side| {
            Marked::words(std::mem::take(&mut texts[side]), links.iter().map(|link| &*link[side]))
        });
        Ok(SentenceRow { pair: ranking.pair(row, Decided::of(row)?)?, texts })
    })
}
