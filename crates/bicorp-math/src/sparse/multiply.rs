//! Sparse rows times a sparse or a dense matrix.

use fearless_simd::{Level, dispatch};

use super::{Row, SparseRows};
use crate::dense::Matrix;

/// Columns of a dense factor that are worked through together, so that their sums stay in registers and their
/// values in the cache.
const STRIP: usize = 48;
/// The same for the columns that are left over.
const NARROW_STRIP: usize = 16;
/// Rows of that product for one thread at a time: few, since the first rows of a transpose hold most entries.
const STRIP_ROWS: usize = 32;

impl SparseRows {
    /// `self × other`.
    pub fn times(&self, other: &SparseRows) -> SparseRows {
        SparseRows::build(self.height(), other.width, |row, sums| {
            self.row(row).iter().for_each(|(column, value)| sums.add_row(other.row(column as usize), value));
        })
    }

    /// `self × other`.
    pub fn times_dense(&self, other: &Matrix) -> Matrix {
        let mut product = Matrix::zeros(self.height(), other.width());
        for first in (0..other.width()).step_by(STRIP) {
            product.update_blocks_of(STRIP_ROWS, |rows, block| {
                for (row, sums) in rows.zip(block.chunks_exact_mut(other.width())) {
                    dispatch!(Level::new(), _simd => combine_strip(self.row(row), other, first, &mut sums[first..]));
                }
            });
        }
        product
    }
}

// These three are inlined so that they are compiled once for each instruction set that `dispatch!` chooses from.

#[inline(always)]
fn combine_strip(weights: Row, rows: &Matrix, first: usize, sums: &mut [f32]) {
    if let Some(sums) = sums.first_chunk_mut::<STRIP>() {
        *sums = combination(weights, rows, first);
        return;
    }
    let (chunks, rest) = sums.as_chunks_mut::<NARROW_STRIP>();
    for (first, sums) in (first..).step_by(NARROW_STRIP).zip(&mut *chunks) {
        *sums = combination(weights, rows, first);
    }
    if !rest.is_empty() {
        add_combination(weights, rows, first + NARROW_STRIP * chunks.len(), rest);
    }
}

#[inline(always)]
fn combination<const WIDTH: usize>(weights: Row, rows: &Matrix, first: usize) -> [f32; WIDTH] {
    let mut sums = [0.0; WIDTH];
    add_combination(weights, rows, first, &mut sums);
    sums
}

#[inline(always)]
fn add_combination(weights: Row, rows: &Matrix, first: usize, sums: &mut [f32]) {
    for (row, weight) in weights.iter() {
        let values = &rows.row(row as usize)[first..][..sums.len()];
        sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += weight * value);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dense_factor_is_multiplied_across_strips() {
        let rows = SparseRows::from_cells(2, 3, vec![(0, 0, 1.0), (0, 2, 2.0)]);
        let dense = Matrix::from_fn(3, 2 * STRIP + NARROW_STRIP + 5, |row, column| (row + column) as f32);
        let expected = |row: usize, column: usize| if row == 0 { (3 * column + 4) as f32 } else { 0.0 };
        assert_eq!(rows.times_dense(&dense), Matrix::from_fn(2, dense.width(), expected));
    }

    #[test]
    fn a_matrix_times_its_transpose() {
        let rows = SparseRows::from_cells(3, 2, vec![(2, 1, 3.0), (0, 0, 1.0), (0, 1, 2.0), (0, 1, 0.5)]);
        let expected = vec![(0, 0, 5.0), (0, 2, 6.0), (2, 0, 6.0), (2, 2, 9.0)];
        assert_eq!(rows.times(&rows.transposed()), SparseRows::from_cells(3, 3, expected));
    }
}
