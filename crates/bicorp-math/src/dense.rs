//! A dense matrix of `f32`, stored row by row.

use std::ops::Range;

use bicorp_base::{Error, Result};
use faer::linalg::matmul::matmul;
use faer::reborrow::IntoConst;
use faer::{Accum, Mat, MatMut, MatRef, Par};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{blocks, normalize};

/// Rows given to one thread at a time in a product.
pub(crate) const BLOCK_ROWS: usize = 256;

/// Rows whose columns' products are summed at a time.
const GRAM_ROWS: usize = 2048;

/// Rows that are transposed together, so that each write fills several cache lines.
const TILE: usize = 128;

/// A dense matrix of finite numbers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Matrix {
    height: usize,
    width: usize,
    values: Vec<f32>,
}

#[derive(Deserialize)]
struct Unchecked {
    height: usize,
    width: usize,
    values: Vec<f32>,
}

impl TryFrom<Unchecked> for Matrix {
    type Error = Error;

    fn try_from(Unchecked { height, width, values }: Unchecked) -> Result<Matrix> {
        Matrix::new(height, width, values)
    }
}

impl Matrix {
    /// A matrix from its values, row by row.
    ///
    /// # Errors
    /// If their number is not `height × width`, or one is NaN or infinite.
    pub fn new(height: usize, width: usize, values: Vec<f32>) -> Result<Matrix> {
        if height.checked_mul(width) != Some(values.len()) {
            return Err(Error::InvalidMatrix(format!(
                "{} values do not fill {height} × {width}",
                values.len()
            )));
        }
        if let Some(at) = values.iter().position(|value| !value.is_finite()) {
            let (row, column) = (at / width, at % width);
            return Err(Error::InvalidMatrix(format!("row {row}, column {column} is not a finite number")));
        }
        Ok(Matrix { height, width, values })
    }

    #[doc(hidden)]
    pub fn zeros(height: usize, width: usize) -> Matrix {
        Matrix { height, width, values: vec![0.0; height * width] }
    }

    #[doc(hidden)]
    pub fn from_fn(height: usize, width: usize, mut value: impl FnMut(usize, usize) -> f32) -> Matrix {
        let values = (0..height * width).map(|at| value(at / width, at % width)).collect();
        Matrix { height, width, values }
    }

    /// Fills blocks of rows in parallel. `fill` gets the rows' numbers and their values, all zero.
    #[doc(hidden)]
    pub fn from_blocks(
        height: usize,
        width: usize,
        fill: impl Fn(Range<usize>, &mut [f32]) + Sync,
    ) -> Matrix {
        let mut matrix = Matrix::zeros(height, width);
        matrix.update_blocks(fill);
        matrix
    }

    #[doc(hidden)]
    pub fn update_blocks(&mut self, update: impl Fn(Range<usize>, &mut [f32]) + Sync) {
        self.update_blocks_of(BLOCK_ROWS, update);
    }

    #[doc(hidden)]
    pub fn update_blocks_of(&mut self, rows: usize, update: impl Fn(Range<usize>, &mut [f32]) + Sync) {
        let width = self.width.max(1);
        // From the last, which in a triangle is the longest, so that no thread is left with it at the end.
        self.values.par_chunks_mut(rows * width).enumerate().rev().with_max_len(1).for_each(
            |(block, values)| {
                update(block * rows..block * rows + values.len() / width, values);
            },
        );
    }

    /// Changes every row in parallel.
    #[doc(hidden)]
    pub fn update_rows(&mut self, update: impl Fn(usize, &mut [f32]) + Sync) {
        self.values
            .par_chunks_mut(self.width.max(1))
            .enumerate()
            .for_each(|(row, values)| update(row, values));
    }

