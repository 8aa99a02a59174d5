//! The scores of two whole corpora, with all that is needed to read them.

use bicorp_base::{Both, Result, Side};
use bicorp_index::CorpusPair;
use serde::Serialize;

use super::chance::{Sampler, chance_scores};
use super::contrast::Contrast;
use super::corpora::{Scores, whole_counts};
use super::fields::{FieldScores, groups};
use super::influence::scores_without_each;
use super::interval::{Interval, LEAST_DOCUMENTS};
use super::measure::Measure;
use super::tally::{Tally, Texts};

/// Words a side. They are the same for all corpora, so that scores can be set side by side.
const STANDARD_SIZES: [usize; 4] = [10_000, 100_000, 1_000_000, 10_000_000];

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

/// How sure the scores of two corpora are, what their size is worth, and what lowers them.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Assessment {
    /// The 95% interval; none with fewer than 10 documents on a side.
    pub interval: Option<Interval>,
    /// What these corpora would score if the dictionary's translations were dealt out at random; none
    /// if it was learnt from them.
    pub chance: Option<Scores>,
    /// The scores at each standard size that both corpora reach.
    pub at_size: Vec<SizedScores>,
    /// The measure of each `cost`.
    pub measure: Measure,
    /// How each corpus differs from the other.
    pub contrast: Both<Contrast>,
    /// The scores by each field asked for.
    pub by: Vec<FieldScores>,
}

/// The scores to expect of a random sample of each corpus's documents.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct SizedScores {
    /// The running words on each side.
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
pub(crate) fn assess(pair: &CorpusPair, options: &CompareOptions) -> Result<(Scores, Assessment)> {
    let counts = whole_counts(pair);
    let whole = Texts::new(pair, &counts);
    let (scores, sampler) = (Tally::scores(whole.tallies()), Sampler::new(whole));
    let by =
        options.by.iter().map(|field| FieldScores::new(whole, &sampler, field)).collect::<Result<_>>()?;
    let without = Both::in_parallel(|side| scores_without_each(whole, side));
    let can_sample = |words: &usize| {
        let mut sides =
            Side::BOTH.iter().map(|&side| (pair.sides[side].tokens.total(), pair.sides[side].len()));
        sides.all(|(total, documents)| (total * LEAST_DOCUMENTS / documents..=total).contains(words))
    };
    let sized = |words| SizedScores { words, scores: sampler.expected_scores(Both::new(words, words)) };
    let assessment = Assessment {
        interval: Interval::new(&scores, &without, options.seed),
        chance: (!pair.is_dictionary_learnt()).then(|| chance_scores(pair, &counts)),
        at_size: STANDARD_SIZES.into_iter().filter(can_sample).map(sized).collect(),
        measure: options.measure,
        contrast: Both::in_parallel(|side| Contrast::new(whole, side, options.measure, &without[side])),
        by,
    };
    Ok((scores, assessment))
}
