//! The topic, the place on the map and the neighbours of each new document. The topics themselves stay as they are.

use bicorp_base::{Both, Result, Side};
use bicorp_math::{Scored, argmax, ratio};
use bicorp_topics::{KeyWords, Membership};
use foldhash::HashMap;
use rusqlite::Connection;

use super::document_map::{Place, by_keys, nearest, place_among};
use super::incoming::Incoming;
use super::kept::Kept;
use super::parameters::{NEIGHBOURS, TOPICS};
use super::working_set::WorkingSet;
use crate::project::Project;
use crate::project::change::Change;
use crate::project::sql::{all, first, name_of};

pub(super) struct Placements(Both<Vec<Placement>>);

struct Placement {
    member: Membership,
    place: Place,
    /// By their numbers in the working set.
    neighbours: Both<Vec<Scored>>,
}

/// Where a stored document is.
#[derive(Clone, Copy)]
struct Position {
    topic: usize,
    place: Place,
}

/// What the stored documents of one topic show, for one side.
#[derive(Clone, Copy, Default)]
struct TopicSample {
    median_fit: Option<f32>,
    cluster: Option<usize>,
    place: Place,
}

impl Placements {
    pub fn find(project: &Project, set: &WorkingSet, incoming: &Incoming, kept: &Kept) -> Result<Placements> {
        let (key_words, all) =
            (KeyWords::new(&set.pair), set.pair.sizes().map(|size| Vec::from_iter(0..size)));
        let stored = set.keys.as_ref().map(|keys| Vec::from_iter(0..keys.len()));
        let positions = project
            .read(|connection| set.keys.as_ref().map(|keys| positions(connection, keys)).transpose())?;
        let of_side = |side: Side| {
            let Some(index) = &incoming.sides[side].new else { return Ok(Vec::new()) };
            let (new, mut samples, mut placements) =
                (set.new_documents(side), HashMap::default(), Vec::new());
            let found = nearest(&key_words, side, &new, &all)
                .into_iter()
                .zip(nearest(&key_words, side, &new, &stored));
            for ((document, fits), (neighbours, old)) in
                index.documents().iter().zip(kept.centroids[side].cosines(index)).zip(found)
            {
                let near = |of: Side| old[of].iter().map(move |near| (of, near));
                let pulls: Vec<(Position, f32)> = near(side)
                    .chain(near(side.other()))
                    .map(|(of, near)| (positions[of][near.index], near.score))
                    .collect();
                let topic = likeliest_topic(&fits, &pulls);
                let sample: TopicSample = match samples.get(&topic) {
                    Some(&sample) => sample,
                    None => *samples
                        .entry(topic)
                        .or_insert(project.read(|connection| sample(connection, side, topic))?),
                };
                let mut member = Membership::default();
                (member.id, member.topic, member.cluster) =
                    (document.id.clone(), topic, sample.cluster.unwrap_or(topic));
                member.fit = fits.get(topic).copied().unwrap_or_default();
                member.outlier =
                    pulls.is_empty() || member.fit < TOPICS.outlier_fit * sample.median_fit.unwrap_or(0.0);
                let pulls: Vec<_> = pulls
                    .iter()
                    .filter(|pull| pull.0.topic == topic)
                    .map(|pull| (pull.0.place, pull.1))
                    .collect();
                placements.push(Placement {
                    place: place_among(&pulls, sample.place, &member.id),
                    member,
                    neighbours,
                });
            }
            Ok(placements)
        };
        Both::from_fn(of_side).transpose().map(Placements)
    }

