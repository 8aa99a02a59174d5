//! Sparse rows in flat arrays (compressed sparse row form).

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::{Matrix, normalize};

/// Rows built by one thread at a time.
const BUILD_ROWS: usize = 512;

/// A sparse matrix. Within a row, columns ascend.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SparseRows {
    width: usize,
    starts: Vec<usize>,
    columns: Vec<u32>,
    values: Vec<f32>,
}

/// One row of a [`SparseRows`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Row<'a> {
    pub columns: &'a [u32],
    pub values: &'a [f32],
}

impl<'a> Row<'a> {
    #[inline]
    pub fn iter(self) -> impl ExactSizeIterator<Item = (u32, f32)> + 'a {
        self.columns.iter().copied().zip(self.values.iter().copied())
    }

    pub fn sum(self) -> f32 {
        self.values.iter().map(|&value| f64::from(value)).sum::<f64>() as f32
    }

    /// The value in a column; 0 if it has none.
    #[inline]
    pub fn get(self, column: u32) -> f32 {
        self.columns.binary_search(&column).map_or(0.0, |at| self.values[at])
    }

    pub fn is_empty(self) -> bool {
        self.columns.is_empty()
    }

    #[inline]
    pub fn dot(self, dense: &[f32]) -> f32 {
        self.iter().map(|(column, value)| value * dense[column as usize]).fold(0.0, |sum, term| sum + term)
    }
}

impl SparseRows {
    pub fn new(width: usize) -> SparseRows {
        SparseRows { width, starts: vec![0], columns: Vec::new(), values: Vec::new() }
    }

    /// Builds rows in parallel: `fill` adds a row's entries in any order, and repeated columns are summed.
    pub fn build(height: usize, width: usize, fill: impl Fn(usize, &mut Accumulator) + Sync) -> SparseRows {
        let firsts: Vec<usize> = (0..height).step_by(BUILD_ROWS).collect();
        let build_part = |entries: &mut Accumulator, first: usize| {
            let mut part = SparseRows::new(width);
            for row in first..height.min(first + BUILD_ROWS) {
                fill(row, entries);
                entries.sort();
                part.push(entries.drain());
            }
            part
        };
        let parts = firsts.into_par_iter().map_init(|| Accumulator::new(width), build_part).collect();
        SparseRows::stack(width, parts)
    }

    /// The rows of all parts, one part below the other.
    pub fn stack(width: usize, parts: Vec<SparseRows>) -> SparseRows {
        let mut all = SparseRows::new(width);
        let entries = parts.iter().map(|part| part.columns.len()).sum();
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
        for (column, value) in entries {
            self.columns.push(column);
            self.values.push(value);
        }
        self.starts.push(self.columns.len());
    }

    pub fn height(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn width(&self) -> usize {
        self.width
    }

    #[inline]
    pub fn row(&self, row: usize) -> Row<'_> {
        let range = self.starts[row]..self.starts[row + 1];
        Row { columns: &self.columns[range.clone()], values: &self.values[range] }
    }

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
            joined.push(
                left.iter().chain(right.iter().map(|(column, value)| (column + self.width as u32, value))),
            );
        }
        joined
    }

    /// A narrower copy, without the columns that fewer than two rows use.
    pub fn shared_columns(&self) -> SparseRows {
        let counts = self.column_counts();
        let mut kept = 0..;
        let numbers: Vec<Option<u32>> =
            counts.iter().map(|&count| (count > 1).then(|| kept.next())?).collect();
        let mut narrow = SparseRows::new(kept.start as usize);
        for row in self.rows() {
            narrow.push(row.iter().filter_map(|(column, value)| Some((numbers[column as usize]?, value))));
        }
        narrow
    }

    /// A copy with each entry replaced by `value(column, entry)`; those that become 0 are dropped.
    pub fn map(&self, value: impl Fn(usize, f32) -> f32) -> SparseRows {
        let mut mapped = SparseRows::new(self.width);
        mapped.columns.reserve_exact(self.columns.len());
        mapped.values.reserve_exact(self.values.len());
        for row in self.rows() {
            let entries = row.iter().map(|(column, entry)| (column, value(column as usize, entry)));
            mapped.push(entries.filter(|entry| entry.1 != 0.0));
        }
        mapped
    }

    /// Changes the values of every row in place. `update` gets the row's number and columns too.
    pub fn update_rows(&mut self, mut update: impl FnMut(usize, &[u32], &mut [f32])) {
        for (row, ends) in self.starts.windows(2).enumerate() {
            update(row, &self.columns[ends[0]..ends[1]], &mut self.values[ends[0]..ends[1]]);
        }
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
        Matrix::from_blocks(self.height(), other.width(), |rows, block| {
            for (row, sums) in rows.zip(block.chunks_exact_mut(other.width())) {
                dispatch!(Level::new(), _simd => add_combination(self.row(row), other, sums));
            }
        })
    }
}

// Inlined so that it is compiled once for each instruction set that `dispatch!` chooses from.
#[inline(always)]
fn add_combination(weights: Row, rows: &Matrix, sums: &mut [f32]) {
    for (row, weight) in weights.iter() {
        sums.iter_mut().zip(rows.row(row as usize)).for_each(|(sum, value)| *sum += weight * value);
    }
}

/// Sums values by column, at a cost that follows the columns touched and not the width.
pub(crate) struct Accumulator {
    sums: Vec<f32>,
    /// A bit for each column.
    is_touched: Vec<u64>,
    touched: Vec<u32>,
}

impl Accumulator {
    pub fn new(width: usize) -> Accumulator {
        Accumulator { sums: vec![0.0; width], is_touched: vec![0; width.div_ceil(64)], touched: Vec::new() }
    }

    #[inline]
    pub fn add(&mut self, column: u32, value: f32) {
        let (word, bit) = (&mut self.is_touched[column as usize / 64], 1 << (column % 64));
        if *word & bit == 0 {
            *word |= bit;
            self.touched.push(column);
        }
        self.sums[column as usize] += value;
    }

    #[inline]
    pub fn add_row(&mut self, row: Row, scale: f32) {
        row.iter().for_each(|(column, value)| self.add(column, value * scale));
    }

    fn sort(&mut self) {
        if self.touched.len() * 16 < self.is_touched.len() {
            return self.touched.sort_unstable();
        }
        // For a long row, reading the bits in order is quicker than comparing.
        self.touched.clear();
        for (first, mut word) in (0..).step_by(64).zip(self.is_touched.iter().copied()) {
            while word != 0 {
                self.touched.push(first + word.trailing_zeros());
                word &= word - 1;
            }
        }
    }

    /// The sums in the order that their columns were first touched. Read to the end, it empties `self`.
    pub fn drain(&mut self) -> impl Iterator<Item = (u32, f32)> {
        self.touched.drain(..).map(|column| {
            self.is_touched[column as usize / 64] = 0;
            (column, std::mem::take(&mut self.sums[column as usize]))
        })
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
    fn a_matrix_times_its_transpose() {
        let rows = SparseRows::from_cells(3, 2, vec![(2, 1, 3.0), (0, 0, 1.0), (0, 1, 2.0), (0, 1, 0.5)]);
        let expected = vec![(0, 0, 5.0), (0, 2, 6.0), (2, 0, 6.0), (2, 2, 9.0)];
        assert_eq!(rows.times(&rows.transposed()), SparseRows::from_cells(3, 3, expected));
    }
}
