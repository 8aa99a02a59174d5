//! How the lengths of a text and its translation compare. As in Gale and Church's model, length is in characters
//! and long pairs vary less. The log ratio follows Student's t, since free translations make heavy tails.

use bicorp_base::Both;
use bicorp_math::median;
use serde::{Deserialize, Serialize};

use super::pair::Pair;
use super::parameters::LENGTHS;
use super::statistics::robust_deviation;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct LengthModel {
    /// The usual ln(target length / source length).
    centre: f32,
    spread: f32,
}

impl LengthModel {
    pub fn fit(pairs: &[&Pair]) -> LengthModel {
        let ratio = |pair: &Pair| log_ratio(pair.sides.as_ref().map(|passage| passage.text));
        let centre = median(pairs.iter().map(|pair| ratio(pair)));
        let found = robust_deviation(pairs.iter().map(|pair| (ratio(pair) - centre) / noise(pair)));
        let trust = pairs.len() as f32 / (pairs.len() as f32 + LENGTHS.prior_pairs);
        LengthModel {
            centre,
            spread: (trust * found + (1.0 - trust) * LENGTHS.spread)
                .clamp(LENGTHS.min_spread, LENGTHS.max_spread),
        }
    }

    /// How much longer the target is than is usual, as a log ratio.
    pub fn excess(&self, texts: Both<&str>) -> f32 {
        log_ratio(texts) - self.centre
    }

    /// The log density of an excess among translations of this pair's size, by t with 4 degrees of freedom.
    pub fn log_density(&self, excess: f32, pair: &Pair) -> f32 {
        let scale = self.spread * noise(pair);
        (0.375 / scale).ln() - 2.5 * ((excess / scale).powi(2) / 4.0).ln_1p()
    }
}

fn log_ratio(texts: Both<&str>) -> f32 {
    let lengths = texts.map(|text| 1 + text.chars().filter(|c| !c.is_whitespace()).count());
    (lengths.target as f32 / lengths.source as f32).ln()
}

/// The factor on the spread for a pair of this size.
fn noise(pair: &Pair) -> f32 {
    (1.0 / pair.size() + 1.0 / LENGTHS.long_words).sqrt()
}
