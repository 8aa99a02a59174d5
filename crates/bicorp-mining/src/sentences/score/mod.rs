//! `score`: the miner's model and classifier, applied to pairs that are given.
//!
//! Both are trained on those pairs. The negatives are synthetic: each source with the next pair's target is a
//! wrong pair, and a pair with one side lengthened by the next sentence is a partial one.

mod save;

use bicorp_base::{Both, Progress, Result, Side};
use bicorp_index::{Bitext, CorpusIndex, Dictionary, Inputs, PairOptions, Sentence, TextPair};
use bicorp_math::logistic::sigmoid;
use bicorp_math::{SparseRows, spread};
use foldhash::HashSet;
use serde::Serialize;

use super::features::Feature;
use super::model::{Model, seeds};
use super::parameters::{CLASSIFIER, FILTER, ROUNDS, SCORING};
use super::store::{
    Passage, SentenceStore, deduplication_key, excluded_keys, is_copy, is_excluded, passages,
};
use super::train::{Classifier, Examples, RoundResult, self_train};
use crate::calibration::{Decoy, DecoyModel, probabilities};
use crate::cut::{Cut, check_precision};
use crate::matching::{Match, Matching};

/// How to score a bitext.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ScoreOptions {
    /// How to analyse the texts.
    pub text: PairOptions,
    /// Keep as much as possible at this expected precision. When absent, the cut has the best expected F1.
    pub precision: Option<f32>,
    /// Texts in either language, such as a test set, whose lines and sentences must not be kept.
    pub excluded: Vec<String>,
}

impl ScoreOptions {
    /// Checks the options.
    ///
    /// # Errors
    /// If the precision is not between 0 and 1.
    pub fn validate(&self) -> Result<()> {
        check_precision(self.precision)
    }
}

/// What became of a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    /// It is likely enough to be a translation.
    Kept,
    /// It is not, at the precision asked for.
    Unlikely,
    /// A side has no word.
    Empty,
    /// It has a sentence of the exclusion list.
    Excluded,
    /// A side has more than 250 words.
    TooLong,
    /// Both sides are the same text, or nearly so and in one language.
    Untranslated,
    /// It repeats an earlier pair.
    Duplicate,
}

/// A given pair, with its score.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ScoredPair {
    /// The pair as it was given.
    pub pair: TextPair,
    /// The probability that it is a translation, unless it was dropped unseen.
    pub score: Option<f32>,
    /// Whether it is kept, or why not.
    pub verdict: Verdict,
}

/// The sound and the unsound pairs of a bitext.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Scoring {
    /// What was read.
    pub inputs: Inputs,
    /// What was wrong with it.
    pub warnings: Vec<String>,
    /// Every pair, in input order.
    pub pairs: Vec<ScoredPair>,
    /// The pairs kept.
    pub cut: Cut,
}

/// Tells which pairs of a bitext are translations, with some dictionaries or with none.
///
/// # Errors
/// Those of [`Bitext::analyse`], or if an option is out of range.
pub fn score_pairs(
    bitext: &Bitext,
    dictionaries: Vec<Dictionary>,
    options: &ScoreOptions,
    progress: &dyn Progress,
) -> Result<Scoring> {
    options.validate()?;
    let corpora = bitext.analyse(dictionaries, &options.text, progress)?;
    let verdicts = filter_pairs(corpora.sides.as_ref(), &options.excluded);
    let eligible: Vec<usize> = (0..verdicts.len()).filter(|&at| verdicts[at] == Verdict::Unlikely).collect();
    let texts = corpora
        .sides
        .as_ref()
        .map(|side| eligible.iter().map(|&document| whole_text(side, document)).collect::<Vec<_>>());
    let stores = Both::from_fn(|side| SentenceStore::new(&corpora.sides[side], &texts[side]));
    let seeds = seeds(&corpora, &stores);
    let ((), result, _) =
        self_train("Scoring", progress, |number, last| ((), round(&stores, &seeds, number, last)));

    let matches = result.matching.matches;
    let cut =
        Cut::new(&matches.iter().map(|matched| matched.probability).collect::<Vec<_>>(), options.precision);
    let unscored = |(pair, verdict): (&TextPair, _)| ScoredPair { pair: pair.clone(), score: None, verdict };
    let mut pairs: Vec<ScoredPair> = bitext.pairs().iter().zip(verdicts).map(unscored).collect();
    for (rank, matched) in matches.iter().enumerate() {
        let scored = &mut pairs[eligible[matched.pair.source]];
        scored.score = Some(matched.probability);
        if rank < cut.pairs {
            scored.verdict = Verdict::Kept;
        }
    }
    Ok(Scoring { inputs: corpora.inputs(), warnings: corpora.warnings().to_vec(), pairs, cut })
}

