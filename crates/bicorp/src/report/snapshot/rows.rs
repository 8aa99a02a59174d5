//! Each list as the snapshot holds it, with what matters most first.

use bicorp_base::{Both, Result, Side};
use bicorp_index::DecisionKind;
use foldhash::{HashMap, HashSet};
use serde::Serialize;

use super::budget::Part;
use super::paths::{Paths, hide_in_field};
use crate::Project;
use crate::report::marks::Mark;
use crate::report::parameters::SNAPSHOT;
use crate::report::views::document_pairs::{DocumentPair, DocumentPairRow};
use crate::report::views::documents::{Content, DocumentRow};
use crate::report::views::ranking::Ranking;
use crate::report::views::summary::Summary;
use crate::report::views::{decisions, document_pairs, documents, sentences, terms};

#[derive(Serialize)]
struct HeldDocument {
    #[serde(flatten)]
    row: DocumentRow,
    #[serde(flatten)]
    content: Content,
    /// Their keys and similarities.
    neighbours: Both<Vec<(i64, f32)>>,
}

#[derive(Serialize)]
struct HeldPair {
    #[serde(flatten)]
    row: DocumentPairRow,
    marks: PairMarks,
}

#[derive(Serialize)]
struct PairMarks {
    titles: Both<Vec<Mark>>,
    texts: Both<Vec<Mark>>,
}

/// What decides whether a document is held.
struct Outline {
    key: i64,
    side: Side,
    characters: usize,
}

/// `paired` has the documents of each pair, likeliest first.
pub(super) fn documents(
    project: &Project,
    paths: &Paths,
    summary: &Summary,
    paired: &[Vec<i64>],
    budget: usize,
) -> Result<Part> {
    let outlines: Vec<Outline> = project.read(|connection| {
        let outline = |row: &rusqlite::Row| {
            let (key, is_source, characters): (i64, bool, u32) = row.try_into()?;
            Ok(Outline {
                key,
                side: if is_source { Side::Source } else { Side::Target },
                characters: characters as usize,
            })
        };
        connection
            .prepare("SELECT id, side = 'source', characters FROM documents ORDER BY id")?
            .query_map([], outline)?
            .collect()
    })?;
    let by_key: HashMap<i64, &Outline> = outlines.iter().map(|outline| (outline.key, outline)).collect();
    let mut keys = by_importance(&outlines, named_documents(project, summary)?, paired);
    keys.sort_by_key(|key| {
        by_key.get(key).is_some_and(|it| it.characters > budget / SNAPSHOT.large_document_parts)
    });

    let held = |(mut row, mut content): (DocumentRow, Content)| {
        paths.hide(row.side, &mut row.id);
        content.fields.values_mut().for_each(hide_in_field);
        let mut neighbours = Both::<Vec<_>>::default();
        for neighbour in project.neighbours(row.key)? {
            by_key.get(&neighbour.0).into_iter().for_each(|outline| neighbours[outline.side].push(neighbour));
        }
        Ok(HeldDocument { row, content, neighbours })
    };
    let order = "the topics' typical ones, those of the likeliest pairs, and an even spread of the others";
    Part::read(("documents", order), &keys, budget, |keys| {
        documents::rows(project, keys)?
            .into_iter()
            .zip(documents::contents(project, keys)?)
            .map(held)
            .collect()
    })
}

/// The documents that the topics and the scores name.
fn named_documents(project: &Project, summary: &Summary) -> Result<Vec<i64>> {
    let mut keys = Vec::new();
    for side in Side::BOTH {
        let typical = summary
            .topics
            .iter()
            .flat_map(|row| &row.topic.sides[side].typical)
            .map(|document| &*document.id);
        let unmatched = summary
            .comparison
            .iter()
            .filter_map(|it| it["contrast"][side.to_string()]["unmatched_documents"].as_array());
        for id in typical.chain(unmatched.flatten().filter_map(|document| document["id"].as_str())) {
            keys.extend(project.document_key(side, id)?);
        }
    }
    Ok(keys)
}

/// Every key once: the `named`, then by turns a pair's and two of an even spread.
fn by_importance(outlines: &[Outline], named: Vec<i64>, paired: &[Vec<i64>]) -> Vec<i64> {
    let mut spread: Vec<(usize, i64)> = outlines.iter().map(|outline| outline.key).enumerate().collect();
    // In this order (van der Corput's), every beginning is evenly spread.
    spread.sort_by_key(|(position, _)| position.reverse_bits());
    let (mut keys, mut spread) = (named, spread.into_iter().map(|(_, key)| key));
    for pair in paired {
        keys.extend(pair.iter().copied().chain(spread.by_ref().take(2)));
    }
    let mut seen = HashSet::default();
    keys.into_iter().chain(spread).filter(|&key| seen.insert(key)).collect()
}

/// Also gives the keys of each pair's documents.
pub(super) fn document_pairs(
    project: &Project,
    paths: &Paths,
    budget: usize,
) -> Result<(Part, Vec<Vec<i64>>)> {
    let (ranking, mut paired) = (Ranking::new(project, &document_pairs::LIST)?, Vec::new());
    let mut held = |row: DocumentPairRow| {
        paired.push(Side::BOTH.iter().filter_map(|&side| row.pair.documents[side]).collect());
        let DocumentPair { mut row, titles, texts } = DocumentPair::new(project, row)?;
        paths.hide_both(&mut row.pair.ids);
        Ok(HeldPair {
            row,
            marks: PairMarks { titles: titles.map(|it| it.marks), texts: texts.map(|it| it.marks) },
        })
    };
    let part = Part::read(("document_pairs", "the likeliest"), &ranking.keys(), budget, |keys| {
        document_pairs::rows(project, &ranking, keys)?.into_iter().map(&mut held).collect()
    })?;
    Ok((part, paired))
}

pub(super) fn sentences(project: &Project, paths: &Paths, budget: usize) -> Result<Part> {
    let ranking = Ranking::new(project, &sentences::LIST)?;
    Part::read(("sentences", "the likeliest pairs"), &ranking.keys(), budget, |keys| {
        let mut rows = sentences::rows(project, &ranking, keys)?;
        rows.iter_mut().for_each(|row| paths.hide_both(&mut row.pair.ids));
        Ok(rows)
    })
}

pub(super) fn terms(project: &Project, paths: &Paths, budget: usize) -> Result<Part> {
    Part::read(("terms", "the first"), &terms::LIST.whole().keys(project)?, budget, |keys| {
        let mut rows = terms::rows(project, keys)?;
        for row in &mut rows {
            let targets = row.candidates.iter_mut().map(|it| (Side::Target, &mut it.candidate.target));
            for (side, usage) in targets.chain([(Side::Source, &mut row.entry.source)]) {
                usage.example.iter_mut().for_each(|example| paths.hide(side, &mut example.document));
            }
        }
        Ok(rows)
    })
}

pub(super) fn decisions(project: &Project, paths: &Paths, budget: usize) -> Result<Part> {
    Part::read(("decisions", "the latest"), &decisions::LIST.whole().keys(project)?, budget, |keys| {
        let mut rows = decisions::rows(project, keys)?;
        rows.iter_mut()
            .filter(|row| row.kind == DecisionKind::Document)
            .for_each(|row| paths.hide_both(&mut row.pair));
        Ok(rows)
    })
}
