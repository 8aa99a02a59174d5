//! Comparability of two whole corpora, or of any two parts of them.

use bicorp_base::Both;
use bicorp_index::CorpusPair;

use super::scores::Scores;
use super::sums::WeightSums;
use super::text_pair::TextPair;

impl Scores {
    /// The scores of the two whole corpora.
    pub fn of(pair: &CorpusPair) -> Scores {
        Scores::of_counts(pair, &corpus_counts(pair))
    }

    /// The scores of two texts, given how often each dictionary unit occurs in them.
    #[doc(hidden)]
    pub fn of_counts(pair: &CorpusPair, counts: &Both<Vec<f64>>) -> Scores {
        WeightSums::scores(TextPair::new(pair, counts).weight_sums())
    }
}

/// How often each dictionary unit occurs in each corpus.
pub(super) fn corpus_counts(pair: &CorpusPair) -> Both<Vec<f64>> {
    Both::in_parallel(|side| pair.translations[side].counts.sum_of(0..pair.sides[side].len()))
}

/// The scores of some documents of each corpus.
pub(crate) fn subset_scores(pair: &CorpusPair, documents: Both<&[usize]>) -> Scores {
    let counts = Both::from_fn(|side| pair.translations[side].counts.sum_of(documents[side].iter().copied()));
    Scores::of_counts(pair, &counts)
}
