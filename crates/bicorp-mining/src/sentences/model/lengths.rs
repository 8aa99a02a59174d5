//! How the lengths of translations compare, in characters.

use bicorp_base::{Both, Side};
use bicorp_math::{mean, median};

use super::TYPICAL_WORDS;
use crate::sentences::features::mean_words;
use crate::sentences::store::{Passage, Pool};

/// The spread that is expected beforehand, and the pairs that this expectation is worth.
const PRIOR_SPREAD: f32 = 0.3;
const PRIOR_PAIRS: f32 = 10.0;
/// Deviations follow a power law, since some translations add or drop a clause. Its exponent and scale.
const TAIL_POWER: f32 = 3.0;
const TAIL_SCALE: f32 = 2.5;
/// A search looks this many deviations to either side, and never less far than the least reach.
const REACH: f32 = 4.0;
const LEAST_REACH: f32 = 0.5;

/// The logarithm of target length over source length.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lengths {
    centre: f32,
    /// The mean deviation in a typical sentence.
    spread: f32,
}

impl Lengths {
    pub fn new(pools: &Both<Pool>, pairs: &[Both<Passage>]) -> Lengths {
        let word_lengths = pools.as_ref().map(|pool| {
            let all = pool.passage(0..pool.len());
            (all.characters + 1.0) / (all.words.len() + 1) as f32
        });
        let trust = pairs.len() as f32 / (pairs.len() as f32 + PRIOR_PAIRS);
        let blend = |seen: f32, prior: f32| trust * seen + (1.0 - trust) * prior;
        let centre = blend(
            median(pairs.iter().map(|&pair| log_ratio(pair))),
            (word_lengths.target / word_lengths.source).ln(),
        );
        let deviations = pairs.iter().map(|&pair| Lengths { centre, spread: 1.0 }.deviation(pair).into());
        Lengths { centre, spread: blend(mean(deviations) as f32, PRIOR_SPREAD) }
    }

    /// Short sentences vary more.
    fn spread_at(self, words: f32) -> f32 {
        self.spread * (TYPICAL_WORDS / words).sqrt().sqrt()
    }

    fn deviation(self, pair: Both<Passage>) -> f32 {
        (log_ratio(pair) - self.centre).abs() / self.spread_at(mean_words(pair))
    }

    /// The nats that a pair loses by its lengths.
    pub fn loss(self, pair: Both<Passage>) -> f32 {
        TAIL_POWER * (1.0 + self.deviation(pair) / TAIL_SCALE).ln()
    }

    /// The logarithm of the likeliest length of a passage's translation into `side`, and how far it may stray.
    pub fn fitting(self, passage: Passage, side: Side) -> (f32, f32) {
        let centre = passage.characters.ln() + if side == Side::Target { self.centre } else { -self.centre };
        (centre, (REACH * self.spread_at(passage.words.len() as f32)).max(LEAST_REACH))
    }
}

fn log_ratio(pair: Both<Passage>) -> f32 {
    (pair.target.characters / pair.source.characters).ln()
}
