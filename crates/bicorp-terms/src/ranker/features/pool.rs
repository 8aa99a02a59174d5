//! The search among the most frequent candidates by their wide context vectors, and their hubness.
//!
//! A search reads only each vector's largest entries. The cosines that become features are then computed in full.

use bicorp_math::{Scored, Top, load_balanced, mean};
use rayon::prelude::*;

use super::context_vector::{Dense, Vector, zeros};

use crate::problem::Problem;
use crate::ranker::parameters::CONTEXT;

const K: usize = CONTEXT.csls_neighbours;
/// The frequent source words are compared with the pool in this many parts.
const PARTS: usize = 4;
/// Cosines that are compared with their floors at once, since most chunks hold none that reaches it.
const CHUNK: usize = 16;
/// A vector's entries are below 1, and are indexed as multiples of this. That halves what a search reads.
const STEP: f32 = 1.0 / u16::MAX as f32;

/// A source expression's wide vector, and the candidates that are nearest to it.
pub(super) struct Search {
    pub vector: Vector,
    /// By their rows, nearest first.
    nearest: Vec<Scored>,
}

impl Search {
    fn new(vector: Vector, cosines: &[f32]) -> Search {
        let mut nearest = Top::of_finite(CONTEXT.searched, cosines);
        nearest.retain(|near| near.score > 0.0);
        Search { vector, nearest }
    }
}

#[derive(Default)]
pub(super) struct Pool {
    /// The candidate of each row, and the row of each candidate.
    ids: Vec<usize>,
    rows: Vec<Option<u16>>,
    /// For each column, the rows that have it and their values.
    postings: Vec<Vec<(u16, u16)>>,
    /// Each row's nearest frequent source words.
    neighbours: Vec<Neighbours>,
    /// Each row's hubness by the vectors' largest entries alone, to go with the cosines of a search.
    hubness: Vec<f32>,
    /// The hubness and the highest cosine of the last rows, which stand for those of still rarer candidates.
    rare_neighbours: (f32, f32),
}

impl Pool {
    /// The candidates that belong in the pool, most frequent first.
    pub fn members(problem: &Problem) -> Vec<usize> {
        let size = problem.sides.target.len() / CONTEXT.tokens_per_pooled;
        let counts = problem.candidates.iter().map(|candidate| candidate.count() as f32).enumerate();
        let counts = counts.filter(|&(_, count)| count >= CONTEXT.min_frequency as f32);
        let size = size.clamp(CONTEXT.min_pool, CONTEXT.max_pool.into());
        Top::of(size, counts).iter().map(|found| found.index).collect()
    }

    /// `vectors` are those of the members `ids`, and have `width` columns.
    pub fn new(problem: &Problem, ids: Vec<usize>, vectors: &[&Vector], width: usize) -> Pool {
        let (mut rows, mut postings) = (vec![None; problem.candidates.len()], vec![Vec::new(); width]);
        for ((&id, vector), row) in ids.iter().zip(vectors).zip(0..) {
            rows[id] = Some(row);
            vector.largest().for_each(|(column, value)| postings[column].push((row, (value / STEP) as u16)));
        }
        Pool { ids, rows, postings, ..Pool::default() }
    }

    /// Searches for each frequent source word, and keeps each member's nearest ones.
    pub fn measure_hubness(&mut self, frequent: Vec<Vector>, members: &[&Vector]) -> Vec<Search> {
        let (count, part_size) = (self.ids.len(), frequent.len().div_ceil(PARTS).max(1));
        let of_part = |vectors: Vec<(usize, Vector)>| {
            let (mut nearest, mut floors) = (vec![Neighbours::NONE; count], vec![0.0; count]);
            let search = |(word, vector): (usize, Vector)| {
                let cosines = self.cosines(&vector);
                offer_to_all(word as u32, &cosines, &mut floors, &mut nearest);
                Search::new(vector, &cosines)
            };
            (vectors.into_iter().map(search).collect::<Vec<_>>(), nearest)
        };
        let (searches, parts): (Vec<_>, Vec<_>) =
            frequent.into_par_iter().enumerate().chunks(part_size).map(of_part).unzip();
        let merged = |row: usize| {
            let mut all = Neighbours::NONE;
            for (word, cosine) in parts.iter().flat_map(|part| part[row].0) {
                all.offer(word, cosine);
            }
            all
        };
        self.neighbours = (0..count).into_par_iter().map(merged).collect();
        self.hubness = self.neighbours.iter().map(|nearest| nearest.mean_and_max(None).0).collect();

        let searches: Vec<Search> = searches.into_iter().flatten().collect();
        let in_full = |dense: &mut Box<Dense>, (nearest, member): (&mut Neighbours, &&Vector)| {
            member.with_dense(dense, |member| {
                for (word, _) in std::mem::replace(nearest, Neighbours::NONE).0 {
                    let Some(search) = searches.get(word as usize) else { break };
                    nearest.offer(word, search.vector.dot(member));
                }
            });
        };
        load_balanced(self.neighbours.par_iter_mut().zip(members)).for_each_init(zeros, in_full);
        let rarest =
            self.neighbours.iter().rev().take(CONTEXT.rarest).map(|nearest| nearest.mean_and_max(None));
        self.rare_neighbours = (
            mean(rarest.clone().map(|one| one.0.into())) as f32,
            mean(rarest.map(|one| one.1.into())) as f32,
        );
        searches
    }

