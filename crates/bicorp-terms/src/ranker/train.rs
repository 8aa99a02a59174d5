//! Fits the feature weights on the dictionary's entries, and estimates their precision.

use std::cmp::Reverse;

use bicorp_math::choice::{Choice, fit};
use bicorp_math::{Top, dot, mean};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::features::FeatureExtractor;
use super::features::vector::{FEATURES, Features, Weights};
use super::priors::prior_weights;
use crate::index::expressions::Expression;
use crate::problem::Problem;
use crate::ranker::parameters::TRAINING;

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
        [0, 1].map(|kind| Prior { mean: means[kind], penalty: TRAINING.penalties[kind] })
    }

    fn fit<'a>(&self, examples: impl IntoIterator<Item = &'a Choice<FEATURES>>) -> Features {
        fit(&examples.into_iter().collect::<Vec<_>>(), &self.mean, self.penalty)
    }
}

/// Source expressions that occur in their corpus, with a listed translation that occurs in the other.
pub(super) struct TrainingSet {
    pub words: Vec<Expression>,
    pub phrases: Vec<Expression>,
}

impl TrainingSet {
    /// `words` are those of the source, most frequent first.
    pub fn new(problem: &Problem, words: &[Expression]) -> TrainingSet {
        let source = &problem.sides.source;
        let is_frequent = |expression: &Expression| expression.count() >= TRAINING.min_frequency;
        let is_usable = |expression: &Expression| {
            let listed = problem.listed(&expression.lemmas).unwrap_or_default();
            is_frequent(expression)
                && !source.lemmas[expression.lemmas[0]].is_stop
                && listed.iter().any(|&candidate| is_frequent(&problem.candidates[candidate]))
        };
        let mut keys = problem.listed_keys();
        keys.retain(|key| key.len() > 1);
        let mut phrases: Vec<_> = keys.par_iter().map(|key| source.find(key)).filter(is_usable).collect();
        phrases.sort_by_key(|phrase| Reverse(phrase.count()));
        phrases.truncate(TRAINING.max_examples);

        // The sample thins out down the ranks, since users ask more often for frequent words.
        let usable: Vec<&Expression> = words.iter().filter(|word| is_usable(word)).collect();
        let count = usable.len().min(TRAINING.max_examples);
        let skipped = usable.len() - count;
        let words = (0..count).map(|at| usable[at + skipped * at.pow(3) / count.pow(3)].clone()).collect();
        TrainingSet { words, phrases }
    }

    pub fn fit(&self, extractor: &FeatureExtractor, priors: &[Prior; 2]) -> Weights {
        let fit = |sources: &[Expression], prior: &Prior| prior.fit(&examples(extractor, sources));
        rayon::join(|| fit(&self.words, &priors[0]), || fit(&self.phrases, &priors[1])).into()
    }

    /// The same weights, and their cross-validated precision.
    pub fn fit_and_validate(&self, extractor: &FeatureExtractor, priors: &[Prior; 2]) -> (Weights, HeldOut) {
        let train = |sources: &[Expression], prior: &Prior| {
            let examples = examples(extractor, sources);
            rayon::join(|| prior.fit(&examples), || cross_validate(&examples, prior))
        };
        let (words, phrases) =
            rayon::join(|| train(&self.words, &priors[0]), || train(&self.phrases, &priors[1]));
        ([words.0, phrases.0], HeldOut { words: words.1, phrases: phrases.1 })
    }
}

/// Each source's shortlist, retrieved as if it had no entry, with its listed translations marked as right.
fn examples(extractor: &FeatureExtractor, sources: &[Expression]) -> Vec<Choice<FEATURES>> {
    let lists = extractor.shortlists(sources, |_| &[]);
    let examples = sources.iter().zip(lists).map(|(source, list)| {
        let listed = extractor.index.problem.listed(&source.lemmas).unwrap_or_default();
        let right = (0..list.candidates.len()).filter(|&at| listed.contains(&list.candidates[at])).collect();
        Choice { options: list.features, right }
    });
    examples.collect()
}

/// Two-fold cross-validation: the even examples are scored with the weights of the odd ones, and conversely.
fn cross_validate(examples: &[Choice<FEATURES>], prior: &Prior) -> Option<Trial> {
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
