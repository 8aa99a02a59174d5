//! The sums of sparse rows' values over sets of columns: their products with rows of ones and zeros.
//!
//! Up to `LANES` sets are a mask for each column, with a bit for each set that holds it. Every entry of a row then
//! updates the sums of all those sets with a handful of vector instructions.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};
use rayon::prelude::*;

use crate::blocks;
use crate::product::{LANES, add_lanes};
use crate::sparse::{Row, SparseRows};

const BYTE: usize = u8::BITS as usize;

/// Aligned so that none straddles two cache lines.
#[repr(align(64))]
struct Spread([[f32; BYTE]; 1 << BYTE]);

/// Each byte's bits as ones and zeros.
static SPREAD: Spread = {
    let (mut table, mut cell) = ([[0.0; BYTE]; 1 << BYTE], 0);
    while cell < BYTE << BYTE {
        table[cell / BYTE][cell % BYTE] = (((cell / BYTE) >> (cell % BYTE)) & 1) as f32;
        cell += 1;
    }
    Spread(table)
};

/// Sets of columns.
pub struct ColumnSets {
    count: usize,
    /// For each `LANES` sets, each column's mask.
    masks: Vec<Vec<u64>>,
}

impl ColumnSets {
    /// `mark` gives each column's mask for some of the `count` sets, as [`SparseRows::masks`] does.
    pub fn new(count: usize, mark: impl Fn(Range<usize>) -> Vec<u64> + Sync + Send) -> ColumnSets {
        ColumnSets { count, masks: blocks(count, LANES).map(mark).collect() }
    }

    /// Fills `block`, which has a row for each of `some` of the `rows` and a column for each set.
    pub fn sums_by_row(&self, rows: &SparseRows, some: Range<usize>, block: &mut [f32]) {
        for (first, masks) in (0..).step_by(LANES).zip(&self.masks) {
            dispatch!(Level::new(), simd => {
                for (row, sums) in some.clone().zip(block.chunks_exact_mut(self.count)) {
                    let (found, sets) = (selected_sums(simd, masks, rows.row(row)), LANES.min(self.count - first));
                    sums[first..][..sets].copy_from_slice(&found[..sets]);
                }
            });
        }
    }

    /// Adds to `block`, which has a row for each set and a column for each of the `rows`.
    pub fn add_sums_by_set(&self, rows: &SparseRows, block: &mut [f32]) {
        let count = rows.height();
        for (masks, block) in self.masks.iter().zip(block.chunks_mut((LANES * count).max(1))) {
            dispatch!(Level::new(), simd => add_lanes(count, block, count, #[inline(always)] |row| {
                selected_sums(simd, masks, rows.row(row))
            }));
        }
    }
}

/// Inlined so that it is compiled once for each instruction set that `dispatch!` chooses from.
#[inline(always)]
fn selected_sums<S: Simd>(simd: S, masks: &[u64], row: Row) -> [f32; LANES] {
    let mut registers = [f32x8::splat(simd, 0.0); LANES / BYTE];
    for (column, value) in row.iter() {
        let (bytes, value) = (masks[column as usize].to_le_bytes(), f32x8::splat(simd, value));
        for (sums, byte) in registers.iter_mut().zip(bytes) {
            *sums = f32x8::from_slice(simd, &SPREAD.0[usize::from(byte)]).mul_add(value, *sums);
        }
    }
    let mut sums = [0.0; LANES];
    for (register, sums) in registers.iter().zip(sums.chunks_exact_mut(BYTE)) {
        register.store_slice(sums);
    }
    sums
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dense::Matrix;
    use crate::product::tests::{plain_products, random_rows};

    #[test]
    fn masks_count_as_ones() {
        let (left, right) = (random_rows(131, 1), random_rows(77, 2));
        let (sets, expected) =
            (ColumnSets::new(131, |rows| left.masks(rows)), plain_products(&left.map(|_, _| 1.0), &right));
        assert_eq!(Matrix::from_blocks(131, 77, |_, block| sets.add_sums_by_set(&right, block)), expected);
        let by_row = Matrix::from_blocks(77, 131, |rows, block| sets.sums_by_row(&right, rows, block));
        assert_eq!(by_row, expected.transposed());
    }
}
