//! Sparse rows in flat arrays (compressed sparse row form).
//!
//! `row` is a view of one row, `accumulator` sums entries into a new one, and `multiply` has the products.

mod accumulator;
mod multiply;
mod row;

use std::ops::Range;

use rayon::prelude::*;

pub use self::accumulator::Accumulator;
pub use self::row::Row;
use crate::{blocks, kept, load_balanced, normalize};

/// Rows built by one thread at a time.
const BUILD_ROWS: usize = 32;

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
        SparseRows::with_capacity(width, 0)
    }

    /// No rows, but room for so many `entries`.
    pub fn with_capacity(width: usize, entries: usize) -> SparseRows {
        SparseRows {
            width,
            starts: vec![0],
            columns: Vec::with_capacity(entries),
            values: Vec::with_capacity(entries),
        }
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
        let mut all = SparseRows::with_capacity(width, parts.iter().map(SparseRows::entries).sum());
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
        let mut selected =
            SparseRows::with_capacity(self.width, rows.iter().map(|&row| self.row(row).columns.len()).sum());
        for row in rows.iter().map(|&row| self.row(row)) {
            selected.columns.extend_from_slice(row.columns);
            selected.values.extend_from_slice(row.values);
            selected.starts.push(selected.columns.len());
        }
        selected
    }

    /// Each row followed by the same row of `right`.
    pub fn beside(&self, right: &SparseRows) -> SparseRows {
        let mut joined =
            SparseRows::with_capacity(self.width + right.width, self.entries() + right.entries());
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
        let part = |rows: Range<usize>| {
            let (mut part, mut ranks) = (SparseRows::new(self.width), Vec::new());
            for row in rows.map(|row| self.row(row)) {
                ranks.clear();
                ranks.extend(row.iter().map(rank));
                let first_out =
                    if ranks.len() > count { *ranks.select_nth_unstable(count).1 } else { u64::MAX };
                part.push(kept(row.iter().map(|entry| (entry, rank(entry) < first_out))));
            }
            part
        };
        SparseRows::stack(self.width, blocks(self.height(), BUILD_ROWS).map(part).collect())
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
            let most = self.starts[rows.end] - self.starts[rows.start];
            let (mut starts, mut columns, mut values) = (vec![0], vec![0; most], vec![0.0; most]);
            let mut count = 0;
            for row in rows {
                // Every entry is written and only the kept ones are counted, which needs no branch.
                for found in self.row(row).iter().map(|(column, value)| entry(column, value)) {
                    (columns[count], values[count]) = found.unwrap_or_default();
                    count += usize::from(found.is_some());
                }
                starts.push(count);
            }
            columns.truncate(count);
            values.truncate(count);
            SparseRows { width, starts, columns, values }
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
}

/// A number that sorts entries by descending value, and then by ascending column.
#[inline]
fn rank((column, value): (u32, f32)) -> u64 {
    let descending =
        if value.is_sign_negative() { value.to_bits() } else { value.to_bits() ^ (u32::MAX >> 1) };
    u64::from(descending) << 32 | u64::from(column)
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
}
