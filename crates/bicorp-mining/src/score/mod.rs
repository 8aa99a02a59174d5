//! `score`: cleaning a bitext. [`score_pairs`] drops empty, copied and repeated pairs, and fits a `cleaner` to the
//! rest, which assesses each pair on its own and gives a `verdict`:
//!
//! - `pair`: the words, numbers and sentences of each side's `passage`, and their `look_alikes`.
//! - `language`, on models of `characters`, and `numbers`: the rules that reject a pair outright.
//! - `seeds`, `linking`: the translations that are given and that the pairs show, each as a `table`.
//! - `lexicon`, `lengths`: how well the words and the lengths agree beyond `chance`, as `features`.
//! - `classifier`: the probability that the pair is sound, which `training` fits against synthetic `damage`.
//!
//! `stream` applies the cleaner of a saved model to batches. `save` writes the result, and `sorted` helps to
//! serialise a cleaner. Shared formulas are in `statistics`. The tuned numbers are in `parameters`.

mod chance;
mod characters;
mod classifier;
mod cleaner;
mod damage;
mod features;
mod language;
mod lengths;
mod lexicon;
mod linking;
mod look_alikes;
mod numbers;
mod pair;
mod parameters;
mod passage;
mod save;
mod seeds;
mod sorted;
mod statistics;
mod stream;
mod table;
mod training;
mod verdict;

use bicorp_base::{Both, Progress, Result, Side, fingerprint};
use bicorp_index::{Bitext, CorpusIndex, Dictionary, Entry, Inputs, PairOptions, TextPair};
use bicorp_math::evenly_spaced;
use foldhash::HashSet;
use rayon::prelude::*;
use serde::Serialize;

use self::cleaner::Assessment;
pub(crate) use self::cleaner::Cleaner;
use self::pair::PairReader;
use self::parameters::TRAINING;
use crate::cut::{Cut, check_precision};
use crate::sentences::{deduplication_key, excluded_keys, is_copy, is_excluded};
pub use stream::{StreamScoring, score_stream};
pub use verdict::Verdict;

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
    let dropped = filter_pairs(corpora.sides.as_ref(), &options.excluded);
    let texts = |at: usize| bitext.pairs()[at].texts.as_ref().map(String::as_str);
    let eligible: Vec<usize> = (0..dropped.len()).filter(|&at| dropped[at].is_none()).collect();
    let training = evenly_spaced(&eligible, TRAINING.max_pairs);

    let reader = PairReader::new(corpora.sides.as_ref().map(|side| &side.analyzer));
    let dictionary: Vec<Entry> = corpora.entries.iter().map(|(_, entry)| entry.clone()).collect();
    let training_texts: Vec<_> = training.iter().map(|&at| texts(at)).collect();
    let (cleaner, of_training) = Cleaner::fit(&reader, &dictionary, &training_texts, progress);

    progress.begin("Scoring", dropped.len());
    let assess = |at: usize| {
        progress.advance(1);
        match (dropped[at], training.binary_search(&at)) {
            (Some(reason), _) => Assessment::rejected(reason),
            (None, Ok(position)) => of_training[position],
            (None, Err(_)) => cleaner.assess(&reader, texts(at)),
        }
    };
    let assessments: Vec<Assessment> = (0..dropped.len()).into_par_iter().map(assess).collect();
    let (pairs, cut) = verdicts(bitext, assessments, options.precision);
    Ok(Scoring { inputs: corpora.inputs(), warnings: corpora.warnings().to_vec(), pairs, cut })
}

/// Why each pair is dropped unread, if it is.
fn filter_pairs(sides: Both<&CorpusIndex>, excluded: &[String]) -> Vec<Option<Verdict>> {
    let excluded = excluded_keys(&[sides.source, sides.target], excluded);
    let hash_or_reason = |at: usize| {
        let words = Side::BOTH.map(|side| sides[side].tokens.forms(at).len());
        let texts = sides.map(|side| side.part(at, false));
        let is_excluded = |&side: &Side| is_excluded(sides[side], texts[side], &excluded);
        match () {
            () if words.contains(&0) => Err(Verdict::Empty),
            () if Side::BOTH.iter().any(is_excluded) => Err(Verdict::Excluded),
            () if words.iter().any(|&words| words > TRAINING.max_words) => Err(Verdict::TooLong),
            () if is_copy(sides, texts) => Err(Verdict::Untranslated),
            () => Ok(fingerprint(&texts.map(deduplication_key))),
        }
    };
    let hashed: Vec<_> = (0..sides.source.len()).into_par_iter().map(hash_or_reason).collect();
    let mut seen = HashSet::default();
    hashed
        .into_iter()
        .map(|hash| hash.map_or_else(Some, |hash| (!seen.insert(hash)).then_some(Verdict::Duplicate)))
        .collect()
}

/// The pairs with their scores, and with those above the cut marked as kept.
fn verdicts(bitext: &Bitext, assessments: Vec<Assessment>, precision: Option<f32>) -> (Vec<ScoredPair>, Cut) {
    let scored = |(pair, Assessment { score, reason }): (&TextPair, Assessment)| ScoredPair {
        pair: pair.clone(),
        score,
        verdict: reason,
    };
    let mut pairs: Vec<ScoredPair> = bitext.pairs().iter().zip(assessments).map(scored).collect();
    let mut ranked: Vec<(usize, f32)> =
        pairs.iter().enumerate().filter_map(|(at, scored)| Some((at, scored.score?))).collect();
    ranked.sort_by(|one, other| other.1.total_cmp(&one.1));
    let cut = Cut::new(&ranked.iter().map(|&(_, score)| score).collect::<Vec<_>>(), precision);
    ranked[..cut.pairs].iter().for_each(|&(at, _)| pairs[at].verdict = Verdict::Kept);
    (pairs, cut)
}
