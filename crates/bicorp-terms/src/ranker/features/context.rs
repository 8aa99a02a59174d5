//! Context vectors in one space for both languages, and the search among the frequent candidates there.

use std::sync::OnceLock;

use bicorp_base::{Both, Side};
use bicorp_math::{Scored, SparseRows, Top, load_balanced, mean, ratio};
use rayon::prelude::*;

use super::windows::{Columns, Counts, Vector, Windows, keep_largest};
use crate::contexts::transfer::{Projection, Transfer};
use crate::index::expressions::Expression;
use crate::problem::Problem;
use crate::ranker::parameters::CONTEXT;

const K: usize = CONTEXT.csls_neighbours;
/// The frequent source words are compared with the pool in this many parts.
const PARTS: usize = 4;
/// Cosines that are compared with their floors at once, since most chunks hold none that reaches it.
const CHUNK: usize = 16;

/// The two kinds of vector.
pub(super) const WIDE: usize = 0;
pub(super) const NARROW: usize = 1;

pub(crate) struct ContextSpace {
    columns: Both<Columns>,
    windows: Both<[Windows; 2]>,
    /// Source column × target column.
    transfer: SparseRows,
    /// Each candidate's two vectors, made when they are first needed.
    candidates: Vec<[OnceLock<Box<Vector>>; 2]>,
    /// The most frequent candidates, which are those that a search finds.
    pool: Vec<usize>,
    /// Each candidate's number in the pool.
    rows: Vec<Option<u32>>,
    /// Target column × the pool's wide vectors.
    postings: SparseRows,
    /// By number in the pool.
    neighbours: Vec<Neighbours>,
    /// The hubness and the highest cosine of the pool's rarest, which stand for those of the still rarer.
    rare_neighbours: (f32, f32),
    /// By frequent source word.
    pub(super) frequent: Vec<Search>,
}

/// A source expression's wide vector, and the candidates that are nearest to it.
pub(super) struct Search {
    pub vector: Vector,
    /// By their numbers in the pool, nearest first.
    nearest: Vec<Scored>,
}

impl Search {
    /// The mean of the K highest cosines.
    pub fn hubness(&self) -> f32 {
        self.nearest.iter().take(K).map(|near| near.score).sum::<f32>() / K as f32
    }
}

impl ContextSpace {
    /// `frequent` are the source words on which hubness is measured.
    pub fn new(problem: &Problem, seeds: &SparseRows, frequent: &[Expression]) -> ContextSpace {
        let uses = seeds.column_counts();
        let columns = Both::in_parallel(|side| {
            let is_translated =
                |term: usize| if side == Side::Source { !seeds.row(term).is_empty() } else { uses[term] > 0 };
            Columns::new(&problem.sides[side], is_translated)
        });
        let windows = |side: Side| {
            [CONTEXT.wide, CONTEXT.narrow]
                .map(|window| Windows::new(&problem.sides[side], &columns[side], window))
        };
        let (windows, (transfer, pool)) = rayon::join(
            || Both::in_parallel(windows),
            || (transfer(problem, seeds, &columns), pool(problem)),
        );
        let mut rows = vec![None; problem.candidates.len()];
        (0..).zip(&pool).for_each(|(row, &id)| rows[id] = Some(row));
        let mut space = ContextSpace {
            candidates: problem.candidates.iter().map(|_| Default::default()).collect(),
            postings: SparseRows::new(0),
            neighbours: Vec::new(),
            rare_neighbours: (0.0, 0.0),
            frequent: Vec::new(),
            columns,
            windows,
            transfer,
            pool,
            rows,
        };
        space.postings = space.pool_vectors(problem).transposed();
        space.measure_hubness(problem, frequent);
        space
    }

    fn pool_vectors(&self, problem: &Problem) -> SparseRows {
        let vector = |counts: &mut Counts, &id: &usize| self.candidate(problem, id, WIDE, counts);
        let vectors: Vec<&Vector> =
            load_balanced(self.pool.par_iter()).map_init(|| self.counts(), vector).collect();
        let mut rows = SparseRows::new(self.width());
        vectors.iter().for_each(|vector| rows.push(vector.row().iter()));
        rows
    }

    /// Searches for each frequent word, and keeps each candidate's nearest ones.
    fn measure_hubness(&mut self, problem: &Problem, frequent: &[Expression]) {
        let of_part = |part: usize| {
            let (mut nearest, mut floors) =
                (vec![Neighbours::NONE; self.pool.len()], vec![0.0; self.pool.len()]);
            let mut counts = self.counts();
            let search = |word: usize| {
                let vector = self.source(problem, &frequent[word], WIDE, &mut counts);
                let cosines = self.cosines(&vector);
                let chunks =
                    cosines.chunks(CHUNK).zip(floors.chunks_mut(CHUNK)).zip(nearest.chunks_mut(CHUNK));
                for ((cosines, floors), nearest) in chunks {
                    if cosines
                        .iter()
                        .zip(&*floors)
                        .fold(false, |is_any, (cosine, floor)| is_any | (cosine > floor))
                    {
                        for at in 0..cosines.len() {
                            if cosines[at] > floors[at] {
                                floors[at] = nearest[at].offer(word as u32, cosines[at]);
                            }
                        }
                    }
                }
                Search { vector, nearest: nearest_of(&cosines) }
            };
            let searches: Vec<Search> = (part..frequent.len()).step_by(PARTS).map(search).collect();
            (searches.into_iter(), nearest)
        };
        let (mut searches, parts): (Vec<_>, Vec<_>) = (0..PARTS).into_par_iter().map(of_part).unzip();
        self.frequent = (0..frequent.len()).filter_map(|word| searches[word % PARTS].next()).collect();
        let merged = |row: usize| {
            let mut all = parts[0][row];
            for (word, cosine) in parts[1..].iter().flat_map(|part| part[row].0) {
                all.offer(word, cosine);
            }
            all
        };
        self.neighbours = (0..self.pool.len()).into_par_iter().map(merged).collect();
        let rarest =
            self.neighbours.iter().rev().take(CONTEXT.rarest).map(|nearest| nearest.mean_and_max(None));
        self.rare_neighbours = (
            mean(rarest.clone().map(|one| one.0.into())) as f32,
            mean(rarest.map(|one| one.1.into())) as f32,
        );
    }

