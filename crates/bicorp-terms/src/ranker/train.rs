//! Learning from the dictionary how much each clue is worth, and what precision to expect.

use bicorp_math::choice::{Choice, fit};
use bicorp_math::{Top, dot, mean};
use rayon::prelude::*;

use super::features::Evidence;
use super::features::names::{CLUES, Clues, prior};
use crate::index::expressions::Expression;
use crate::method::{HeldOut, Trial};
use crate::problem::Problem;

/// The most words, and the most phrases, to learn from. More no longer move the weights.
const MOST_LESSONS: usize = 1500;
/// Rarer entries are mostly used in senses that the other corpus lacks.
const FEWEST_OCCURRENCES: usize = 3;
/// A precision from fewer entries would be chance.
const FEWEST_TRIED: usize = 30;
/// How firmly the weights of words, and of phrases, are held to their priors.
const PENALTIES: [f64; 2] = [1.0, 4.0];

/// Source expressions of the corpus whose listed translation occurs too.
pub(super) struct Lessons {
    pub words: Vec<Expression>,
    pub phrases: Vec<Expression>,
}

impl Lessons {
    /// `words` are those of the source, most frequent first.
    pub fn new(problem: &Problem, words: &[Expression]) -> Lessons {
        let source = &problem.sides.source;
        let is_usable = |expression: &Expression| {
            let listed = problem.listed(&expression.lemmas).unwrap_or_default();
            expression.count() >= FEWEST_OCCURRENCES
                && !source.lemmas[expression.lemmas[0]].is_stop
                && listed.iter().any(|&candidate| problem.candidates[candidate].count() >= FEWEST_OCCURRENCES)
        };
        let mut keys = problem.listed_keys();
        keys.retain(|key| key.len() > 1);
        let mut phrases: Vec<_> = keys.par_iter().map(|key| source.find(key)).filter(is_usable).collect();
        phrases.sort_by_key(|phrase| std::cmp::Reverse(phrase.count()));
        phrases.truncate(MOST_LESSONS);

        // Every word at the top and ever fewer below, since users ask more for frequent words.
        let usable: Vec<&Expression> = words.iter().filter(|word| is_usable(word)).collect();
        let (count, skipped) = (usable.len().min(MOST_LESSONS), usable.len().saturating_sub(MOST_LESSONS));
        let words = (0..count).map(|at| usable[at + skipped * at.pow(3) / count.pow(3)].clone()).collect();
        Lessons { words, phrases }
    }

    /// The weights for words and for phrases.
    pub fn weights(&self, problem: &Problem, evidence: &Evidence) -> [Clues; 2] {
        let fitted =
            |lessons: &[Expression], of_phrases| weights(&choices(problem, evidence, lessons), of_phrases);
        rayon::join(|| fitted(&self.words, false), || fitted(&self.phrases, true)).into()
    }

    /// The same, and their precision.
    pub fn learn(&self, problem: &Problem, evidence: &Evidence) -> ([Clues; 2], HeldOut) {
        let learnt = |lessons: &[Expression], of_phrases| {
            let choices = choices(problem, evidence, lessons);
            rayon::join(|| weights(&choices, of_phrases), || trial(&choices, of_phrases))
        };
        let (words, phrases) = rayon::join(|| learnt(&self.words, false), || learnt(&self.phrases, true));
        ([words.0, phrases.0], HeldOut { words: words.1, phrases: phrases.1 })
    }
}

/// Each lesson's candidates, found as if it had no entry.
fn choices(problem: &Problem, evidence: &Evidence, lessons: &[Expression]) -> Vec<Choice<CLUES>> {
    let lists = evidence.shortlists(lessons, |_| &[]);
    let choices = lessons.iter().zip(lists).map(|(lesson, list)| {
        let listed = problem.listed(&lesson.lemmas).unwrap_or_default();
        let right = (0..list.candidates.len()).filter(|&at| listed.contains(&list.candidates[at])).collect();
        Choice { options: list.clues, right }
    });
    choices.collect()
}

fn weights<'a>(choices: impl IntoIterator<Item = &'a Choice<CLUES>>, of_phrases: bool) -> Clues {
    fit(&choices.into_iter().collect::<Vec<_>>(), &prior(of_phrases), PENALTIES[usize::from(of_phrases)])
}

/// Scores each half of the lessons with weights from the other half.
fn trial(choices: &[Choice<CLUES>], of_phrases: bool) -> Option<Trial> {
    if choices.len() < FEWEST_TRIED {
        return None;
    }
    let weights = [1, 0].map(|first| weights(choices.iter().skip(first).step_by(2), of_phrases));
    let rank = |(number, choice): (usize, &Choice<CLUES>)| {
        let scores = choice.options.iter().map(|clues| dot(clues, &weights[number % 2]));
        Top::of(10, scores.enumerate()).iter().position(|best| choice.right.contains(&best.index))
    };
    let ranks: Vec<Option<usize>> = choices.iter().enumerate().map(rank).collect();
    Some(Trial {
        entries: choices.len(),
        precision_at_1: mean(ranks.iter().map(|&rank| f64::from(rank == Some(0)))),
        precision_at_10: mean(ranks.iter().map(|rank| f64::from(rank.is_some()))),
    })
}
