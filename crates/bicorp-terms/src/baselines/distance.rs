//! How sparse vectors are compared.

use std::ops::Range;

use bicorp_math::{Products, Row, SparseRows, neighbours, ratio};

use super::Lists;

/// A higher score is always nearer.
#[derive(Clone, Copy, Debug)]
pub(super) enum Distance {
    Dot,
    Cosine,
    /// Σvw / (Σv² + Σw² − Σvw).
    Jaccard,
    /// 2 Σ min(v, w) / (Σv + Σw).
    Dice,
    /// Minus the city-block distance, after scaling each vector to sum 1.
    CityBlock,
}

impl Distance {
    /// The best `count` candidates for each query, best first, of those that share a column with it.
    pub fn nearest(self, queries: &SparseRows, candidates: &SparseRows, count: usize) -> Lists {
        let (height, width) = (queries.height(), candidates.height());
        let sizes = |size: fn(Row) -> f32| {
            [queries, candidates].map(|rows| rows.rows().map(size).collect::<Vec<_>>())
        };
        let products = || {
            let products = Products::new(queries, candidates);
            move |rows, block: &mut [f32]| products.add(rows, 1.0, block)
        };
        let square = |row: Row| row.values.iter().map(|value| value * value).sum();
        match self {
            Distance::Dot => best_positive(height, width, count, products(), |_, _, dot| dot),
            Distance::Cosine => {
                let [left, right] = sizes(square);
                best_positive(height, width, count, products(), |a, b, dot| {
                    dot / (left[a].sqrt() * right[b].sqrt())
                })
            }
            Distance::Jaccard => {
                let [left, right] = sizes(square);
                best_positive(height, width, count, products(), |a, b, dot| dot / (left[a] + right[b] - dot))
            }
            Distance::Dice => {
                let ([left, right], postings) = (sizes(|row| row.sum()), candidates.transposed());
                let minima = |rows, block: &mut [f32]| add_minima(queries, rows, &postings, block);
                best_positive(height, width, count, minima, |a, b, shared| {
                    2.0 * shared / (left[a] + right[b])
                })
            }
            Distance::CityBlock => {
                // Between vectors that sum to 1, the distance is twice what Dice's coefficient lacks of 1.
                let [queries, candidates] = [queries, candidates].map(|rows| summing_to_one(rows.clone()));
                let mut lists = Distance::Dice.nearest(&queries, &candidates, count);
                lists.iter_mut().flatten().for_each(|found| found.score = 2.0 * found.score - 2.0);
                lists
            }
        }
    }
}

/// The best `count` of `width` candidates for each of `height` queries, by `score(query, candidate,
/// overlap)`, of those whose overlap is positive. `overlaps` adds those of some queries to a block of zeros.
pub(super) fn best_positive(
    height: usize,
    width: usize,
    count: usize,
    overlaps: impl Fn(Range<usize>, &mut [f32]) + Sync,
    score: impl Fn(usize, usize, f32) -> f32 + Sync,
) -> Lists {
    neighbours::exact(height, width, count, |rows, block| {
        overlaps(rows.clone(), block);
        for (query, row) in rows.zip(block.chunks_mut(width.max(1))) {
            for (candidate, value) in row.iter_mut().enumerate() {
                *value = if *value > 0.0 { score(query, candidate, *value) } else { f32::NEG_INFINITY };
            }
        }
    })
}

/// Adds Σ min(v, w) for some rows v and every column w of `postings`.
pub(super) fn add_minima(left: &SparseRows, rows: Range<usize>, postings: &SparseRows, block: &mut [f32]) {
    for (row, sums) in rows.zip(block.chunks_mut(postings.width().max(1))) {
        for (column, value) in left.row(row).iter() {
            postings
                .row(column as usize)
                .iter()
                .for_each(|(at, other)| sums[at as usize] += value.min(other));
        }
    }
}

pub(super) fn summing_to_one(mut rows: SparseRows) -> SparseRows {
    rows.update_rows(|_, _, values| {
        let sum: f32 = values.iter().sum();
        values.iter_mut().for_each(|value| *value = ratio(*value, sum));
    });
    rows
}

/// The lists as rows with a column for each candidate.
pub(super) fn as_rows(lists: &Lists, width: usize) -> SparseRows {
    SparseRows::build(lists.len(), width, |row, sums| {
        lists[row].iter().for_each(|found| sums.add(found.index as u32, found.score));
    })
}

#[cfg(test)]
mod tests {
    use bicorp_math::assert_near;

    use super::*;
    use crate::testing::rows;

    #[test]
    fn distances_of_a_worked_pair() {
        let (query, candidates) = (rows(&[[3.0, 4.0, 0.0]]), rows(&[[0.0, 0.0, 1.0], [1.0, 0.0, 0.0]]));
        for (distance, expected) in [
            (Distance::Dot, 3.0),
            (Distance::Cosine, 0.6),
            (Distance::Jaccard, 3.0 / 23.0),
            (Distance::Dice, 2.0 / 8.0),
            (Distance::CityBlock, -8.0 / 7.0),
        ] {
            let [best] = distance.nearest(&query, &candidates, 5)[0][..] else { panic!() };
            assert_eq!(best.index, 1);
            assert_near(best.score, expected);
        }
    }
}
