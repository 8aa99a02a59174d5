//! All dot products between two sets of sparse rows, as dense blocks.
//!
//! A few left rows are scattered into a dense panel with one lane each. Every entry of a right row then
//! updates all lanes with a handful of vector instructions. That pays only in columns that many left rows
//! use, so the others go through an inverted index.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use crate::dense::Matrix;
use crate::sparse::{Row, SparseRows};

/// Left rows in a panel: a bit each of a mask, and four 512-bit registers of sums.
pub(crate) const LANES: usize = 64;

/// Right rows whose sums are written out together: a cache line of each left row.
const TILE: usize = 16;

/// A column goes into the panel if one left row in this many uses it. There the two ways cost the same.
const COMMON_ONE_IN: usize = 24;

/// One column's values in all of a panel's rows, aligned so that it fills whole cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lanes([f32; LANES]);

/// Two sets of rows, arranged for their products.
pub struct Products<'a> {
    left: &'a SparseRows,
    /// Each column's number among the common ones.
    numbers: Vec<Option<u32>>,
    /// The right rows in the common columns.
    common: SparseRows,
    /// Column × right row, for the other columns.
    postings: SparseRows,
}

impl<'a> Products<'a> {
    pub fn new(left: &'a SparseRows, right: &SparseRows) -> Products<'a> {
        let uses = left.column_counts();
        let mut next = 0..;
        let number = |&uses: &u32| (uses as usize * COMMON_ONE_IN > left.height()).then(|| next.next())?;
        let numbers: Vec<Option<u32>> = uses.iter().map(number).collect();
        let is_rare = |column: u32| uses[column as usize] > 0 && numbers[column as usize].is_none();
        let (common, postings) = rayon::join(
            || {
                right
                    .filter_map(next.start as usize, |column, value| Some((numbers[column as usize]?, value)))
            },
            || {
                right
                    .filter_map(right.width(), |column, value| is_rare(column).then_some((column, value)))
                    .transposed()
            },
        );
        Products { left, numbers, common, postings }
    }

    /// Every left row's product with every right row.
    pub fn matrix(&self) -> Matrix {
        Matrix::from_blocks(self.left.height(), self.common.height(), |rows, block| {
            self.add(rows, 1.0, block)
        })
    }

    /// Adds `scale` times the products of some left rows to `block`, which has a row for each.
    pub fn add(&self, rows: Range<usize>, scale: f32, block: &mut [f32]) {
        self.add_first(rows, self.common.height(), scale, block);
    }

    /// The same with only the first `count` right rows.
    pub fn add_first(&self, rows: Range<usize>, count: usize, scale: f32, block: &mut [f32]) {
        if scale == 0.0 || block.is_empty() {
            return;
        }
        let (stride, mut panel) = (self.common.height(), Vec::new());
        for (first, block) in rows.step_by(LANES).zip(block.chunks_mut(LANES * stride)) {
            panel.clear();
            panel.resize(self.common.width(), Lanes([0.0; LANES]));
            for (lane, sums) in block.chunks_exact_mut(stride).enumerate() {
                for (column, value) in self.left.row(first + lane).iter() {
                    match self.numbers[column as usize] {
                        Some(number) => panel[number as usize].0[lane] = scale * value,
                        None => add_postings(
                            self.postings.row(column as usize),
                            scale * value,
                            &mut sums[..count],
                        ),
                    }
                }
            }
            dispatch!(Level::new(), _simd => add_lanes(count, block, stride, #[inline(always)] |other| {
                weighted_sums(&panel, self.common.row(other))
            }));
        }
    }
}

/// Postings past the end of `sums` are left out.
#[inline]
fn add_postings(postings: Row, scale: f32, sums: &mut [f32]) {
    for (other, value) in postings.iter() {
        let Some(sum) = sums.get_mut(other as usize) else { break };
        *sum += scale * value;
    }
}

// These two are inlined so that they are compiled once for each instruction set that `dispatch!` chooses from.

/// Adds what `sums` gives for each of `count` right rows to that column of `block`.
#[inline(always)]
pub(crate) fn add_lanes(
    count: usize,
    block: &mut [f32],
    stride: usize,
    sums: impl Fn(usize) -> [f32; LANES],
) {
    let mut tile = [[0.0; LANES]; TILE];
    for first in (0..count).step_by(TILE) {
        let others = first..count.min(first + TILE);
        for (other, kept) in others.clone().zip(&mut tile) {
            *kept = sums(other);
        }
        for (lane, row) in block.chunks_exact_mut(stride).enumerate() {
            row[others.clone()].iter_mut().zip(&tile).for_each(|(total, sums)| *total += sums[lane]);
        }
    }
}

#[inline(always)]
fn weighted_sums(panel: &[Lanes], row: Row) -> [f32; LANES] {
    let mut sums = [0.0; LANES];
    for (column, value) in row.iter() {
        let lanes = &panel[column as usize].0;
        for lane in 0..LANES {
            sums[lane] += value * lanes[lane];
        }
    }
    sums
}

#[cfg(test)]
pub(crate) mod tests {
    use rand::RngExt;

    use super::*;
    use crate::random::seeded;

    /// Low columns are common and high ones rare.
    pub fn random_rows(height: usize, seed: u64) -> SparseRows {
        SparseRows::build(height, 200, |row, entries| {
            let mut random = seeded(seed, row as u64);
            for _ in 0..row % 19 {
                entries
                    .add((random.random::<f32>().powi(3) * 200.0) as u32, random.random_range(1..5) as f32);
            }
        })
    }

    pub fn plain_products(left: &SparseRows, right: &SparseRows) -> Matrix {
        let sparse = left.times(&right.transposed());
        Matrix::from_fn(left.height(), right.height(), |row, column| sparse.row(row).get(column as u32))
    }

    #[test]
    fn panels_and_postings_together_give_the_plain_product() {
        let (left, right) = (random_rows(331, 1), random_rows(77, 2));
        let (products, expected) = (Products::new(&left, &right), plain_products(&left, &right));
        assert!(products.common.entries() > 0 && products.postings.entries() > 0);
        assert_eq!(products.matrix(), expected);
        assert_eq!(
            Matrix::from_blocks(331, 77, |rows, block| products.add_first(rows, 40, 2.0, block)),
            Matrix::from_fn(331, 77, |row, at| if at < 40 { 2.0 * expected.row(row)[at] } else { 0.0 })
        );
    }
}
