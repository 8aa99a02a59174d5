//! The map: every document of both languages in a plane, near those most like it, and its nearest neighbours.
//!
//! A sample is laid out by force, and each other document is put among its neighbours in the sample.

use std::f32::consts::TAU;

use bicorp_base::{Both, Result, Side, fingerprint};
use bicorp_index::CorpusPair;
use bicorp_math::layout::force_layout;
use bicorp_math::random::{sample, seeded};
use bicorp_math::{Scored, neighbours};
use bicorp_topics::{Clustering, JointSpace, KeyWords};

use super::parameters::{LAYOUT, NEIGHBOURS};
use crate::project::change::Change;

/// A point of the map, in no particular unit.
pub(crate) type Place = [f32; 2];

pub(crate) struct DocumentMap {
    places: Both<Vec<Place>>,
    /// For each document, the nearest of each side with their cosines, best first.
    neighbours: Both<Vec<Both<Vec<Scored>>>>,
}

impl DocumentMap {
    pub fn new(pair: &CorpusPair, clustering: &Clustering, seed: u64) -> DocumentMap {
        let all = pair.sizes().map(|size| Vec::from_iter(0..size));
        let topics =
            clustering.documents.as_ref().map(|side| side.iter().map(|member| member.topic).collect());
        let chosen = Both::from_fn(|side| {
            sample(all[side].len(), LAYOUT.max_documents, &mut seeded(seed, side as u64))
        });
        let (laid_out, (key_words, neighbours)) = rayon::join(
            || lay_out(pair, &chosen, &topics, seed),
            || {
                let key_words = KeyWords::new(pair);
                let neighbours = Both::in_parallel(|side| nearest(&key_words, side, &all[side], &all));
                (key_words, neighbours)
            },
        );
        let fallbacks = topic_places(Side::BOTH.into_iter().flat_map(|side| {
            chosen[side]
                .iter()
                .zip(&laid_out[side])
                .map(|(&at, &place)| (topics[side][at], place))
                .collect::<Vec<_>>()
        }));
        let places = Both::in_parallel(|side| {
            let (chosen, topics): (_, &Vec<usize>) = (&chosen[side], &topics[side]);
            let mut places = vec![Place::default(); all[side].len()];
            chosen.iter().zip(&laid_out[side]).for_each(|(&at, &place)| places[at] = place);
            let rest: Vec<usize> =
                all[side].iter().copied().filter(|at| chosen.binary_search(at).is_err()).collect();
            for (&at, near) in rest.iter().zip(key_words.nearest((side, &rest), (side, chosen), NEIGHBOURS)) {
                let of_topic = near.iter().filter(|near| topics[near.index] == topics[at]);
                let pulls: Vec<_> = of_topic.map(|near| (places[near.index], near.score)).collect();
                let fallback = fallbacks.get(topics[at]).copied().unwrap_or_default();
                places[at] = place_among(&pulls, fallback, &pair.corpus(side).documents()[at].id);
            }
            places
        });
        DocumentMap { places, neighbours }
    }

    /// `keys` are those that the documents were given.
    pub fn write(&self, change: &Change, keys: &Both<Vec<i64>>) -> Result<()> {
        for side in Side::BOTH {
            for ((&key, &place), neighbours) in
                keys[side].iter().zip(&self.places[side]).zip(&self.neighbours[side])
            {
                change.place(key, place, &by_keys(neighbours, keys))?;
            }
        }
        Ok(())
    }
}

/// A document's neighbours as the store keeps them, given the key of every document.
pub(super) fn by_keys(neighbours: &Both<Vec<Scored>>, keys: &Both<Vec<i64>>) -> Vec<(i64, f32)> {
    let of_side = |side: Side| neighbours[side].iter().map(move |near| (keys[side][near.index], near.score));
    Side::BOTH.into_iter().flat_map(of_side).collect()
}

/// For each of some `documents` of a side, its nearest `among` those of each side.
pub(super) fn nearest(
    key_words: &KeyWords,
    side: Side,
    documents: &[usize],
    among: &Both<Vec<usize>>,
) -> Vec<Both<Vec<Scored>>> {
    let Both { source, target } =
        Both::in_parallel(|of| key_words.nearest((side, documents), (of, &among[of]), NEIGHBOURS));
    source.into_iter().zip(target).map(|(source, target)| Both::new(source, target)).collect()
}

