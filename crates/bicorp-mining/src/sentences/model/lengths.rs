//! The length model: how the lengths of translations compare in characters, after Gale and Church (1993) but
//! with heavy tails.

use bicorp_base::{Both, Side};
use bicorp_math::{mean, median};
use serde::{Deserialize, Serialize};

use crate::sentences::parameters::{LENGTHS, MODEL};
use crate::sentences::store::{Passage, SentenceStore, mean_words};

/// The distribution of ln(target length / source length). The names of its fields are keys of `mining.model`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct LengthModel {
    centre: f32,
    /// The mean absolute deviation in a sentence of typical length.
    spread: f32,
}

impl LengthModel {
    pub fn new(stores: &Both<SentenceStore>, pairs: &[Both<Passage>]) -> LengthModel {
        let word_lengths = stores.as_ref().map(SentenceStore::characters_per_word);
        let data_weight = pairs.len() as f32 / (pairs.len() as f32 + LENGTHS.prior_pairs);
        let smooth = |observed: f32, prior: f32| data_weight * observed + (1.0 - data_weight) * prior;
        let centre = smooth(
            median(pairs.iter().map(|&pair| log_ratio(pair))),
            (word_lengths.target / word_lengths.source).ln(),
        );
        let unit = LengthModel { centre, spread: 1.0 };
        let deviations = pairs.iter().map(|&pair| unit.deviation(log_ratio(pair), mean_words(pair)).into());
        LengthModel { centre, spread: smooth(mean(deviations) as f32, LENGTHS.prior_deviation) }
    }

    /// The same from the target to the source.
    pub fn reversed(self) -> LengthModel {
        LengthModel { centre: -self.centre, ..self }
    }

    pub fn is_valid(self) -> bool {
        self.centre.is_finite() && self.spread.is_normal() && self.spread > 0.0
    }

    /// Short sentences vary more: the deviation goes as length^(−1/4).
    fn spread_at(self, words: f32) -> f32 {
        self.spread * (MODEL.typical_words / words).sqrt().sqrt()
    }

    fn deviation(self, log_ratio: f32, words: f32) -> f32 {
        (log_ratio - self.centre).abs() / self.spread_at(words)
    }

    /// Minus the log-likelihood of a pair's lengths, up to a constant: power × ln(1 + deviation / scale).
    pub fn cost(self, pair: Both<Passage>) -> f32 {
        self.cost_of(pair.map(|passage| passage.characters), mean_words(pair))
    }

    /// The same for two texts of so many characters, and so many `words` on average.
    pub fn cost_of(self, characters: Both<f32>, words: f32) -> f32 {
        let deviation = self.deviation((characters.target / characters.source).ln(), words);
        LENGTHS.tail_power * (1.0 + deviation / LENGTHS.tail_scale).ln()
    }

    /// The expected log length of a passage's translation into `side`, and the radius to search around it.
    pub fn window(self, passage: Passage, side: Side) -> (f32, f32) {
        let centre = passage.characters.ln() + if side == Side::Target { self.centre } else { -self.centre };
        (
            centre,
            (LENGTHS.search_deviations * self.spread_at(passage.words.len() as f32))
                .max(LENGTHS.min_search_radius),
        )
    }
}

fn log_ratio(pair: Both<Passage>) -> f32 {
    (pair.target.characters / pair.source.characters).ln()
}