    #[doc(hidden)]
    pub fn require_square(&self) -> Result<()> {
        let Matrix { height, width, .. } = self;
        let problem = || Error::InvalidMatrix(format!("a similarity must be square, not {height} × {width}"));
        if height == width { Ok(()) } else { Err(problem()) }
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> usize {
        self.height
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    /// All values, row by row.
    #[inline]
    pub fn values(&self) -> &[f32] {
        &self.values
    }

    /// One row. Panics past the last, as a slice does.
    #[inline]
    pub fn row(&self, row: usize) -> &[f32] {
        &self.values[row * self.width..(row + 1) * self.width]
    }

    #[inline]
    #[doc(hidden)]
    pub fn row_mut(&mut self, row: usize) -> &mut [f32] {
        &mut self.values[row * self.width..(row + 1) * self.width]
    }

    /// The rows, from the top.
    #[inline]
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[f32]> {
        (0..self.height).map(|row| self.row(row))
    }

    /// The matrix with rows and columns exchanged.
    pub fn transposed(&self) -> Matrix {
        Matrix::from_blocks(self.width, self.height, |rows, block| {
            let (from, to) = (self.view().subcols(rows.start, rows.len()), view_mut(block, rows.len()));
            copy_transposed(from, to);
        })
    }

    #[doc(hidden)]
    pub fn select(&self, rows: &[usize]) -> Matrix {
        let mut values = Vec::with_capacity(rows.len() * self.width);
        rows.iter().for_each(|&row| values.extend_from_slice(self.row(row)));
        Matrix { height: rows.len(), width: self.width, values }
    }

    /// Puts the rows of `below`, which is as wide, under these.
    #[doc(hidden)]
    pub fn append(&mut self, below: Matrix) {
        if self.height == 0 {
            *self = below;
        } else {
            self.height += below.height;
            self.values.extend(below.values);
        }
    }

    /// Each row, followed by that of `right`.
    #[doc(hidden)]
    pub fn beside(&self, right: &Matrix) -> Matrix {
        let values = self.rows().zip(right.rows()).flat_map(|(left, right)| [left, right].concat()).collect();
        Matrix { height: self.height, width: self.width + right.width, values }
    }

    /// Every row scaled to length 1; a zero row stays zero.
    #[doc(hidden)]
    pub fn normalized(mut self) -> Matrix {
        self.update_rows(|_, row| normalize(row));
        self
    }

    /// The dot product of every row with every row of `other`.
    #[doc(hidden)]
    pub fn products(&self, other: &Matrix) -> Matrix {
        Matrix::from_blocks(self.height, other.height, |rows, block| {
            self.add_products(rows, other, other.height, 1.0, block);
        })
    }

    /// The dot product of every column with every column of `other`.
    pub(crate) fn column_products(&self, other: &Matrix) -> Matrix {
        Matrix::from_blocks(self.width, other.width, |columns, block| {
            let left = self.view().subcols(columns.start, columns.len()).transpose();
            matmul(view_mut(block, columns.len()), Accum::Replace, left, other.view(), 1.0, Par::Seq);
        })
    }

    #[doc(hidden)]
    pub fn column_means(&self) -> Vec<f32> {
        let mut sums = vec![0.0; self.width];
        for row in self.rows() {
            sums.iter_mut().zip(row).for_each(|(sum, &value)| *sum += f64::from(value));
        }
        sums.iter().map(|&sum| super::ratio(sum, self.height as f64) as f32).collect()
    }

    /// Subtracts from each column its mean.
    #[doc(hidden)]
    pub fn centred(mut self) -> Matrix {
        let means = self.column_means();
        self.update_rows(|_, row| row.iter_mut().zip(&means).for_each(|(value, mean)| *value -= mean));
        self
    }

    /// Adds `scale` times the dot products of some rows with the first `count` rows of `other` to the
    /// left part of `block`, which has a row for each of `rows`.
    #[doc(hidden)]
    pub fn add_products(
        &self,
        rows: Range<usize>,
        other: &Matrix,
        count: usize,
        scale: f32,
        block: &mut [f32],
    ) {
        if scale == 0.0 || self.width == 0 {
            return;
        }
        let height = rows.len();
        let left = self.view().subrows(rows.start, height);
        let right = other.view().subrows(0, count).transpose();
        let sums = view_mut(block, height).subcols_mut(0, count);
        matmul(sums, Accum::Add, left, right, scale, Par::Seq);
    }

    /// A symmetric matrix. `fill` gets blocks of rows, and need only fill the columns up to their last.
    #[doc(hidden)]
    pub fn symmetric(size: usize, fill: impl Fn(Range<usize>, &mut [f32]) + Sync) -> Matrix {
        let mut matrix = Matrix::from_blocks(size, size, fill);
        matrix.mirror_lower();
        matrix
    }

    /// Copies the lower triangle of a square matrix onto the upper one.
    #[doc(hidden)]
    pub fn mirror_lower(&mut self) {
        mirror_lower(view_mut(&mut self.values, self.height));
    }

    /// The dot product of every column with every other.
    pub(crate) fn gram(&self) -> Mat<f64> {
        let of_block = |rows: Range<usize>| {
            let (part, mut sums) =
                (self.view().subrows(rows.start, rows.len()), Mat::zeros(self.width, self.width));
            matmul(&mut sums, Accum::Replace, part.transpose(), part, 1.0, Par::Seq);
            sums
        };
        let parts: Vec<Mat<f32>> = blocks(self.height, GRAM_ROWS).map(of_block).collect();
        Mat::from_fn(self.width, self.width, |row, column| {
            parts.iter().map(|part| f64::from(part[(row, column)])).sum()
        })
    }

    #[doc(hidden)]
    pub fn view(&self) -> MatRef<'_, f32> {
        MatRef::from_row_major_slice(&self.values, self.height, self.width)
    }
}

fn view_mut(values: &mut [f32], height: usize) -> MatMut<'_, f32> {
    let width = values.len().checked_div(height).unwrap_or_default();
    MatMut::from_row_major_slice_mut(values, height, width)
}

