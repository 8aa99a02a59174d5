//! How easily a text finds a wrong partner, told from its words.
//!
//! A large corpus mixes kinds of text. Wrong pairs score far higher in a formulaic kind, such as descriptions of
//! software, than in news. The decoys show which words belong to such kinds, with no labels. A word's *excess* is the
//! mean margin of the decoys that have it, less that of all, shrunk towards 0. A pair's *confusability* is the mean
//! excess of its words. It leaves the pair's own decoys out, so that it says nothing of this pair's margin.

use bicorp_base::Both;
use bicorp_math::{mean, ratio};

use super::word_totals::{WordTotals, Words};
use crate::parameters::CALIBRATION;

/// For each word, the total excess of its decoys, and their number.
pub(super) struct Confusability<'a>(WordTotals<'a>);

impl<'a> Confusability<'a> {
    /// Each decoy is a pair with its margin.
    pub fn new(decoys: &[(Both<usize>, f32)], words: Words<'a>) -> Confusability<'a> {
        let usual = mean(decoys.iter().map(|decoy| decoy.1.into())) as f32;
        let excesses: Vec<_> = decoys.iter().map(|&(pair, margin)| (pair, [margin - usual, 1.0])).collect();
        Confusability(WordTotals::new(&excesses, words))
    }

    pub fn of(&self, pair: Both<usize>) -> f32 {
        let (sum, words) = self.0.sum(pair, |[total, count]| total / (count + CALIBRATION.word_pseudocount));
        ratio(sum, words)
    }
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
