//! How easily a text finds a wrong partner, told from its words.
//!
//! A large corpus mixes kinds of text. Wrong pairs score far higher in a formulaic kind, such as descriptions of
//! software, than in news. The decoys show which words belong to such kinds, with no labels. A word's *excess* is the
//! mean margin of the decoys that have it, less that of all, shrunk towards 0. A pair's *confusability* is the mean
//! excess of its words. It leaves the pair's own decoys out, so that it says nothing of this pair's margin.

use bicorp_base::{Both, Side};
use bicorp_math::{mean, ratio};
use foldhash::HashMap;

use crate::parameters::CALIBRATION;

/// The words of an item of a side.
pub(crate) type Words<'a> = &'a (dyn Fn(Side, usize) -> &'a [u32] + Sync);

pub(crate) struct Confusability<'a> {
    words: Words<'a>,
    /// The excess of each item's decoy.
    of_items: Both<HashMap<usize, f32>>,
    /// For each word, the total excess of its decoys, and their number.
    of_words: Both<HashMap<u32, (f32, f32)>>,
}

impl<'a> Confusability<'a> {
    /// Each decoy is a pair with its margin.
    pub fn new(decoys: &[(Both<usize>, f32)], words: Words<'a>) -> Confusability<'a> {
        let usual = mean(decoys.iter().map(|decoy| decoy.1.into())) as f32;
        let of_items =
            Both::from_fn(|side| decoys.iter().map(|&(pair, margin)| (pair[side], margin - usual)).collect());
        let of_words = Both::in_parallel(|side| {
            let mut of_words: HashMap<u32, (f32, f32)> = HashMap::default();
            for &(pair, margin) in decoys {
                for word in distinct(words(side, pair[side])) {
                    let (total, count) = of_words.entry(word).or_default();
                    (*total, *count) = (*total + margin - usual, *count + 1.0);
                }
            }
            of_words
        });
        Confusability { words, of_items, of_words }
    }

    pub fn of(&self, pair: Both<usize>) -> f32 {
        let (mut sum, mut words) = (0.0, 0.0);
        for side in Side::BOTH {
            let own = self.of_items[side].get(&pair[side]).map_or((0.0, 0.0), |&excess| (excess, 1.0));
            for word in distinct((self.words)(side, pair[side])) {
                let (total, count) = self.of_words[side].get(&word).copied().unwrap_or_default();
                sum += (total - own.0) / (count - own.1 + CALIBRATION.word_pseudocount);
                words += 1.0;
            }
        }
        ratio(sum, words)
    }
}

fn distinct(words: &[u32]) -> Vec<u32> {
    let mut words = words.to_vec();
    words.sort_unstable();
    words.dedup();
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_comes_from_other_decoys_with_the_same_words() {
        let texts = [[0], [0], [1], [1], [2], [0]];
        let words = |_, item: usize| &texts[item][..];
        let decoys = [(0, 6.0), (1, 6.0), (2, -6.0), (3, -6.0), (4, 0.0)]
            .map(|(at, margin)| (Both::new(at, at), margin));
        let confusability = Confusability::new(&decoys, &words);
        let shrunk = |total: f32, count: f32| total / (count + CALIBRATION.word_pseudocount);
        let found = [0, 2, 4, 5].map(|at| confusability.of(Both::new(at, at)));
        assert_eq!(found, [shrunk(6.0, 1.0), shrunk(-6.0, 1.0), 0.0, shrunk(12.0, 2.0)]);
    }
}
