//! The value of every measure for one pair of texts.

use serde::Serialize;

use super::measure::Measure;

/// Every measure, for two sets of documents each taken as one text.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Scores {
    /// See [`Measure::Lg`].
    pub lg: f64,
    /// See [`Measure::Va1`].
    pub va1: f64,
    /// See [`Measure::Va2`].
    pub va2: f64,
    /// See [`Measure::Mef`].
    pub m_ef: f64,
    /// See [`Measure::Mfe`].
    pub m_fe: f64,
}

impl Scores {
    #[inline]
    #[doc(hidden)]
    pub fn from_fn(score: impl Fn(Measure) -> f64) -> Scores {
        let (lg, va1, va2) = (score(Measure::Lg), score(Measure::Va1), score(Measure::Va2));
        Scores { lg, va1, va2, m_ef: score(Measure::Mef), m_fe: score(Measure::Mfe) }
    }

    /// One of the scores.
    pub fn get(&self, measure: Measure) -> f64 {
        match measure {
            Measure::Lg => self.lg,
            Measure::Va1 => self.va1,
            Measure::Va2 => self.va2,
            Measure::Mef => self.m_ef,
            Measure::Mfe => self.m_fe,
        }
    }
}
