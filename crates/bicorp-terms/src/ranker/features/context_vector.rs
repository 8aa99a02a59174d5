//! A context vector, and the sums that it is made from.

use std::cmp::Reverse;

use crate::ranker::parameters::{CONTEXT, Window};

/// A value for every possible column, so that no index needs a check.
pub(super) type Dense<T = f32> = [T; 1 << u16::BITS];

pub(super) fn zeros<T: Copy + Default>() -> Box<Dense<T>> {
    let values = vec![T::default(); 1 << u16::BITS].into_boxed_slice();
    values.try_into().ok().expect("it has that length")
}

/// A sparse vector whose largest entries come first.
pub(super) struct Vector {
    columns: Box<[u16]>,
    values: Box<[f32]>,
}

impl Vector {
    /// The largest entries, as v / √(‖v‖² + shrinkage): nearly of length 1, but shorter if they are few.
    pub fn new(mut entries: Vec<(u16, f32)>, window: &Window) -> Vector {
        keep_largest(&mut entries, window.entries);
        put_largest_first(&mut entries, CONTEXT.searched_entries);
        let length = (entries.iter().map(|entry| entry.1 * entry.1).sum::<f32>() + CONTEXT.shrinkage).sqrt();
        Vector {
            columns: entries.iter().map(|entry| entry.0).collect(),
            values: entries.iter().map(|entry| entry.1 / length).collect(),
        }
    }

    fn entries(&self) -> impl Iterator<Item = (usize, f32)> {
        self.columns.iter().zip(&self.values).map(|(&column, &value)| (column.into(), value))
    }

    /// The entries that a search reads.
    pub fn largest(&self) -> impl Iterator<Item = (usize, f32)> {
        self.entries().take(CONTEXT.searched_entries)
    }

    /// Lends it as a dense vector. `dense` is all zeros before and after.
    pub fn with_dense<T>(&self, dense: &mut Dense, read: impl FnOnce(&Dense) -> T) -> T {
        self.entries().for_each(|(column, value)| dense[column] = value);
        let result = read(dense);
        self.entries().for_each(|(column, _)| dense[column] = 0.0);
        result
    }

    /// The dot product, in four sums that need not wait for each other.
    pub fn dot(&self, dense: &Dense) -> f32 {
        let ((columns, last_columns), (values, last_values)) =
            (self.columns.as_chunks::<4>(), self.values.as_chunks::<4>());
        let mut sums = [0.0; 4];
        for (columns, values) in columns.iter().zip(values) {
            (0..4).for_each(|at| sums[at] += values[at] * dense[usize::from(columns[at])]);
        }
        let last =
            last_columns.iter().zip(last_values).map(|(&column, value)| value * dense[usize::from(column)]);
        sums.iter().sum::<f32>() + last.fold(0.0, |sum, term| sum + term)
    }
}

pub(super) fn keep_largest(entries: &mut Vec<(u16, f32)>, count: usize) {
    put_largest_first(entries, count);
    entries.truncate(count);
}

fn put_largest_first(entries: &mut [(u16, f32)], count: usize) {
    if entries.len() > count {
        // Positive numbers are in the order of their bits.
        entries.select_nth_unstable_by_key(count, |entry| {
            Reverse(u64::from(entry.1.to_bits()) << 32 | u64::from(entry.0))
        });
    }
}

/// Sums of positive numbers by column, in the order in which the columns were first met.
pub(super) struct Counts {
    pub sums: Box<Dense>,
    met: Box<Dense<u16>>,
    count: u16,
}

impl Counts {
    pub fn new() -> Counts {
        Counts { sums: zeros(), met: zeros(), count: 0 }
    }

    #[inline]
    pub fn add(&mut self, entries: impl Iterator<Item = (u16, f32)>) {
        let (sums, met, mut count) = (&mut *self.sums, &mut *self.met, self.count);
        entries.for_each(|(column, value)| {
            let sum = &mut sums[usize::from(column)];
            met[usize::from(count)] = column;
            count += u16::from(sum.to_bits() == 0);
            *sum += value;
        });
        self.count = count;
    }

    /// Empties it, and gives the sums that are wanted. No branch depends on which, as it could not be predicted.
    pub fn take(&mut self, is_wanted: impl Fn(u16, f32) -> bool) -> Vec<(u16, f32)> {
        let met = &self.met[..std::mem::take(&mut self.count).into()];
        let (mut entries, mut count) = (vec![(0, 0.0); met.len()], 0);
        for &column in met {
            let sum = std::mem::take(&mut self.sums[usize::from(column)]);
            entries[count] = (column, sum);
            count += usize::from(is_wanted(column, sum));
        }
        entries.truncate(count);
        entries
    }
}
