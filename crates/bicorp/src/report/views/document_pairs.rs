//! Document pairs, and one pair with both texts whole and every match marked.

use bicorp_base::{Both, Result, Side};
use serde::Serialize;

use super::columns::{Decided, json};
use super::documents;
use super::ranking::{Pair, Ranking, SHOWS};
use crate::Project;
use crate::report::list::{List, Page, fetch};
use crate::report::marks::Marked;
use crate::report::parameters::LISTS;
use crate::report::query::Query;
use crate::report::refusal::{Answer, Refusal};

pub(in crate::report) const LIST: List = List {
    table: "document_pairs",
    texts: "SELECT id, source_name, target_name, one.title, other.title, one.text, other.text FROM document_pairs \
            LEFT JOIN texts one ON one.document = source_document LEFT JOIN texts other ON other.document = target_document",
    shows: SHOWS,
    sorts: &[
        ("likeliest", "score DESC"),
        ("unlikeliest", "score, id DESC"),
        ("matches", "matches DESC, score DESC"),
        (
            "alphabetical",
            "coalesce((SELECT headline FROM documents WHERE id = source_document), source_name) COLLATE NOCASE",
        ),
    ],
};

#[derive(Serialize)]
pub(in crate::report) struct DocumentPairRow {
    #[serde(flatten)]
    pub pair: Pair,
    pub similarity: f32,
    /// Empty for a document that the project lacks.
    pub headlines: Both<String>,
    openings: Both<String>,
    pub names: Vec<String>,
    pub matches: usize,
    glimpse: Vec<Both<String>>,
    /// Every match.
    #[serde(skip)]
    sentences: Vec<Both<String>>,
}

#[derive(Serialize)]
pub(in crate::report) struct DocumentPair {
    #[serde(flatten)]
    pub row: DocumentPairRow,
    pub titles: Both<Marked>,
    pub texts: Both<Marked>,
}

pub(super) fn page(project: &Project, query: &Query) -> Answer<Page<DocumentPairRow>> {
    let ranking = Ranking::asked(project, &LIST, query)?;
    ranking.select(project, query)?.page(project, query, |keys| rows(project, &ranking, keys))
}

pub(super) fn of_document(project: &Project, side: Side, document: i64) -> Result<Vec<DocumentPairRow>> {
    let mut selection = LIST.whole();
    selection.and(&format!("{side}_document = ?"), [document.into()]);
    rows(project, &Ranking::new(project, &LIST)?, &selection.keys(project)?)
}

pub(in crate::report) fn rows(
    project: &Project,
    ranking: &Ranking,
    keys: &[i64],
) -> Result<Vec<DocumentPairRow>> {
    let mut rows =
        fetch(project, &ranking.statement("similarity, names, matches, sentences"), keys, |row| {
            let sentences: Vec<Both<String>> = json(row, "sentences")?;
            Ok(DocumentPairRow {
                pair: ranking.pair(row, Decided::unworded(row)?)?,
                similarity: row.get("similarity")?,
                headlines: Both::default(),
                openings: Both::default(),
                names: json(row, "names")?,
                matches: row.get::<_, u32>("matches")? as usize,
                glimpse: sentences.iter().take(LISTS.glimpsed_matches).cloned().collect(),
                sentences,
            })
        })?;
    for row in &mut rows {
        for side in Side::BOTH {
            if let Some(document) =
                documents::with_openings(project, row.pair.documents[side].as_slice())?.pop()
            {
                (row.headlines[side], row.openings[side]) =
                    (document.headline, document.opening.unwrap_or_default());
            }
        }
    }
    Ok(rows)
}

pub(super) fn whole(project: &Project, query: &Query) -> Answer<DocumentPair> {
    let (source, target) = (query.required("source")?, query.required("target")?);
    let mut selection = LIST.whole();
    selection
        .and("source_name = ? AND target_name = ?", [source.to_owned().into(), target.to_owned().into()]);
    match rows(project, &Ranking::asked(project, &LIST, query)?, &selection.unordered_keys(project)?)?.pop() {
        Some(row) => Ok(DocumentPair::new(project, row)?),
        None => Err(Refusal::Missing(format!("`{source}` and `{target}` are not among the document pairs"))),
    }
}

impl DocumentPair {
    pub fn new(project: &Project, row: DocumentPairRow) -> Result<DocumentPair> {
        let marked = |side: Side| -> Result<[Marked; 2]> {
            let matches = || row.sentences.iter().map(|texts| texts[side].as_str());
            let parts = match documents::contents(project, row.pair.documents[side].as_slice())?.pop() {
                Some(content) => [content.title, content.text],
                // Of a document that the project lacks, the matches are all that is known.
                None => [String::new(), matches().collect::<Vec<_>>().join("\n")],
            };
            Ok(Marked::sentences(parts, matches()))
        };
        let ([source_title, source_text], [target_title, target_text]) =
            (marked(Side::Source)?, marked(Side::Target)?);
        Ok(DocumentPair {
            row,
            titles: Both::new(source_title, target_title),
            texts: Both::new(source_text, target_text),
        })
    }
}
