//! Context vectors in one space for both languages, and the hubness of each candidate there.

use bicorp_math::{Products, Scored, SparseRows, Top, dot, neighbours};
use rayon::prelude::*;

use crate::contexts::transfer::Projection;
use crate::contexts::{Context, ContextModel, Contingency};
use crate::index::expressions::Expression;
use crate::problem::Problem;
use crate::ranker::parameters::CONTEXT;

pub(super) const WIDE: ContextModel = ContextModel {
    context: Context::Harmonic { radius: CONTEXT.wide_radius },
    stop_words: false,
    association: damped_log_likelihood,
};
pub(super) const NARROW: ContextModel =
    ContextModel { context: Context::Harmonic { radius: CONTEXT.narrow_radius }, stop_words: true, ..WIDE };

const K: usize = CONTEXT.csls_neighbours;
/// Source words are divided into this many parts, and compared with all candidates this many at a time.
const PARTS: usize = 4;
const BLOCK_ROWS: usize = 64;

/// ln(1 + the Poisson log-likelihood ratio O ln(O / E) − O + E), where O > E.
fn damped_log_likelihood(counts: Contingency) -> f32 {
    let (observed, expected) = (counts.joint, counts.expected());
    if observed > expected {
        (1.0 + observed * (observed / expected).ln() - observed + expected).ln()
    } else {
        0.0
    }
}

/// v / √(‖v‖² + shrinkage): nearly of length 1, but shorter if it rests on few context words.
fn normalized_with_shrinkage(mut vectors: SparseRows) -> SparseRows {
    vectors.update_rows(|_, _, values| {
        let length = (dot(values, values) + CONTEXT.shrinkage).sqrt();
        values.iter_mut().for_each(|value| *value /= length);
    });
    vectors
}

/// The candidates that occur often enough to have context vectors.
pub(super) struct FrequentCandidates {
    /// Their numbers among all candidates.
    pub ids: Vec<usize>,
    /// Each candidate's number among these.
    pub rows: Vec<Option<usize>>,
    expressions: Vec<Expression>,
}

impl FrequentCandidates {
    pub fn new(problem: &Problem) -> FrequentCandidates {
        let counts = problem.candidates.iter().map(|candidate| candidate.count() as f32).enumerate();
        let counts = counts.filter(|&(_, count)| count >= CONTEXT.min_frequency as f32);
        let ids: Vec<usize> =
            Top::of(CONTEXT.max_candidates, counts).iter().map(|found| found.index).collect();
        let mut rows = vec![None; problem.candidates.len()];
        ids.iter().enumerate().for_each(|(row, &id)| rows[id] = Some(row));
        let expressions = ids.iter().map(|&id| problem.candidates[id].clone()).collect();
        FrequentCandidates { ids, rows, expressions }
    }
}

/// The vectors of the frequent candidates and of the frequent source words, each in its own language.
pub(super) struct ContextVectors {
    model: ContextModel,
    candidates: SparseRows,
    frequent: SparseRows,
}

impl ContextVectors {
    pub fn new(
        model: ContextModel,
        problem: &Problem,
        frequent: &[Expression],
        candidates: &FrequentCandidates,
    ) -> ContextVectors {
        let candidates = model.vectors(&problem.sides.target, &candidates.expressions);
        ContextVectors { model, candidates, frequent: model.vectors(&problem.sides.source, frequent) }
    }

    pub fn project(&self, projection: &Projection) -> SharedSpace {
        SharedSpace {
            model: self.model,
            candidates: normalized_with_shrinkage(projection.restrict(&self.candidates)),
            frequent: normalized_with_shrinkage(projection.translate(&self.frequent)),
        }
    }
}

/// The same vectors in the target's columns, at a length of up to 1.
pub(super) struct SharedSpace {
    model: ContextModel,
    pub candidates: SparseRows,
    pub frequent: SparseRows,
}

impl SharedSpace {
    pub fn query_vectors(
        &self,
        problem: &Problem,
        projection: &Projection,
        queries: &[Expression],
    ) -> SparseRows {
        normalized_with_shrinkage(projection.translate(&self.model.vectors(&problem.sides.source, queries)))
    }

    /// Each candidate's nearest frequent source words.
    pub fn neighbours(&self) -> Vec<Neighbours> {
        let (height, width) = (self.frequent.height(), self.candidates.height());
        let cosines = Products::new(&self.frequent, &self.candidates);
        let of_part = |part: usize| {
            let mut nearest = vec![Neighbours::NONE; width];
            let mut block = Vec::new();
            for first in (part * BLOCK_ROWS..height).step_by(PARTS * BLOCK_ROWS) {
                let rows = first..height.min(first + BLOCK_ROWS);
                block.clear();
                block.resize(rows.len() * width, 0.0);
                cosines.add(rows.clone(), 1.0, &mut block);
                for (word, cosines) in rows.zip(block.chunks(width.max(1))) {
                    for (neighbours, &cosine) in nearest.iter_mut().zip(cosines) {
                        neighbours.offer(word as u32, cosine);
                    }
                }
            }
            nearest
        };
        let parts: Vec<Vec<Neighbours>> = (0..PARTS).into_par_iter().map(of_part).collect();
        let merged = |candidate: usize| {
            let mut all = Neighbours::NONE;
            for (word, cosine) in parts.iter().flat_map(|part| part[candidate].0) {
                all.offer(word, cosine);
            }
            all
        };
        (0..width).map(merged).collect()
    }

    /// For each query, the best `count` candidates by CSLS, that is by the cosine less half their hubness.
    pub fn nearest(
        &self,
        queries: &SparseRows,
        of_candidates: &[Neighbours],
        count: usize,
    ) -> Vec<Vec<Scored>> {
        let width = self.candidates.height();
        let penalties: Vec<f32> =
            of_candidates.iter().map(|nearest| nearest.mean_and_max(None).0 / 2.0).collect();
        let cosines = Products::new(queries, &self.candidates);
        neighbours::exact(queries.height(), width, count, |rows, block| {
            cosines.add(rows, 1.0, block);
            for row in block.chunks_mut(width.max(1)) {
                for (cosine, penalty) in row.iter_mut().zip(&penalties) {
                    *cosine = if *cosine > 0.0 { *cosine - penalty } else { f32::NEG_INFINITY };
                }
            }
        })
    }
}

/// Frequent source words by their number, with their cosines, nearest first. There are K + 1, since the query
/// may be one of them.
#[derive(Clone, Copy)]
pub(super) struct Neighbours([(u32, f32); K + 1]);

impl Neighbours {
    const NONE: Neighbours = Neighbours([(u32::MAX, 0.0); K + 1]);

    #[inline]
    fn offer(&mut self, word: u32, cosine: f32) {
        if cosine > self.0[K].1 {
            let at = self.0.partition_point(|neighbour| neighbour.1 >= cosine);
            self.0[at..].rotate_right(1);
            self.0[at] = (word, cosine);
        }
    }

    /// The mean cosine of the K nearest, which is the hubness, and the highest.
    pub fn mean_and_max(&self, excluded: Option<u32>) -> (f32, f32) {
        let others = self.0.iter().filter(|&&(word, _)| Some(word) != excluded);
        let cosines = others.take(K).map(|&(_, cosine)| cosine);
        (cosines.clone().sum::<f32>() / K as f32, cosines.fold(0.0, f32::max))
    }
}

/// The mean of a query's K highest cosines.
pub(super) fn query_hubness(cosines: &[f32]) -> f32 {
    Top::of(K, cosines.iter().copied().enumerate()).iter().map(|best| best.score).sum::<f32>() / K as f32
}
