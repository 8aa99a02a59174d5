//! For each of many rows, the few others with the highest dot product. Nothing of size N × M is held.

use std::ops::Range;

use rayon::prelude::*;

use super::{Accumulator, Row, Scored, SparseRows, Top};

/// Rows scored at a time against all candidates.
const BLOCK_ROWS: usize = 64;

/// The best `count` of `width` candidates for each of `height` rows, best first. `score` adds the scores
/// of some rows to a block of zeros; a candidate that it gives minus infinity is left out.
pub(crate) fn exact(
    height: usize,
    width: usize,
    count: usize,
    score: impl Fn(Range<usize>, &mut [f32]) + Sync,
) -> Vec<Vec<Scored>> {
    let firsts: Vec<usize> = (0..height).step_by(BLOCK_ROWS).collect();
    let search = |first: usize| {
        let rows = first..height.min(first + BLOCK_ROWS);
        let mut block = vec![0.0; rows.len() * width];
        score(rows.clone(), &mut block);
        (0..rows.len()).map(move |row| {
            let scores = block[row * width..][..width].iter().copied().enumerate();
            Top::of(count, scores.filter(|(_, score)| score.is_finite()))
        })
    };
    firsts.into_par_iter().flat_map_iter(search).collect()
}

/// An inverted index that keeps each column's heaviest rows only, so that a search costs the same
/// however many rows there are. Rare columns, which decide a tf-idf cosine, keep all of theirs.
pub(crate) struct PrunedIndex {
    postings: SparseRows,
}

impl PrunedIndex {
    pub fn new(rows: &SparseRows, longest_posting: usize) -> PrunedIndex {
        let full = rows.transposed();
        let postings = SparseRows::build(full.height(), full.width(), |column, kept| {
            let heaviest =
                Top::of(longest_posting, full.row(column).iter().map(|(row, value)| (row as usize, value)));
            heaviest.iter().for_each(|entry| kept.add(entry.index as u32, entry.score));
        });
        PrunedIndex { postings }
    }

    /// Scratch space for searches, one for each thread.
    pub fn accumulator(&self) -> Accumulator {
        Accumulator::new(self.postings.width())
    }

    /// The best `count` rows by the partial dot product with the query's `columns` heaviest entries.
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
