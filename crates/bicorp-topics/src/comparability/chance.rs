//! What size alone is worth: the scores to expect of a shuffled dictionary, and of random samples.
//!
//! Both are worked out from probabilities, in one pass over the vocabulary, with nothing drawn.

use bicorp_base::{Both, Side};
use bicorp_index::CorpusPair;
use bicorp_math::ratio;

use super::corpora::Scores;
use super::tally::{Tally, Texts};

/// The scores to expect if the dictionary's pairs were dealt out again at random, each word keeping its
/// number of translations.
pub fn chance_scores(pair: &CorpusPair, counts: &Both<Vec<f64>>) -> Scores {
    let texts = Texts::new(pair, counts);
    Tally::scores(Both::from_fn(|side| {
        let other = side.other();
        let hitting: f64 = texts.units(other).map(|(unit, _)| f64::from(texts.fanout(other, unit))).sum();
        let miss = 1.0 - ratio(hitting, pair.translations[other].pairs as f64);
        let mut tally = Tally::default();
        for (unit, count) in texts.units(side) {
            let fanout = texts.fanout(side, unit);
            tally.add(1.0, count, fanout, 1.0 - miss.powf(fanout.into()));
        }
        tally
    }))
}

/// Tells what random parts of two whole corpora would score.
pub(super) struct Sampler<'a> {
    whole: Texts<'a>,
    /// How many documents hold each unit.
    holders: Both<Vec<u32>>,
}

impl<'a> Sampler<'a> {
    pub fn new(whole: Texts<'a>) -> Sampler<'a> {
        Sampler {
            whole,
            holders: Both::in_parallel(|side| whole.pair.translations[side].counts.column_counts()),
        }
    }

    /// The scores to expect of documents drawn at random until each side has this many words.
    pub fn expected_scores(&self, words: Both<usize>) -> Scores {
        let whole = self.whole;
        let shares = Both::from_fn(|side| words[side] as f64 / whole.pair.sides[side].tokens.total() as f64);
        let absence: Both<Vec<f64>> = Both::from_fn(|side| {
            self.holders[side].iter().map(|&holders| (1.0 - shares[side]).powi(holders as i32)).collect()
        });
        let tally = |side: Side| {
            let mut tally = Tally::default();
            for (unit, count) in whole.units(side) {
                let unmatched: f64 =
                    whole.translations(side, unit).map(|other| absence[side.other()][other]).product();
                let presence = 1.0 - absence[side][unit];
                tally.add(presence, count * shares[side], whole.fanout(side, unit), 1.0 - unmatched);
            }
            tally
        };
        Tally::scores(Both::from_fn(tally))
    }
}
