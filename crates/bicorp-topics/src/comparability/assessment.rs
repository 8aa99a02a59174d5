//! The scores of two whole corpora, with their interval, baselines and diagnostics.

use bicorp_base::{Both, Result, Side};
use bicorp_index::{CorpusIndex, CorpusPair};
use serde::Serialize;

use super::chance::chance_scores;
use super::contrast::Contrast;
use super::corpora::corpus_counts;
use super::fields::{FieldScores, groups};
use super::interval::Interval;
use super::jackknife::leave_one_out_scores;
use super::measure::Measure;
use super::parameters::{BOOTSTRAP, REPORTING};
use super::samples::SampleEstimator;
use super::scores::Scores;
use super::sums::WeightSums;
use super::text_pair::TextPair;

/// How to compare two corpora.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CompareOptions {
    /// The measure in which the cost of words and documents is given.
    pub measure: Measure,
    /// Fields of the documents, `label` included, for each of whose values to give scores.
    pub by: Vec<String>,
    /// The seed of the bootstrap.
    pub seed: u64,
}

/// The confidence interval of the scores of two corpora, their baselines, and what lowers them.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Assessment {
    /// The 95% interval; none with fewer than 10 documents on a side.
    pub interval: Option<Interval>,
    /// The expected scores if the dictionary's translations were permuted at random; none if it was learnt
    /// from these corpora.
    pub chance: Option<Scores>,
    /// The scores at each standard size that both corpora reach.
    pub at_size: Vec<SizedScores>,
    /// The measure of each `cost`.
    pub measure: Measure,
    /// How each corpus differs from the other.
    pub contrast: Both<Contrast>,
    /// The scores by each field asked for.
    pub by: Vec<FieldScores>,
    /// The share of the occurrences of the dictionary's words and phrases that have a translation in the other
    /// corpus. Unlike the measures it weighs nothing. The same share of distinct words is LG.
    pub translated_tokens: f64,
}

/// The expected scores of a random sample of each corpus's documents.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct SizedScores {
    /// The tokens on each side.
    pub words: usize,
    /// Every measure.
    #[serde(flatten)]
    pub scores: Scores,
}

impl CompareOptions {
    /// Checks that the documents have the fields asked for.
    #[doc(hidden)]
    pub fn check_against(&self, pair: &CorpusPair) -> Result<()> {
        self.by.iter().try_for_each(|field| groups(pair, &field.trim().to_lowercase()).map(drop))
    }
}

/// The scores of two whole corpora, and their assessment.
pub(super) fn assess(pair: &CorpusPair, options: &CompareOptions) -> Result<(Scores, Assessment)> {
    let counts = corpus_counts(pair);
    let whole = TextPair::new(pair, &counts);
    let (scores, estimator) = (WeightSums::scores(whole.weight_sums()), SampleEstimator::new(whole));
    let by =
        options.by.iter().map(|field| FieldScores::new(whole, &estimator, field)).collect::<Result<_>>()?;
    let leave_one_out = Both::in_parallel(|side| leave_one_out_scores(whole, side));
    let can_sample = |&words: &usize| Side::BOTH.iter().all(|&side| is_sample_size(&pair.sides[side], words));
    let sized = |words| SizedScores { words, scores: estimator.expected_scores(Both::new(words, words)) };
    let assessment = Assessment {
        interval: Interval::new(&scores, &leave_one_out, options.seed),
        chance: (!pair.is_dictionary_learnt()).then(|| chance_scores(pair, &counts)),
        at_size: REPORTING.standard_sizes.into_iter().filter(can_sample).map(sized).collect(),
        measure: options.measure,
        contrast: Both::in_parallel(|side| Contrast::new(whole, side, options.measure, &leave_one_out[side])),
        by,
        translated_tokens: whole.translated_tokens(),
    };
    Ok((scores, assessment))
}

/// Whether a corpus has `words` tokens, and a sample of that size would have enough documents.
fn is_sample_size(index: &CorpusIndex, words: usize) -> bool {
    let total = index.tokens.total();
    (total * BOOTSTRAP.min_documents / index.len()..=total).contains(&words)
}
