//! All dot products between two sets of sparse rows, as a dense block.
//!
//! A few left rows are spread into a dense panel with one lane each. Every entry of a right row then
//! updates all lanes with a handful of vector instructions, where an inverted index would update one.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::{Matrix, SparseRows};

/// Left rows in a panel: four 512-bit registers of sums.
const LANES: usize = 64;

/// Right rows whose sums are written out together: a cache line of each left row.
const TILE: usize = 16;

/// One column's values in all of a panel's rows, aligned so that it fills whole cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lanes<T>([T; LANES]);

struct Panel<T> {
    /// Where each column is in `lanes`. Columns that no row uses share slot 0, which is all zero.
    slots: Vec<u32>,
    lanes: Vec<Lanes<T>>,
}

impl<T: Copy + Default + Into<f32>> Panel<T> {
    fn fill(&mut self, left: &SparseRows, rows: Range<usize>, stored: impl Fn(f32) -> T) {
        let zeros = Lanes([T::default(); LANES]);
        self.slots.fill(0);
        self.lanes.clear();
        self.lanes.push(zeros);
        for (lane, row) in rows.enumerate() {
            for (column, value) in left.row(row).iter() {
                let slot = &mut self.slots[column as usize];
                if *slot == 0 {
                    *slot = self.lanes.len() as u32;
                    self.lanes.push(zeros);
                }
                self.lanes[*slot as usize].0[lane] = stored(value);
            }
        }
    }

    // Inlined so that it is compiled once for each instruction set that `dispatch!` chooses from.
    #[inline(always)]
    fn add_products(&self, right: &SparseRows, count: usize, block: &mut [f32], stride: usize) {
        let mut tile = [[0.0; LANES]; TILE];
        for first in (0..count).step_by(TILE) {
            let others = first..count.min(first + TILE);
            for (other, kept) in others.clone().zip(&mut tile) {
                let mut sums = [0.0; LANES];
                for (column, value) in right.row(other).iter() {
                    let lanes = &self.lanes[self.slots[column as usize] as usize].0;
                    for lane in 0..LANES {
                        sums[lane] += value * lanes[lane].into();
                    }
                }
                *kept = sums;
            }
            for (lane, row) in block.chunks_exact_mut(stride).enumerate() {
                row[others.clone()].iter_mut().zip(&tile).for_each(|(total, sums)| *total += sums[lane]);
            }
        }
    }
}

fn add_by_panels<T: Copy + Default + Into<f32>>(
    left: &SparseRows,
    rows: Range<usize>,
    stored: impl Fn(f32) -> T,
    right: &SparseRows,
    count: usize,
    block: &mut [f32],
) {
    if block.is_empty() {
        return;
    }
    let stride = block.len() / rows.len();
    let mut panel = Panel { slots: vec![0; left.width()], lanes: Vec::new() };
    for (first, block) in rows.clone().step_by(LANES).zip(block.chunks_mut(LANES * stride)) {
        panel.fill(left, first..rows.end.min(first + LANES), &stored);
        dispatch!(Level::new(), _simd => panel.add_products(right, count, block, stride));
    }
}

/// Adds `scale` times the dot products of some rows of `left` with the first `count` rows of `right` to
/// the left part of `block`, which has a row for each of `rows`.
pub(crate) fn add_products(
    left: &SparseRows,
    rows: Range<usize>,
    right: &SparseRows,
    count: usize,
    scale: f32,
    block: &mut [f32],
) {
    if scale != 0.0 {
        add_by_panels(left, rows, |value| value * scale, right, count, block);
    }
}

/// For each row of `masks` and each of `right`, the sum of the latter's values in the former's columns.
/// The cost follows the entries of `right`, and a panel of bytes stays in the second-level cache.
pub(crate) fn masked_sums(masks: &SparseRows, right: &SparseRows) -> Matrix {
    Matrix::from_blocks(masks.height(), right.height(), |rows, block| {
        add_by_panels(masks, rows, |_| 1_u8, right, right.height(), block);
    })
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::math::random::seeded;

    #[test]
    fn panels_agree_with_the_plain_sparse_product() {
        let random_rows = |height: usize, seed: u64| {
            SparseRows::build(height, 50, |row, entries| {
                let mut random = seeded(seed, row as u64);
                (0..row % 9)
                    .for_each(|_| entries.add(random.random_range(0..50), random.random_range(1..5) as f32));
            })
        };
        let (left, right) = (random_rows(331, 1), random_rows(77, 2));
        let expected = |left: SparseRows| {
            let sparse = left.times(&right.transposed());
            Matrix::from_fn(331, 77, |row, column| {
                sparse.row(row).iter().find(|entry| entry.0 as usize == column).map_or(0.0, |entry| entry.1)
            })
        };
        let doubled =
            Matrix::from_blocks(331, 77, |rows, block| add_products(&left, rows, &right, 77, 2.0, block));
        assert_eq!(doubled, expected(left.map(|_, value| 2.0 * value)));
        assert_eq!(masked_sums(&left, &right), expected(left.map(|_, _| 1.0)));
    }
}
