//! The expected scores of random samples of documents, in closed form.
//!
//! If each document is drawn with probability p, a unit is absent with probability (1 − p)^df. It is
//! untranslated if all its translations are absent, which are taken as independent.

use bicorp_base::{Both, Side};
use bicorp_index::CorpusPair;

use super::corpora::corpus_counts;
use super::scores::Scores;
use super::sums::WeightSums;
use super::text_pair::TextPair;

/// Estimates the scores of random samples of two corpora.
pub(super) struct SampleEstimator<'a> {
    whole: TextPair<'a>,
    /// Each unit's document frequency.
    document_frequencies: Both<Vec<u32>>,
}

impl<'a> SampleEstimator<'a> {
    pub fn new(whole: TextPair<'a>) -> SampleEstimator<'a> {
        SampleEstimator {
            whole,
            document_frequencies: Both::in_parallel(|side| {
                whole.pair.translations[side].counts.column_counts()
            }),
        }
    }

    /// The expected scores of a random sample of documents with this many tokens on each side.
    pub fn expected_scores(&self, words: Both<usize>) -> Scores {
        let whole = self.whole;
        let rates = Both::from_fn(|side| words[side] as f64 / whole.pair.sides[side].tokens.total() as f64);
        let absence: Both<Vec<f64>> = Both::from_fn(|side| {
            let frequencies = self.document_frequencies[side].iter();
            frequencies.map(|&df| absence_probability(rates[side], df)).collect()
        });
        let expected_sums = |side: Side| {
            let mut sums = WeightSums::default();
            for (unit, count) in whole.units(side) {
                let unmatched: f64 =
                    whole.translations(side, unit).map(|other| absence[side.other()][other]).product();
                let presence = 1.0 - absence[side][unit];
                sums.add(presence, count * rates[side], whole.fanout(side, unit), 1.0 - unmatched);
            }
            sums
        };
        WeightSums::scores(Both::from_fn(expected_sums))
    }
}

/// The expected scores of random documents, for each sample size in tokens a side.
pub(crate) fn expected_sample_scores(pair: &CorpusPair, words: &[Both<usize>]) -> Vec<Scores> {
    let counts = corpus_counts(pair);
    let estimator = SampleEstimator::new(TextPair::new(pair, &counts));
    words.iter().map(|&words| estimator.expected_scores(words)).collect()
}

/// (1 − p)^df: the probability that a sample at rate p has none of the documents with a unit.
fn absence_probability(rate: f64, document_frequency: u32) -> f64 {
    (1.0 - rate).powi(document_frequency as i32)
}
