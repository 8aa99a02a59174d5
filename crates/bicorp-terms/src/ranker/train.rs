//! Fits the feature weights on the dictionary's entries, and estimates their precision.

use std::cmp::Reverse;

use bicorp_math::choice::{Choice, fit};
use bicorp_math::{Top, dot, mean};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::features::vector::{FEATURES, Features};
use super::priors::{UNTRAINED, prior_weights};
use super::query::Query;
use super::{PHRASES, Ranker, WORDS};
use crate::index::expressions::Expression;
use crate::problem::Problem;
use crate::ranker::parameters::{RETRIEVAL, TRAINING};

/// How well entries of the dictionary are translated when their own translations are hidden.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct HeldOut {
    /// Single words; none if there are too few to tell.
    pub words: Option<Trial>,
    /// Multi-word terms; none if there are too few to tell.
    pub phrases: Option<Trial>,
}

/// Precision on entries that took no part in fitting the weights. Only the dictionary's translations
/// count as right, and each entry has one that occurs in the target corpus.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trial {
    /// The entries tried.
    pub entries: usize,
    /// The share whose first candidate is right.
    pub precision_at_1: f64,
    /// The share with a right one among the first ten.
    pub precision_at_10: f64,
}

/// A Gaussian prior on the weights: the fit loses `penalty / 2` times its squared distance from `mean`.
pub(super) struct Prior {
    pub mean: Features,
    pub penalty: f64,
}

impl Prior {
    /// For words and for phrases.
    pub fn built_in() -> [Prior; 2] {
        let means = prior_weights();
        [WORDS, PHRASES].map(|kind| Prior { mean: means[kind], penalty: TRAINING.penalties[kind] })
    }

    pub fn fit<'a>(&self, examples: impl IntoIterator<Item = &'a Choice<FEATURES>>) -> Features {
        fit(&examples.into_iter().collect::<Vec<_>>(), &self.mean, self.penalty)
    }
}

/// Source expressions that occur in their corpus, with a listed translation that occurs in the other.
pub(super) struct TrainingSet {
    /// The words and the phrases to train on.
    pub sources: [Vec<Expression>; 2],
    /// All that have two words.
    pub bigrams: Vec<Expression>,
}

impl TrainingSet {
    /// `words` are those of the source, most frequent first.
    pub fn new(problem: &Problem, words: &[Expression]) -> TrainingSet {
        let source = &problem.sides.source;
        let is_frequent = |expression: &Expression| expression.count() >= TRAINING.min_frequency;
        let is_usable = |key: &[u32]| {
            let listed = problem.listed(key).unwrap_or_default();
            !source.lemmas[key[0]].is_stop && listed.iter().any(|&id| is_frequent(&problem.candidates[id]))
        };
        let keys = problem.listed_phrases().into_par_iter().filter(|key| is_usable(key));
        let mut phrases: Vec<_> = keys.map(|key| source.find(key)).filter(is_frequent).collect();
        phrases.sort_by_key(|phrase| Reverse(phrase.count()));
        let bigrams = phrases.iter().filter(|phrase| phrase.lemmas.len() == 2).cloned().collect();
        phrases.truncate(TRAINING.max_examples[PHRASES]);

        // The sample thins out down the ranks, since users ask more often for frequent words.
        let usable: Vec<&Expression> =
            words.iter().filter(|word| is_frequent(word) && is_usable(&word.lemmas)).collect();
        let count = usable.len().min(TRAINING.max_examples[WORDS]);
        let skipped = usable.len() - count;
        let words = (0..count).map(|at| usable[at + skipped * at.pow(2) / count.pow(2)].clone()).collect();
        TrainingSet { sources: [words, phrases], bigrams }
    }
}

impl Ranker {
    /// Each source's shortlist, retrieved as if it had no entry, with its listed translations marked as right.
    pub(super) fn examples(&self, problem: &Problem, sources: &[Expression]) -> Vec<Choice<FEATURES>> {
        self.map(problem, sources, |source, scratch| {
            let query = Query::new(problem, source);
            let parts = self.translate_parts(problem, &query, scratch);
            let mut list = self.extractor(problem).shortlist(&query, &parts, &[], &RETRIEVAL, scratch);
            list.set(|_| UNTRAINED.map(|feature| (feature, 0.0)));
            let right = (0..list.candidates.len()).filter(|&at| query.listed.contains(&list.candidates[at]));
            Choice { right: right.collect(), options: list.features }
        })
    }
}

/// Two-fold cross-validation: the even examples are scored with the weights of the odd ones, and conversely.
pub(super) fn cross_validate(examples: &[Choice<FEATURES>], prior: &Prior) -> Option<Trial> {
    if examples.len() < TRAINING.min_held_out {
        return None;
    }
    let weights = [1, 0].map(|first| prior.fit(examples.iter().skip(first).step_by(2)));
    let rank = |(number, example): (usize, &Choice<FEATURES>)| {
        let scores = example.options.iter().map(|features| dot(features, &weights[number % 2]));
        Top::of(10, scores.enumerate()).iter().position(|best| example.right.contains(&best.index))
    };
    let ranks: Vec<Option<usize>> = examples.iter().enumerate().map(rank).collect();
    Some(Trial {
        entries: examples.len(),
        precision_at_1: mean(ranks.iter().map(|&rank| f64::from(rank == Some(0)))),
        precision_at_10: mean(ranks.iter().map(|rank| f64::from(rank.is_some()))),
    })
}
