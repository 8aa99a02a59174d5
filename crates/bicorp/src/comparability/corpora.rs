//! Comparability of two whole corpora, or of any two parts of them.

use serde::Serialize;

use super::Measure;
use crate::dictionary::CorpusPair;
use crate::{Both, Side};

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
        let counts = pair.translations.as_ref().map(|side| side.counts.sum_of(0..side.counts.height()));
        Scores::of_counts(pair, &counts)
    }

    /// The scores of two texts, given how often each dictionary unit occurs in them.
    pub(crate) fn of_counts(pair: &CorpusPair, counts: &Both<Vec<f64>>) -> Scores {
        let words = Both::from_fn(|side| {
            let translations = &pair.translations[side];
            let is_matched = |unit: usize| {
                translations
                    .links
                    .row(unit)
                    .columns
                    .iter()
                    .any(|&other| counts[side.other()][other as usize] > 0.0)
            };
            let present = counts[side].iter().enumerate().filter(|(_, count)| **count > 0.0);
            present
                .map(|(unit, &count)| (count, translations.fanout[unit], is_matched(unit)))
                .collect::<Vec<_>>()
        });
        let score = |measure: Measure| {
            let (mut matched, mut total) = (Both::default(), Both::default());
            for side in Side::BOTH {
                for &(count, fanout, is_matched) in &words[side] {
                    let weight = measure.weight(count, fanout);
                    total[side] += weight;
                    matched[side] += if is_matched { weight } else { 0.0 };
                }
            }
            measure.combine(matched, total)
        };
        let [lg, va1, va2, m_ef, m_fe] =
            [Measure::Lg, Measure::Va1, Measure::Va2, Measure::Mef, Measure::Mfe].map(score);
        Scores { lg, va1, va2, m_ef, m_fe }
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

/// The scores of some documents of each corpus.
pub(crate) fn subset_scores(pair: &CorpusPair, documents: Both<&[usize]>) -> Scores {
    let counts = Both::from_fn(|side| pair.translations[side].counts.sum_of(documents[side].iter().copied()));
    Scores::of_counts(pair, &counts)
}
