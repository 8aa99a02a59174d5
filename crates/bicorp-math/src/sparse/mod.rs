//! Sparse rows in flat arrays (compressed sparse row form).
//!
//! `row` is a view of one row, and `accumulator` sums entries into a new one.

mod accumulator;
mod row;

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

pub use self::accumulator::Accumulator;
pub use self::row::Row;
use crate::dense::Matrix;
use crate::top::Scored;
use crate::{blocks, load_balanced, normalize};

/// Rows built by one thread at a time.
const BUILD_ROWS: usize = 32;

/// Columns of a dense factor that are worked through together, so that their sums stay in registers and their
/// values in the cache.
const STRIP: usize = 48;
/// Rows of that product for one thread at a time: few, since the first rows of a transpose hold most entries.
const STRIP_ROWS: usize = 32;

/// A sparse matrix. Within a row, columns ascend.
#[derive(Clone, Debug, PartialEq)]
pub struct SparseRows {
    width: usize,
    starts: Vec<usize>,
    columns: Vec<u32>,
    values: Vec<f32>,
}

impl SparseRows {
    pub fn new(width: usize) -> SparseRows {
        SparseRows { width, starts: vec![0], columns: Vec::new(), values: Vec::new() }
    }

    /// Builds rows in parallel: `fill` adds a row's entries in any order, and repeated columns are summed.
    pub fn build(height: usize, width: usize, fill: impl Fn(usize, &mut Accumulator) + Sync) -> SparseRows {
        let build_part = |entries: &mut Accumulator, rows: Range<usize>| {
            let mut part = SparseRows::new(width);
            for row in rows {
                fill(row, entries);
                part.push(entries.drain());
            }
            part
        };
        let parts = load_balanced(blocks(height, BUILD_ROWS))
            .map_init(|| Accumulator::new(width), build_part)
            .collect();
        SparseRows::stack(width, parts)
    }

    /// The rows of all parts, one part below the other.
    pub fn stack(width: usize, parts: Vec<SparseRows>) -> SparseRows {
        let mut all = SparseRows::new(width);
        let entries = parts.iter().map(SparseRows::entries).sum();
        all.columns.reserve_exact(entries);
        all.values.reserve_exact(entries);
        for part in parts {
            let offset = all.columns.len();
            all.starts.extend(part.starts[1..].iter().map(|start| start + offset));
            all.columns.extend(part.columns);
            all.values.extend(part.values);
        }
        all
    }

    /// A matrix from `(row, column, value)` in any order. Of repeated cells the largest value stays.
    pub fn from_cells(height: usize, width: usize, mut cells: Vec<(u32, u32, f32)>) -> SparseRows {
        cells.par_sort_unstable_by(|a, b| (a.0, a.1).cmp(&(b.0, b.1)).then(b.2.total_cmp(&a.2)));
        cells.dedup_by_key(|cell| (cell.0, cell.1));
        let mut matrix = SparseRows::new(width);
        let mut cells = cells.into_iter().peekable();
        for row in 0..height as u32 {
            matrix.push(
                std::iter::from_fn(|| cells.next_if(|cell| cell.0 == row)).map(|cell| (cell.1, cell.2)),
            );
        }
        matrix
    }

    /// Appends a row whose columns ascend.
    pub fn push(&mut self, entries: impl IntoIterator<Item = (u32, f32)>) {
        entries.into_iter().for_each(|(column, value)| {
            self.columns.push(column);
            self.values.push(value);
        });
        self.starts.push(self.columns.len());
    }

    #[inline]
    pub fn height(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of entries in all rows.
    #[inline]
    pub fn entries(&self) -> usize {
        self.columns.len()
    }

    #[inline]
    pub fn row(&self, row: usize) -> Row<'_> {
        let range = self.starts[row]..self.starts[row + 1];
        Row { columns: &self.columns[range.clone()], values: &self.values[range] }
    }

    #[inline]
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> {
        (0..self.height()).map(|row| self.row(row))
    }

    pub fn select(&self, rows: &[usize]) -> SparseRows {
        let mut selected = SparseRows::new(self.width);
        for row in rows.iter().map(|&row| self.row(row)) {
            selected.columns.extend_from_slice(row.columns);
            selected.values.extend_from_slice(row.values);
            selected.starts.push(selected.columns.len());
        }
        selected
    }

    /// Each row followed by the same row of `right`.
    pub fn beside(&self, right: &SparseRows) -> SparseRows {
        let mut joined = SparseRows::new(self.width + right.width);
        for (left, right) in self.rows().zip(right.rows()) {
            let shifted = right.columns.iter().map(|column| column + self.width as u32);
            joined.columns.extend(left.columns.iter().copied().chain(shifted));
            joined.values.extend(left.values.iter().chain(right.values));
            joined.starts.push(joined.columns.len());
        }
        joined
    }

    /// A narrower copy, without the columns that fewer than two rows use.
    pub fn shared_columns(&self) -> SparseRows {
        let mut kept = 0..;
        let numbers: Vec<Option<u32>> =
            self.column_counts().iter().map(|&count| (count > 1).then(|| kept.next())?).collect();
        self.filter_map(kept.start as usize, |column, value| Some((numbers[column as usize]?, value)))
    }

