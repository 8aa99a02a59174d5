//! Comparability of two whole corpora, or of any two parts of them.

use bicorp_base::Both;
use bicorp_index::CorpusPair;
use serde::Serialize;

use super::measure::Measure;
use super::tally::{Tally, Texts};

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
    /// The scores of the two whole corpora.
    pub fn of(pair: &CorpusPair) -> Scores {
        Scores::of_counts(pair, &whole_counts(pair))
    }

    /// The scores of two texts, given how often each dictionary unit occurs in them.
    #[doc(hidden)]
    pub fn of_counts(pair: &CorpusPair, counts: &Both<Vec<f64>>) -> Scores {
        Tally::scores(Texts::new(pair, counts).tallies())
    }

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

/// How often each dictionary unit occurs in each corpus.
pub(super) fn whole_counts(pair: &CorpusPair) -> Both<Vec<f64>> {
    Both::in_parallel(|side| pair.translations[side].counts.sum_of(0..pair.sides[side].len()))
}

/// The scores of some documents of each corpus.
pub(crate) fn subset_scores(pair: &CorpusPair, documents: Both<&[usize]>) -> Scores {
    let counts = Both::from_fn(|side| pair.translations[side].counts.sum_of(documents[side].iter().copied()));
    Scores::of_counts(pair, &counts)
}
