//! Sums over the pairs that have each word. A pair is told only what the others say of its words.

use bicorp_base::{Both, Side};
use foldhash::HashMap;

/// The words of an item of a side.
pub(crate) type Words<'a> = &'a (dyn Fn(Side, usize) -> &'a [u32] + Sync);

pub(super) struct WordTotals<'a> {
    words: Words<'a>,
    sides: Both<SideTotals>,
}

struct SideTotals {
    of_items: HashMap<usize, [f32; 2]>,
    of_words: HashMap<u32, [f32; 2]>,
}

impl<'a> WordTotals<'a> {
    /// Each pair comes with the two numbers that are summed.
    pub fn new(pairs: &[(Both<usize>, [f32; 2])], words: Words<'a>) -> WordTotals<'a> {
        let of_side = |side: Side| {
            let (mut of_items, mut of_words) = (HashMap::default(), HashMap::default());
            for &(pair, [first, second]) in pairs {
                let add = |sums: &mut [f32; 2]| *sums = [sums[0] + first, sums[1] + second];
                add(of_items.entry(pair[side]).or_default());
                for word in distinct(words(side, pair[side])) {
                    add(of_words.entry(word).or_default());
                }
            }
            SideTotals { of_items, of_words }
        };
        WordTotals { words, sides: Both::in_parallel(of_side) }
    }

    /// The sum of a `term` over a pair's distinct words, and their number. `term` is given a word's totals, less those
    /// of the pair's own item.
    pub fn sum(&self, pair: Both<usize>, term: impl Fn([f32; 2]) -> f32) -> (f32, f32) {
        let (mut sum, mut count) = (0.0, 0.0);
        for side in Side::BOTH {
            let own = self.sides[side].of_items.get(&pair[side]).copied().unwrap_or_default();
            for word in distinct((self.words)(side, pair[side])) {
                let all = self.sides[side].of_words.get(&word).copied().unwrap_or_default();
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
