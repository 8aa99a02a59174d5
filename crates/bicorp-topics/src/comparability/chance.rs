//! The chance level: the expected scores under a randomly permuted dictionary.
//!
//! It has a closed form. If a share h of the dictionary's pairs end in a word of the other text, a word with
//! τ translations is matched with probability 1 − (1 − h)^τ.

use bicorp_base::Both;
use bicorp_index::CorpusPair;
use bicorp_math::ratio;

use super::scores::Scores;
use super::sums::WeightSums;
use super::text_pair::TextPair;

/// The expected scores if the dictionary's pairs were permuted at random, each word keeping its number of
/// translations.
pub fn chance_scores(pair: &CorpusPair, counts: &Both<Vec<f64>>) -> Scores {
    let texts = TextPair::new(pair, counts);
    WeightSums::scores(Both::from_fn(|side| {
        let other = side.other();
        let pairs_present: f64 =
            texts.units(other).map(|(unit, _)| f64::from(texts.fanout(other, unit))).sum();
        let miss_probability = 1.0 - ratio(pairs_present, pair.translations[other].pairs as f64);
        let mut sums = WeightSums::default();
        for (unit, count) in texts.units(side) {
            let fanout = texts.fanout(side, unit);
            sums.add(1.0, count, fanout, 1.0 - miss_probability.powf(fanout.into()));
        }
        sums
    }))
}
