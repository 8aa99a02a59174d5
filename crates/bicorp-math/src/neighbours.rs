//! Nearest neighbours by dot product: exact in blocks, or approximate through a pruned inverted index.

use std::ops::Range;

use bicorp_base::{Both, Side};
use rayon::prelude::*;

use crate::blocks;
use crate::dense::{BLOCK_ROWS, Matrix};
use crate::product::LANES;
use crate::sparse::{Accumulator, Row, SparseRows};
use crate::statistics::mean;
use crate::top::{Scored, Top};

/// Scores that are held at a time. A taller block makes dense products cheaper, and a smaller one stays in the cache.
const BLOCK_SCORES: usize = 1 << 20;

/// The best `count` of `width` candidates for each of `height` rows, best first. `score` adds the scores
/// of some rows to a block of zeros; a candidate that it gives minus infinity is left out. Only a block is held.
pub fn exact(
    height: usize,
    width: usize,
    count: usize,
    score: impl Fn(Range<usize>, &mut [f32]) + Sync,
) -> Vec<Vec<Scored>> {
    let search = |rows: Range<usize>| {
        let mut block = vec![0.0; rows.len() * width];
        score(rows.clone(), &mut block);
        (0..rows.len()).map(move |row| Top::of_finite(count, &block[row * width..][..width]))
    };
    let block_rows = (BLOCK_SCORES / width.max(1)).next_multiple_of(LANES).clamp(LANES, BLOCK_ROWS);
    blocks(height, block_rows).flat_map_iter(search).collect()
}

/// The same among the rows themselves, at half the cost but with all their scores held. `score` adds those of
/// some rows with all rows up to their last.
pub fn mutual(
    size: usize,
    count: usize,
    score: impl Fn(Range<usize>, &mut [f32]) + Sync,
) -> Vec<Vec<Scored>> {
    let mut scores = Matrix::symmetric(size, score);
    (0..size).for_each(|row| scores.row_mut(row)[row] = f32::NEG_INFINITY);
    (0..size).into_par_iter().map(|row| Top::of_finite(count, scores.row(row))).collect()
}

/// Each row with its `count` nearest rows of the other side, the source's first, and their scores. A row that is near
/// to many counts as further: a score is the product less the mean of both rows' products with their `hub_neighbours`
/// (CSLS, Conneau et al. 2018, halved).
pub fn csls(vectors: &Both<Matrix>, count: usize, hub_neighbours: usize) -> Vec<(Both<usize>, f32)> {
    let penalties = Both::from_fn(|side| -> Vec<f32> {
        hubness(&vectors[side], &vectors[side.other()], hub_neighbours)
            .iter()
            .map(|mean| mean / 2.0)
            .collect()
    });
    let mut links = Vec::new();
    for side in Side::BOTH {
        for (row, nearest) in nearest(&vectors[side], &vectors[side.other()], count, &penalties[side.other()])
            .into_iter()
            .enumerate()
        {
            links.extend(nearest.into_iter().map(|near| {
                (
                    Both::from_fn(|of| if of == side { row } else { near.index }),
                    near.score - penalties[side][row],
                )
            }));
        }
    }
    links
}

/// Each row's mean product with its `count` nearest `others`.
pub fn hubness(rows: &Matrix, others: &Matrix, count: usize) -> Vec<f32> {
    let mean_score = |near: &Vec<Scored>| mean(near.iter().map(|near| near.score.into())) as f32;
    nearest(rows, others, count, &[0.0]).iter().map(mean_score).collect()
}

/// By the product less the other row's penalty. There is a penalty for each of `others`, or one for all.
fn nearest(rows: &Matrix, others: &Matrix, count: usize, penalties: &[f32]) -> Vec<Vec<Scored>> {
    exact(rows.height(), others.height(), count, |range, block| {
        let products = rows.select(&Vec::from_iter(range)).products(others);
        for ((score, product), penalty) in
            block.iter_mut().zip(products.values()).zip(penalties.iter().cycle())
        {
            *score = product - penalty;
        }
    })
}

/// An inverted index that keeps only each column's largest entries (static pruning), so that a search costs
/// the same however many rows there are. Rare columns, which decide a tf-idf cosine, keep all of theirs.
pub struct PrunedIndex {
    postings: SparseRows,
}

impl PrunedIndex {
    pub fn new(rows: &SparseRows, longest_posting: usize) -> PrunedIndex {
        PrunedIndex { postings: rows.transposed().top_k_per_row(longest_posting) }
    }

    /// Scratch space for searches, one for each thread.
    pub fn accumulator(&self) -> Accumulator {
        Accumulator::new(self.postings.width())
    }

    /// The best `count` rows by the partial dot product with the query's `columns` largest entries.
    pub fn candidates(
        &self,
        query: Row,
        columns: usize,
        count: usize,
        sums: &mut Accumulator,
    ) -> Vec<Scored> {
        for entry in Top::of(columns, query.iter().map(|(column, value)| (column as usize, value))) {
            sums.add_row(self.postings.row(entry.index), entry.score);
        }
        Top::of(count, sums.drain().map(|(row, sum)| (row as usize, sum)))
    }
}
