//! The map: documents of both languages in a plane, each near those most like it.

use bicorp_base::{Both, Side};
use bicorp_index::CorpusPair;
use bicorp_math::layout::force_layout;
use bicorp_math::neighbours;
use bicorp_math::random::{sample, seeded};
use bicorp_topics::{Clustering, JointSpace};
use serde::Serialize;

use super::highlight::prefix;
use super::parameters::DOCUMENT_MAP;

#[derive(Clone, Debug, Serialize)]
pub(super) struct Point {
    side: Side,
    id: String,
    headline: String,
    opening: String,
    topic: usize,
    fit: f32,
    outlier: bool,
    /// In no particular unit.
    place: [f32; 2],
}

pub(super) fn points(pair: &CorpusPair, clustering: &Clustering, seed: u64) -> Vec<Point> {
    let chosen = Both::from_fn(|side| {
        sample(pair.sizes()[side], DOCUMENT_MAP.max_documents, &mut seeded(seed, side as u64))
    });
    let documents: Vec<(Side, usize)> =
        Side::BOTH.iter().flat_map(|&side| chosen[side].iter().map(move |&at| (side, at))).collect();
    let topics: Vec<usize> =
        documents.iter().map(|&(side, at)| clustering.documents[side][at].topic).collect();
    let places = force_layout(&topics, &edges(&JointSpace::new(pair, chosen, seed), &topics), seed);
    let point = |((side, at), place): ((Side, usize), [f32; 2])| {
        let (document, member) = (&pair.corpus(side).documents()[at], &clustering.documents[side][at]);
        Point {
            side,
            id: document.id.clone(),
            headline: document.headline(),
            opening: prefix(&document.text, DOCUMENT_MAP.document_prefix).to_owned(),
            topic: member.topic,
            fit: member.fit,
            outlier: member.outlier,
            place,
        }
    };
    documents.into_iter().zip(places).map(point).collect()
}

/// The weighted edges from each document to its nearest neighbours in both languages.
fn edges(space: &JointSpace, topics: &[usize]) -> Vec<(usize, usize, f32)> {
    let mut edges = Vec::new();
    for (from, to) in Side::BOTH.into_iter().flat_map(|from| Side::BOTH.map(|to| (from, to))) {
        let (queries, others) = (&space.latent[from], &space.latent[to]);
        // In its own language a document finds itself too.
        let count = neighbour_count(others.height()) + usize::from(from == to);
        let nearest = neighbours::exact(queries.height(), others.height(), count, |rows, block| {
            queries.add_products(rows, others, others.height(), 1.0, block);
        });
        for (row, nearest) in space.rows(from).zip(nearest) {
            edges.extend(nearest.iter().map(|near| {
                let other = space.rows(to).start + near.index;
                let weight = if topics[row] == topics[other] { 1.0 } else { DOCUMENT_MAP.cross_topic_weight };
                (row, other, weight * near.score.max(0.0))
            }));
        }
    }
    edges
}

fn neighbour_count(documents: usize) -> usize {
    documents.div_ceil(DOCUMENT_MAP.documents_per_neighbour).min(DOCUMENT_MAP.neighbours)
}