    /// `new` has the keys that the new documents were given.
    pub fn write(&self, change: &Change, set: &WorkingSet, new: &Both<Vec<i64>>) -> Result<()> {
        let keys = Both::from_fn(|side| [&set.keys[side][..], &new[side]].concat());
        let mut offers: Vec<(i64, (i64, f32))> = Vec::new();
        for side in Side::BOTH {
            change.set_members(side, &Vec::from_iter(self.0[side].iter().map(|one| one.member.clone())))?;
            for (Placement { place, neighbours, .. }, &key) in self.0[side].iter().zip(&new[side]) {
                let near =
                    Side::BOTH.into_iter().flat_map(|of| neighbours[of].iter().map(move |near| (of, near)));
                change.place(key, *place, &by_keys(neighbours, &keys))?;
                offers.extend(
                    near.filter_map(|(of, near)| Some((*set.keys[of].get(near.index)?, (key, near.score)))),
                );
            }
        }
        offers.sort_by_key(|offer| offer.0);
        let mut to_each = offers.chunk_by(|one, next| one.0 == next.0);
        to_each
            .try_for_each(|offers| offer_neighbours(change, offers[0].0, offers.iter().map(|offer| offer.1)))
    }
}

/// The topic with the highest sum of a document's fit and its neighbours' votes.
fn likeliest_topic(fits: &[f32], neighbours: &[(Position, f32)]) -> usize {
    let mut scores = fits.to_vec();
    for (position, similarity) in neighbours {
        let vote = TOPICS.neighbour_weight * ratio(*similarity, neighbours.len() as f32);
        scores.get_mut(position.topic).into_iter().for_each(|score| *score += vote);
    }
    argmax(&scores)
}

fn positions(connection: &Connection, keys: &[i64]) -> rusqlite::Result<Vec<Position>> {
    let mut statement = connection.prepare_cached("SELECT topic, x, y FROM documents WHERE id = ?")?;
    let position =
        |row: &rusqlite::Row| Ok(Position { topic: row.get(0)?, place: [row.get(1)?, row.get(2)?] });
    keys.iter().map(|key| statement.query_row([key], position)).collect()
}

fn sample(connection: &Connection, side: Side, topic: usize) -> rusqlite::Result<TopicSample> {
    // This order scatters the keys, so that both sides are in the sample.
    let query = "SELECT fit, cluster FROM documents WHERE +side = ? AND id IN (
                    SELECT id FROM documents WHERE topic = ? ORDER BY id * 40503 % 65521 LIMIT ?)
                 ORDER BY fit";
    let values = (name_of(side), topic, TOPICS.sampled_documents);
    let members: Vec<(f32, usize)> = all(connection, query, values, |row| row.try_into())?;
    let median = members.get(members.len().saturating_sub(1) / 2);
    let query = "SELECT x, y FROM documents WHERE topic = ? ORDER BY fit DESC";
    let place = first(connection, query, [topic], |row| Ok([row.get(0)?, row.get(1)?]))?.unwrap_or_default();
    Ok(TopicSample { median_fit: median.map(|one| one.0), cluster: median.map(|one| one.1), place })
}

/// Gives a stored document those of some new neighbours that are nearer than its own.
fn offer_neighbours(change: &Change, key: i64, offered: impl Iterator<Item = (i64, f32)>) -> Result<()> {
    let mut neighbours = change.project.neighbours(key)?;
    neighbours.extend(offered);
    neighbours.sort_by(|one, other| other.1.total_cmp(&one.1));
    let (place, kept) = change.project.read(|connection| {
        let mut kept: Both<Vec<(i64, f32)>> = Both::default();
        for neighbour in neighbours {
            let query = "SELECT side = 'source' FROM documents WHERE id = ?";
            let is_source: Option<bool> = first(connection, query, [neighbour.0], |row| row.get(0))?;
            let side = is_source.map(|is_source| if is_source { Side::Source } else { Side::Target });
            side.filter(|&side| kept[side].len() < NEIGHBOURS)
                .into_iter()
                .for_each(|side| kept[side].push(neighbour));
        }
        Ok((positions(connection, &[key])?[0].place, kept))
    })?;
    change.place(key, place, &[kept.source, kept.target].concat())
}
