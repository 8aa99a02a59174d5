//! `score`: the miner's judgement, passed on pairs that are given.
//!
//! The pairs teach the words and the judge. Each source with the next pair's target shows what a wrong pair
//! scores, and with both targets, what a partial one does.

mod save;

use bicorp_base::{Both, Progress, Result, Side};
use bicorp_index::{Bitext, CorpusIndex, Dictionary, Inputs, PairOptions, Sentence, TextPair};
use bicorp_math::logistic::sigmoid;
use bicorp_math::{SparseRows, spread};
use foldhash::HashSet;
use serde::Serialize;

use super::check_precision;
use super::features::NATS;
use super::matching::{Contest, Winner};
use super::model::{Model, seeds};
use super::store::{MOST_WORDS, Passage, Pool, essence, excluded_essences, is_copy, is_excluded, passages};
use super::train::{Examples, Finds, Judge, MOST_LESSONS, MOST_POSITIVES, PLAIN_EXAMPLES, repeat};
use crate::calibration::{Decoy, Decoys, probabilities};
use crate::cut::Cut;

/// The most wrong pairs of each sort that are made to compare the given ones with.
const MOST_DECOYS: usize = 5000;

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

/// A given pair, judged.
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
    let verdicts = screen(corpora.sides.as_ref(), &options.excluded);
    let open: Vec<usize> = (0..verdicts.len()).filter(|&at| verdicts[at] == Verdict::Unlikely).collect();
    let texts = corpora
        .sides
        .as_ref()
        .map(|side| open.iter().map(|&document| whole_text(side, document)).collect::<Vec<_>>());
    let pools = Both::from_fn(|side| Pool::new(&corpora.sides[side], &texts[side]));
    let seeds = seeds(&corpora, &pools);
    let ((), finds, _) =
        repeat("Scoring", progress, |number, last| ((), round(&pools, &seeds, number, last)));

    let winners = finds.contest.winners;
    let cut =
        Cut::new(&winners.iter().map(|winner| winner.probability).collect::<Vec<_>>(), options.precision);
    let unscored = |(pair, verdict): (&TextPair, _)| ScoredPair { pair: pair.clone(), score: None, verdict };
    let mut pairs: Vec<ScoredPair> = bitext.pairs().iter().zip(verdicts).map(unscored).collect();
    for (rank, winner) in winners.iter().enumerate() {
        let scored = &mut pairs[open[winner.pair.source]];
        scored.score = Some(winner.probability);
        if rank < cut.pairs {
            scored.verdict = Verdict::Kept;
        }
    }
    Ok(Scoring { inputs: corpora.inputs(), warnings: corpora.warnings().to_vec(), pairs, cut })
}

fn whole_text(collection: &CorpusIndex, document: usize) -> Sentence {
    let (text, starts) = (collection.part(document, false), collection.tokens.starts());
    Sentence {
        document,
        in_title: false,
        span: 0..text.len(),
        offset: 0,
        tokens: starts[document]..starts[document + 1],
    }
}

/// Why each pair is dropped unseen. The others are unlikely until they are judged.
fn screen(sides: Both<&CorpusIndex>, excluded: &[String]) -> Vec<Verdict> {
    let (excluded, mut seen) =
        (excluded_essences(&[sides.source, sides.target], excluded), HashSet::default());
    let verdict = |at: usize| {
        let words = Side::BOTH.map(|side| sides[side].tokens.forms(at).len());
        let texts = sides.map(|side| side.part(at, false));
        let is_excluded = |&side: &Side| is_excluded(sides[side], texts[side], &excluded);
        match () {
            () if words.contains(&0) => Verdict::Empty,
            () if Side::BOTH.iter().any(is_excluded) => Verdict::Excluded,
            () if words.iter().any(|&words| words > MOST_WORDS) => Verdict::TooLong,
            () if is_copy(sides, texts) => Verdict::Untranslated,
            () if !seen.insert(texts.map(essence)) => Verdict::Duplicate,
            () => Verdict::Unlikely,
        }
    };
    (0..sides.source.len()).map(verdict).collect()
}

/// The first round learns words from all pairs, and later ones from those that the last accepted.
fn round(pools: &Both<Pool>, seeds: &SparseRows, number: usize, last: &Finds) -> Finds {
    let given: Vec<Both<usize>> = (0..pools.source.len()).map(|at| Both::new(at, at)).collect();
    let texts = |pairs: &[Both<usize>]| pairs.iter().map(|&pair| passages(pools, pair)).collect::<Vec<_>>();
    let taught = spread(if number == 0 { &given } else { &last.accepted }, MOST_LESSONS);
    let model = Model::new(pools, seeds, &texts(&taught));

    let followed = spread(&given[..given.len().saturating_sub(1)], MOST_DECOYS);
    let shifted = texts(&followed.iter().map(|at| Both::new(at.source, at.target + 1)).collect::<Vec<_>>());
    let lengthen = |at: &Both<usize>| {
        let longer = Side::BOTH[at.source % Side::BOTH.len()];
        Both::from_fn(|side| pools[side].passage(at[side]..at[side] + 1 + usize::from(side == longer)))
    };
    let partial: Vec<Both<Passage>> = followed.iter().map(lengthen).collect();
    let positives = if number == 0 { Vec::new() } else { texts(&spread(&taught, MOST_POSITIVES)) };
    let hard = spread(&partial, PLAIN_EXAMPLES);
    let judge = Judge::train(&model, &Examples { positives, hard, plain: spread(&shifted, PLAIN_EXAMPLES) });

    let taught: HashSet<Both<usize>> = taught.into_iter().collect();
    let score = |pairs: &[Both<Passage>], is_taught: &(dyn Fn(usize) -> bool + Sync)| -> Vec<f32> {
        model.describe(pairs, is_taught).iter().map(|features| judge.score(features)).collect()
    };
    let described = model.describe(&texts(&given), |at| taught.contains(&given[at]));
    let scores: Vec<f32> = described.iter().map(|features| judge.score(features)).collect();
    let wrong = score(&shifted, &|_| false).into_iter().map(|score| Decoy { score, beaten_by: [None; 2] });
    let near = score(&partial, &|at| taught.contains(&followed[at])).into_iter().zip(&followed);
    let near_misses = number > 0;
    let near = near
        .filter(|_| near_misses)
        .map(|(score, whole)| Decoy { score, beaten_by: [Some(whole.source), None] });
    let chances =
        probabilities(&scores, &wrong.chain(near).collect::<Vec<_>>(), Decoys { stretch: 1.0, near_misses });

    // Among a few pairs, the curve of translations can widen over a stray one. So the words have a veto.
    let right: f32 = chances.iter().sum();
    let usual_odds = ((right + 1.0) / ((given.len() as f32 - right).max(0.0) + 1.0)).ln();
    let winner = |at: usize| {
        let probability = chances[at].min(sigmoid(described[at][NATS] + usual_odds));
        Winner { pair: given[at], margin: scores[at], probability }
    };
    let mut winners: Vec<Winner> = (0..given.len()).map(winner).collect();
    winners.sort_by(|a, b| b.probability.total_cmp(&a.probability).then(b.margin.total_cmp(&a.margin)));
    Finds::new(Contest { candidates: Vec::new(), winners }, taught, model.learnt.len())
}