    pub fn search(&self, vector: Vector) -> Search {
        let cosines = self.cosines(&vector);
        Search::new(vector, &cosines)
    }

    /// A vector's cosine with each member's.
    fn cosines(&self, vector: &Vector) -> Vec<f32> {
        let mut cosines = vec![0.0; self.ids.len()];
        for (column, value) in vector.largest() {
            for &(row, steps) in &self.postings[column] {
                cosines[usize::from(row)] += value * STEP * f32::from(steps);
            }
        }
        cosines
    }

    /// The best `count` candidates of a search by CSLS, that is by the cosine less half their hubness.
    pub fn best(&self, search: &Search, count: usize) -> impl Iterator<Item = usize> {
        let csls = |near: &Scored| (near.index, near.score - self.hubness[near.index] / 2.0);
        Top::of(count, search.nearest.iter().map(csls)).into_iter().map(|best| self.ids[best.index])
    }

    /// Reads what [`Pool::hubness_and_max`] will.
    pub fn fetch(&self, id: usize) -> Option<f32> {
        self.rows[id]
            .map(|row| self.neighbours[usize::from(row)].0)
            .map(|nearest| nearest[0].1 + nearest[K].1)
    }

    /// A candidate's hubness, and its highest cosine with a frequent word, without the `excluded` one.
    pub fn hubness_and_max(&self, id: usize, excluded: Option<u32>) -> (f32, f32) {
        self.rows[id]
            .map_or(self.rare_neighbours, |row| self.neighbours[usize::from(row)].mean_and_max(excluded))
    }
}

/// Offers a word to each row whose floor its cosine exceeds.
fn offer_to_all(word: u32, cosines: &[f32], floors: &mut [f32], nearest: &mut [Neighbours]) {
    let chunks = cosines.chunks(CHUNK).zip(floors.chunks_mut(CHUNK)).zip(nearest.chunks_mut(CHUNK));
    for ((cosines, floors), nearest) in chunks {
        if cosines.iter().zip(&*floors).fold(false, |is_any, (cosine, floor)| is_any | (cosine > floor)) {
            for ((&cosine, floor), nearest) in cosines.iter().zip(floors).zip(nearest) {
                if cosine > *floor {
                    *floor = nearest.offer(word, cosine);
                }
            }
        }
    }
}

/// Frequent source words by their number, with their cosines, nearest first. There are K + 1, since the query
/// may be one of them.
#[derive(Clone, Copy)]
struct Neighbours([(u32, f32); K + 1]);

impl Neighbours {
    const NONE: Neighbours = Neighbours([(u32::MAX, 0.0); K + 1]);

    /// Returns the cosine that the next word must exceed.
    fn offer(&mut self, word: u32, cosine: f32) -> f32 {
        let mut at = K + 1;
        while at > 0 && self.0[at - 1].1 < cosine {
            at -= 1;
            let displaced = std::mem::replace(&mut self.0[at], (word, cosine));
            self.0.get_mut(at + 1).into_iter().for_each(|next| *next = displaced);
        }
        self.0[K].1
    }

    /// The mean cosine of the K nearest, which is the hubness, and the highest.
    fn mean_and_max(&self, excluded: Option<u32>) -> (f32, f32) {
        let others = self.0.iter().filter(|&&(word, _)| Some(word) != excluded);
        let cosines = others.take(K).map(|&(_, cosine)| cosine);
        (cosines.clone().sum::<f32>() / K as f32, cosines.fold(0.0, f32::max))
    }
}