fn mirror_lower(square: MatMut<f32>) {
    let half = square.nrows() / 2;
    if half > 0 {
        let (top, right, left, bottom) = square.split_at_mut(half, half);
        let (across, halves) =
            (|| copy_transposed(left.into_const(), right), || [top, bottom].map(mirror_lower));
        if half > BLOCK_ROWS {
            rayon::join(across, halves)
        } else {
            (across(), halves())
        };
    }
}

fn copy_transposed(from: MatRef<f32>, mut to: MatMut<f32>) {
    for top in (0..from.nrows()).step_by(TILE) {
        let tile = TILE.min(from.nrows() - top);
        to.as_mut().subcols_mut(top, tile).copy_from(from.subrows(top, tile).transpose());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrong_sizes_and_nan_are_refused() {
        assert!(Matrix::new(2, 2, vec![0.0; 3]).is_err());
        let error = Matrix::new(2, 2, vec![0.0, 0.0, f32::NAN, 0.0]).unwrap_err();
        assert!(error.to_string().contains("row 1, column 0"));
    }

    #[test]
    fn transposing_and_mirroring_cross_block_edges() {
        let value = |row: usize, column: usize| (row * 1000 + column) as f32;
        assert_eq!(
            Matrix::from_fn(70, 300, value).transposed(),
            Matrix::from_fn(300, 70, |r, c| value(c, r))
        );
        let square = Matrix::symmetric(600, |rows, block| {
            block
                .iter_mut()
                .enumerate()
                .for_each(|(at, cell)| *cell = value(rows.start + at / 600, at % 600));
        });
        assert_eq!(square, Matrix::from_fn(600, 600, |r, c| value(r.max(c), r.min(c))));
    }

    #[test]
    fn products_are_dot_products_of_rows() {
        let left = Matrix::new(2, 2, vec![1.0, 2.0, 3.0, 4.0]).unwrap();
        let right = Matrix::new(3, 2, vec![1.0, 0.0, 0.0, 1.0, 1.0, 1.0]).unwrap();
        let mut block = [1.0; 6];
        left.add_products(0..2, &right, 2, 10.0, &mut block);
        assert_eq!(block, [11.0, 21.0, 1.0, 31.0, 41.0, 1.0]);
    }
}