/// The weighted mean of the places that `pull` a document, strongest first, or else the `fallback`. Its `id` moves
/// it a little, so that documents with the same neighbours do not hide each other.
pub(super) fn place_among(pulls: &[(Place, f32)], fallback: Place, id: &str) -> Place {
    let first = pulls.first().map_or(fallback, |pull| pull.0);
    let is_near = |pull: &&(Place, f32)| (pull.0[0] - first[0]).hypot(pull.0[1] - first[1]) <= LAYOUT.reach;
    let total: f32 = pulls.iter().filter(is_near).map(|pull| pull.1).sum();
    let mean =
        |axis: usize| pulls.iter().filter(is_near).map(|pull| pull.0[axis] * pull.1 / total).sum::<f32>();
    let [x, y] = if total > 0.0 { [mean(0), mean(1)] } else { first };

    let hash = fingerprint(&id);
    let [turn, area] = [hash as u16, (hash >> 16) as u16].map(|bits| f32::from(bits) / f32::from(u16::MAX));
    let ((sine, cosine), radius) = ((TAU * turn).sin_cos(), LAYOUT.scatter * area.sqrt());
    [x + radius * cosine, y + radius * sine]
}

/// The median place of each topic, from its documents' topics and places.
fn topic_places(documents: impl Iterator<Item = (usize, Place)>) -> Vec<Place> {
    let mut members: Vec<Vec<Place>> = Vec::new();
    for (topic, place) in documents {
        members.resize(members.len().max(topic + 1), Vec::new());
        members[topic].push(place);
    }
    let median =
        |places: &Vec<Place>| [0, 1].map(|axis| bicorp_math::median(places.iter().map(|at| at[axis])));
    members.iter().map(median).collect()
}

/// The places of the `chosen` documents, given every document's topic.
fn lay_out(
    pair: &CorpusPair,
    chosen: &Both<Vec<usize>>,
    topics: &Both<Vec<usize>>,
    seed: u64,
) -> Both<Vec<Place>> {
    let topics: Vec<usize> =
        Side::BOTH.iter().flat_map(|&side| chosen[side].iter().map(move |&at| topics[side][at])).collect();
    let mut places =
        force_layout(&topics, &edges(&JointSpace::new(pair, chosen.clone(), seed), &topics), seed);
    let targets = places.split_off(chosen.source.len());
    Both::new(places, targets)
}

/// The weighted edges from each document to its nearest neighbours in both languages.
fn edges(space: &JointSpace, topics: &[usize]) -> Vec<(usize, usize, f32)> {
    let mut edges = Vec::new();
    for (from, to) in Side::BOTH.into_iter().flat_map(|from| Side::BOTH.map(|to| (from, to))) {
        let (queries, others) = (&space.latent[from], &space.latent[to]);
        // In its own language a document finds itself too.
        let count =
            others.height().div_ceil(LAYOUT.documents_per_edge).min(LAYOUT.edges) + usize::from(from == to);
        let nearest = neighbours::exact(queries.height(), others.height(), count, |rows, block| {
            queries.add_products(rows, others, others.height(), 1.0, block);
        });
        for (row, nearest) in space.rows(from).zip(nearest) {
            edges.extend(nearest.iter().map(|near| {
                let other = space.rows(to).start + near.index;
                let weight = if topics[row] == topics[other] { 1.0 } else { LAYOUT.cross_topic_weight };
                (row, other, weight * near.score.max(0.0))
            }));
        }
    }
    edges
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_document_lies_by_its_nearest_neighbours_and_not_between_far_ones() {
        let distance = |one: Place, other: Place| (one[0] - other[0]).hypot(one[1] - other[1]);
        let pulls = [([0.0, 0.0], 0.75), ([20.0, 0.0], 0.5), ([1.0, 0.0], 0.25)];
        assert!(distance(place_among(&pulls, [9.0, 9.0], "a"), [0.25, 0.0]) <= LAYOUT.scatter);
        assert!(distance(place_among(&[], [9.0, 9.0], "a"), [9.0, 9.0]) <= LAYOUT.scatter);
        assert_ne!(place_among(&pulls, [9.0, 9.0], "a"), place_among(&pulls, [9.0, 9.0], "b"));
    }
}
