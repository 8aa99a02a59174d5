//! A sparse accumulator: sums by column, at a cost in proportion to the columns touched and not to the width.

use super::row::Row;

const BITS: usize = u64::BITS as usize;

pub struct Accumulator {
    sums: Vec<f32>,
    /// A bit for each column that has a sum. Setting one needs no branch, as listing the column would.
    touched: Vec<u64>,
    /// A bit for each word of `touched` that is not 0.
    touched_words: Vec<u64>,
}

impl Accumulator {
    pub fn new(width: usize) -> Accumulator {
        let bits = |count: usize| vec![0; count.div_ceil(BITS)];
        Accumulator {
            sums: vec![0.0; width],
            touched: bits(width),
            touched_words: bits(width.div_ceil(BITS)),
        }
    }

    #[inline]
    pub fn add(&mut self, column: u32, value: f32) {
        let (column, word) = (column as usize, column as usize / BITS);
        self.sums[column] += value;
        self.touched[word] |= 1 << (column % BITS);
        self.touched_words[word / BITS] |= 1 << (word % BITS);
    }

    #[inline]
    pub fn add_row(&mut self, row: Row, scale: f32) {
        row.iter().for_each(|(column, value)| self.add(column, value * scale));
    }

    /// The sums by ascending column. Read to the end, it empties `self`.
    #[inline]
    pub fn drain(&mut self) -> impl Iterator<Item = (u32, f32)> {
        let Accumulator { sums, touched, touched_words } = self;
        let words = touched_words.iter_mut().enumerate().flat_map(|(at, bits)| take_bits(at, bits));
        let columns = words.flat_map(|word| take_bits(word, &mut touched[word]));
        columns.map(|column| (column as u32, std::mem::take(&mut sums[column])))
    }
}

/// Clears word `at` of a bit set, and gives the numbers of the bits that it had.
#[inline]
fn take_bits(at: usize, word: &mut u64) -> impl Iterator<Item = usize> + use<> {
    let mut bits = std::mem::take(word);
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(at * BITS + lowest)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn draining_gives_ascending_sums_and_leaves_nothing() {
        let mut sums = Accumulator::new(10_000);
        [9_999, 64, 4_096, 63, 64].into_iter().for_each(|column| sums.add(column, 1.0));
        assert_eq!(sums.drain().collect::<Vec<_>>(), [(63, 1.0), (64, 2.0), (4_096, 1.0), (9_999, 1.0)]);
        sums.add(64, 5.0);
        assert_eq!(sums.drain().collect::<Vec<_>>(), [(64, 5.0)]);
    }
}