    /// A copy with only the `count` largest entries of each row.
    pub fn top_k_per_row(&self, count: usize) -> SparseRows {
        SparseRows::build(self.height(), self.width, |row, kept| {
            let entries =
                self.row(row).iter().map(|(column, score)| Scored { index: column as usize, score });
            let mut entries: Vec<Scored> = entries.collect();
            if entries.len() > count {
                entries.select_nth_unstable_by(count, Scored::best_first);
            }
            entries.iter().take(count).for_each(|entry| kept.add(entry.index as u32, entry.score));
        })
    }

    /// A copy with each entry replaced by `value(column, entry)`; those that become 0 are dropped.
    pub fn map(&self, value: impl Fn(usize, f32) -> f32 + Sync) -> SparseRows {
        let mapped = |column: u32, entry| Some((column, value(column as usize, entry)));
        self.filter_map(self.width, |column, entry| mapped(column, entry).filter(|entry| entry.1 != 0.0))
    }

    /// A copy of this `width` with what `entry` makes of each column and value. The columns must still ascend.
    pub fn filter_map(
        &self,
        width: usize,
        entry: impl Fn(u32, f32) -> Option<(u32, f32)> + Sync,
    ) -> SparseRows {
        let part = |rows: Range<usize>| {
            let mut part = SparseRows::new(width);
            let most = self.starts[rows.end] - self.starts[rows.start];
            part.columns.reserve_exact(most);
            part.values.reserve_exact(most);
            rows.for_each(|row| part.push(self.row(row).iter().filter_map(|(at, value)| entry(at, value))));
            part
        };
        SparseRows::stack(width, blocks(self.height(), BUILD_ROWS).map(part).collect())
    }

    /// Changes the values of every row in place, in parallel. `update` gets the row's number and columns too.
    pub fn update_rows(&mut self, update: impl Fn(usize, &[u32], &mut [f32]) + Sync) {
        let mut rest = &mut self.values[..];
        let rows: Vec<_> =
            self.starts.windows(2).map_while(|ends| rest.split_off_mut(..ends[1] - ends[0])).collect();
        rows.into_par_iter().enumerate().with_min_len(BUILD_ROWS).for_each(|(row, values)| {
            update(row, &self.columns[self.starts[row]..][..values.len()], values);
        });
    }

    /// Every row scaled to length 1; an empty row stays empty.
    pub fn normalized(mut self) -> SparseRows {
        self.update_rows(|_, _, values| normalize(values));
        self
    }

    /// How many rows have an entry in each column.
    pub fn column_counts(&self) -> Vec<u32> {
        let mut counts = vec![0; self.width];
        self.columns.iter().for_each(|&column| counts[column as usize] += 1);
        counts
    }

    /// For each column, a bit for each of up to 64 rows that has an entry there.
    pub fn masks(&self, rows: Range<usize>) -> Vec<u64> {
        let mut masks = vec![0; self.width];
        for (bit, row) in rows.enumerate() {
            self.row(row).columns.iter().for_each(|&column| masks[column as usize] |= 1 << bit);
        }
        masks
    }

    /// The sum of some rows, as a dense vector.
    pub fn sum_of(&self, rows: impl IntoIterator<Item = usize>) -> Vec<f64> {
        let mut sums = vec![0.0; self.width];
        for row in rows {
            self.row(row).iter().for_each(|(column, value)| sums[column as usize] += f64::from(value));
        }
        sums
    }

    pub fn transposed(&self) -> SparseRows {
        let mut starts = vec![0];
        for count in self.column_counts() {
            starts.push(starts[starts.len() - 1] + count as usize);
        }
        let mut next = starts.clone();
        let (mut columns, mut values) = (vec![0; self.columns.len()], vec![0.0; self.values.len()]);
        for (row, entries) in self.rows().enumerate() {
            for (column, value) in entries.iter() {
                let at = &mut next[column as usize];
                (columns[*at], values[*at]) = (row as u32, value);
                *at += 1;
            }
        }
        SparseRows { width: self.height(), starts, columns, values }
    }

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

// These two are inlined so that they are compiled once for each instruction set that `dispatch!` chooses from.

#[inline(always)]
fn combine_strip(weights: Row, rows: &Matrix, first: usize, sums: &mut [f32]) {
    let Some(sums) = sums.first_chunk_mut() else { return add_combination(weights, rows, first, sums) };
    let mut strip = [0.0; STRIP];
    add_combination(weights, rows, first, &mut strip);
    *sums = strip;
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
    fn building_sums_and_sorts_columns() {
        let rows = SparseRows::build(600, 4, |row, entries| {
            [3, 1, 3].into_iter().for_each(|column| entries.add(column, row as f32));
        });
        assert_eq!(rows.row(599).iter().collect::<Vec<_>>(), [(1, 599.0), (3, 1198.0)]);
    }

    #[test]
    fn the_heaviest_entries_stay_and_ties_go_to_the_lower_column() {
        let rows = SparseRows::from_cells(2, 4, vec![(0, 0, 1.0), (0, 1, 1.0), (0, 3, 2.0), (1, 2, 0.5)]);
        assert_eq!(
            rows.top_k_per_row(2),
            SparseRows::from_cells(2, 4, vec![(0, 0, 1.0), (0, 3, 2.0), (1, 2, 0.5)])
        );
    }

    #[test]
    fn a_dense_factor_is_multiplied_across_strips() {
        let rows = SparseRows::from_cells(2, 3, vec![(0, 0, 1.0), (0, 2, 2.0)]);
        let dense = Matrix::from_fn(3, 2 * STRIP + 5, |row, column| (row + column) as f32);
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