    /// By how much more of the source's tokens would be translated with other seeds, as a share of those.
    pub fn gain(&self, problem: &Problem, seeds: &SparseRows) -> f32 {
        let source = &problem.sides.source;
        let terms = (0..).zip(&source.corpus_index.vocabulary().terms);
        let (mut new, mut all) = (0, 0);
        for (id, _) in terms.filter(|(id, term)| !term.is_stop && !seeds.row(*id).is_empty()) {
            all += source.term_counts[id];
            new += source.term_counts[id] * u32::from(self.columns.source.get(id as u32).is_none());
        }
        ratio(new as f32, all as f32)
    }

    /// The number of the target's columns, which are those of the space.
    pub(super) fn width(&self) -> usize {
        self.columns.target.terms.len()
    }

    pub(super) fn counts(&self) -> Counts {
        Counts::new(self.width().max(self.columns.source.terms.len()))
    }

    /// A source expression's vector, translated.
    pub(super) fn source(
        &self,
        problem: &Problem,
        expression: &Expression,
        kind: usize,
        counts: &mut Counts,
    ) -> Vector {
        let windows = &self.windows.source[kind];
        let mut weights = windows.weights(&problem.sides.source, &self.columns.source, expression, counts);
        keep_largest(&mut weights, windows.window.entries);
        for (column, value) in weights {
            let translations = self.transfer.row(column as usize).iter();
            translations.for_each(|(column, weight)| counts.add(column as u16, value * weight));
        }
        Vector::new(counts.drain().collect(), &windows.window)
    }

    pub(super) fn candidate(
        &self,
        problem: &Problem,
        id: usize,
        kind: usize,
        counts: &mut Counts,
    ) -> &Vector {
        self.candidates[id][kind].get_or_init(|| {
            let (windows, expression) = (&self.windows.target[kind], &problem.candidates[id]);
            let weights = windows.weights(&problem.sides.target, &self.columns.target, expression, counts);
            Box::new(Vector::new(weights, &windows.window))
        })
    }

    pub(super) fn search(&self, problem: &Problem, expression: &Expression, counts: &mut Counts) -> Search {
        let vector = self.source(problem, expression, WIDE, counts);
        Search { nearest: nearest_of(&self.cosines(&vector)), vector }
    }

    /// A wide vector's cosine with each of the pool's.
    fn cosines(&self, vector: &Vector) -> Vec<f32> {
        let mut cosines = vec![0.0; self.pool.len()];
        for (column, value) in vector.row().iter() {
            self.postings
                .row(column as usize)
                .iter()
                .for_each(|(row, other)| cosines[row as usize] += value * other);
        }
        cosines
    }

    /// The best `count` candidates of a search by CSLS, that is by the cosine less half their hubness.
    pub(super) fn best(&self, search: &Search, count: usize) -> impl Iterator<Item = usize> {
        let csls =
            |near: &Scored| (near.index, near.score - self.neighbours[near.index].mean_and_max(None).0 / 2.0);
        Top::of(count, search.nearest.iter().map(csls)).into_iter().map(|best| self.pool[best.index])
    }

    /// A candidate's hubness, and its highest cosine with a frequent word, without the `excluded` one.
    pub(super) fn hubness_and_max(&self, id: usize, excluded: Option<u32>) -> (f32, f32) {
        self.rows[id].map_or(self.rare_neighbours, |row| self.neighbours[row as usize].mean_and_max(excluded))
    }
}

fn nearest_of(cosines: &[f32]) -> Vec<Scored> {
    let mut nearest = Top::of_finite(CONTEXT.searched, cosines);
    nearest.retain(|near| near.score > 0.0);
    nearest
}

/// The seeds between columns, with the weights that suit both corpora's frequencies.
fn transfer(problem: &Problem, seeds: &SparseRows, columns: &Both<Columns>) -> SparseRows {
    let weights = Projection::new(seeds, Transfer::Balanced, &problem.sides).weights;
    let cells = (0..).zip(&columns.source.terms).filter(|&(_, &term)| (term as usize) < weights.height());
    let cells = cells.flat_map(|(from, &term)| {
        let strong = weights.row(term as usize).iter().filter(|&(_, weight)| weight >= CONTEXT.min_transfer);
        strong.filter_map(move |(to, weight)| Some((from, columns.target.get(to)? as u32, weight)))
    });
    SparseRows::from_cells(columns.source.terms.len(), columns.target.terms.len(), cells.collect())
}

fn pool(problem: &Problem) -> Vec<usize> {
    let size =
        (problem.sides.target.len() / CONTEXT.tokens_per_pooled).clamp(CONTEXT.min_pool, CONTEXT.max_pool);
    let counts = problem.candidates.iter().map(|candidate| candidate.count() as f32).enumerate();
    let counts = counts.filter(|&(_, count)| count >= CONTEXT.min_frequency as f32);
    Top::of(size, counts).iter().map(|found| found.index).collect()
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
