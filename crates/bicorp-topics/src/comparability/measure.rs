//! The comparability measures of Li and Gaussier (2010) and of Marteau and Ke (2013).
//!
//! Let A₁ be the summed weight of the source's words, and A₁|₂ that of those with a translation in the
//! target; A₂ and A₂|₁ likewise. A word weighs 1, or tf / τ where τ is its number of translations.
//!
//! - LG (weight 1) and VA2 (tf / τ) = (A₁|₂ + A₂|₁) / (A₁ + A₂)
//! - VA1 (tf / τ) = (A₁|₂ / A₁ + A₂|₁ / A₂) / 2
//! - M_ef (weight 1) = A₁|₂ / A₁, and M_fe = A₂|₁ / A₂

use bicorp_base::Both;
use bicorp_math::ratio;
use serde::{Deserialize, Serialize};

/// A comparability measure. All lie between 0 and 1 and count only words that the dictionary has.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = bicorp_base::Error, parse_err_fn = bicorp_base::Error::unknown_name)]
#[non_exhaustive]
pub enum Measure {
    /// Li and Gaussier's share of distinct words, of both sides, that the other side translates.
    Lg,
    /// Words weighted by frequency over number of translations; the mean of the two sides' shares.
    Va1,
    /// The same weights, pooled over both sides.
    #[default]
    Va2,
    /// M_ef: the share of the source's distinct words that the target translates.
    Mef,
    /// M_fe: the share of the target's distinct words that the source translates.
    Mfe,
}

impl Measure {
    /// The measures that Marteau and Ke compare, which summaries and experiments give in full.
    #[doc(hidden)]
    pub const COMPARED: [Measure; 3] = [Measure::Lg, Measure::Va1, Measure::Va2];

    /// Whether a word weighs tf / τ, and not 1.
    #[inline]
    pub(super) fn is_frequency_weighted(self) -> bool {
        matches!(self, Measure::Va1 | Measure::Va2)
    }

    /// The measure that gives the same scores when the sides are exchanged.
    pub(super) fn swapped(self) -> Measure {
        match self {
            Measure::Mef => Measure::Mfe,
            Measure::Mfe => Measure::Mef,
            symmetric => symmetric,
        }
    }

    /// The weight of a word that occurs `count` times and has `fanout` translations.
    #[inline]
    pub(crate) fn weight(self, count: f64, fanout: u32) -> f64 {
        if self.is_frequency_weighted() { count / f64::from(fanout) } else { 1.0 }
    }

    /// The score, from each side's weight of translated words (A₁|₂, A₂|₁) and of all words (A₁, A₂).
    #[inline]
    pub(crate) fn combine(self, matched: Both<f64>, total: Both<f64>) -> f64 {
        let score = match self {
            Measure::Lg | Measure::Va2 => ratio(matched.source + matched.target, total.source + total.target),
            Measure::Va1 => (ratio(matched.source, total.source) + ratio(matched.target, total.target)) / 2.0,
            Measure::Mef => ratio(matched.source, total.source),
            Measure::Mfe => ratio(matched.target, total.target),
        };
        // Rounding can take a ratio past 1.
        score.min(1.0)
    }
}