fn whole_text(index: &CorpusIndex, document: usize) -> Sentence {
    let (text, starts) = (index.part(document, false), index.tokens.starts());
    Sentence {
        document,
        in_title: false,
        span: 0..text.len(),
        offset: 0,
        tokens: starts[document]..starts[document + 1],
    }
}

/// Why each pair is dropped unscored. The others are `Unlikely` until they are scored.
fn filter_pairs(sides: Both<&CorpusIndex>, excluded: &[String]) -> Vec<Verdict> {
    let (excluded, mut seen) = (excluded_keys(&[sides.source, sides.target], excluded), HashSet::default());
    let verdict = |at: usize| {
        let words = Side::BOTH.map(|side| sides[side].tokens.forms(at).len());
        let texts = sides.map(|side| side.part(at, false));
        let is_excluded = |&side: &Side| is_excluded(sides[side], texts[side], &excluded);
        match () {
            () if words.contains(&0) => Verdict::Empty,
            () if Side::BOTH.iter().any(is_excluded) => Verdict::Excluded,
            () if words.iter().any(|&words| words > FILTER.max_words) => Verdict::TooLong,
            () if is_copy(sides, texts) => Verdict::Untranslated,
            () if !seen.insert(texts.map(deduplication_key)) => Verdict::Duplicate,
            () => Verdict::Unlikely,
        }
    };
    (0..sides.source.len()).map(verdict).collect()
}

/// The first round learns words from all pairs, and later ones from those that the last accepted.
fn round(stores: &Both<SentenceStore>, seeds: &SparseRows, number: usize, last: &RoundResult) -> RoundResult {
    let given: Vec<Both<usize>> = (0..stores.source.len()).map(|at| Both::new(at, at)).collect();
    let texts = |pairs: &[Both<usize>]| pairs.iter().map(|&pair| passages(stores, pair)).collect::<Vec<_>>();
    let trained_on = spread(if number == 0 { &given } else { &last.accepted }, ROUNDS.max_training_pairs);
    let model = Model::new(stores, seeds, &texts(&trained_on));

    let followed = spread(&given[..given.len().saturating_sub(1)], SCORING.max_decoys);
    let shifted = texts(&followed.iter().map(|at| Both::new(at.source, at.target + 1)).collect::<Vec<_>>());
    let lengthen = |at: &Both<usize>| {
        let longer = Side::BOTH[at.source % Side::BOTH.len()];
        Both::from_fn(|side| stores[side].passage(at[side]..at[side] + 1 + usize::from(side == longer)))
    };
    let partial: Vec<Both<Passage>> = followed.iter().map(lengthen).collect();
    let positives =
        if number == 0 { Vec::new() } else { texts(&spread(&trained_on, CLASSIFIER.max_positives)) };
    let hard = spread(&partial, CLASSIFIER.easy_negatives);
    let classifier = Classifier::train(
        &model,
        &Examples { positives, hard, easy: spread(&shifted, CLASSIFIER.easy_negatives) },
    );

    let trained_on: HashSet<Both<usize>> = trained_on.into_iter().collect();
    let score = |pairs: &[Both<Passage>], is_held_out: &(dyn Fn(usize) -> bool + Sync)| -> Vec<f32> {
        model
            .features_of_pairs(pairs, is_held_out)
            .iter()
            .map(|features| classifier.score(features))
            .collect()
    };
    let given_features = model.features_of_pairs(&texts(&given), |at| trained_on.contains(&given[at]));
    let scores: Vec<f32> = given_features.iter().map(|features| classifier.score(features)).collect();
    let wrong = score(&shifted, &|_| false).into_iter().map(|score| Decoy { score, beaten_by: [None; 2] });
    let near = score(&partial, &|at| trained_on.contains(&followed[at])).into_iter().zip(&followed);
    let near_misses = number > 0;
    let near = near
        .filter(|_| near_misses)
        .map(|(score, whole)| Decoy { score, beaten_by: [Some(whole.source), None] });
    let calibrated = probabilities(
        &scores,
        &wrong.chain(near).collect::<Vec<_>>(),
        DecoyModel { stretch: 1.0, max_near_misses: if near_misses { f32::MAX } else { 0.0 } },
    );

    // Among a few pairs, the Gaussian of translations can widen over an outlier. So the posterior by the
    // translation model's LLR alone is an upper bound.
    let expected_right: f32 = calibrated.iter().sum();
    let prior_log_odds =
        ((expected_right + 1.0) / ((given.len() as f32 - expected_right).max(0.0) + 1.0)).ln();
    let matched = |at: usize| {
        let probability = calibrated[at].min(sigmoid(given_features[at][Feature::Llr] + prior_log_odds));
        Match { pair: given[at], margin: scores[at], probability }
    };
    let matches = (0..given.len()).map(matched).collect();
    RoundResult::new(Matching::of_matches(matches), trained_on, model.learnt.len())
}
