//! Sums over the pairs that have each word. A pair is told only what the others say of its words.

use bicorp_base::{Both, Side};
use foldhash::HashMap;

/// The words of an item of a side.
pub(crate) type Words<'a> = &'a (dyn Fn(Side, usize) -> &'a [u32] + Sync);

pub(super) struct WordTotals<'a> {
    words: Words<'a>,
    of_items: Both<HashMap<usize, [f32; 2]>>,
    of_words: Both<HashMap<u32, [f32; 2]>>,
}

impl<'a> WordTotals<'a> {
    /// Each pair comes with the two numbers that are summed.
    pub fn new(pairs: &[(Both<usize>, [f32; 2])], words: Words<'a>) -> WordTotals<'a> {
        let mut totals = WordTotals { words, of_items: Both::default(), of_words: Both::default() };
        for side in Side::BOTH {
            for &(pair, [first, second]) in pairs {
                let add = |sums: &mut [f32; 2]| *sums = [sums[0] + first, sums[1] + second];
                add(totals.of_items[side].entry(pair[side]).or_default());
                for word in distinct(words(side, pair[side])) {
                    add(totals.of_words[side].entry(word).or_default());
                }
            }
        }
        totals
    }

    /// The sum of a `term` over a pair's distinct words, and their number. `term` is given a word's totals, less those
    /// of the pair's own item.
    pub fn sum(&self, pair: Both<usize>, term: impl Fn([f32; 2]) -> f32) -> (f32, f32) {
        let (mut sum, mut count) = (0.0, 0.0);
        for side in Side::BOTH {
            let own = self.of_items[side].get(&pair[side]).copied().unwrap_or_default();
            for word in distinct((self.words)(side, pair[side])) {
                let all = self.of_words[side].get(&word).copied().unwrap_or_default();
                (sum, count) = (sum + term([all[0] - own[0], all[1] - own[1]]), count + 1.0);
            }
        }
        (sum, count)
    }
}

fn distinct(words: &[u32]) -> Vec<u32> {
    let mut words = words.to_vec();
    words.sort_unstable();
    words.dedup();
    words
}
