//! The default method: every kind of evidence, weighed on the dictionary's own entries.
//!
//! No clue about an expression depends on its own entry, so each entry can serve as a lesson without being
//! taken out. A first round translates the frequent words, and the second builds on what it found.

mod clues;
mod company;
mod composition;
mod evidence;
mod lessons;
mod manner;
mod spelling;

use foldhash::HashSet;
use rayon::prelude::*;

use self::clues::Clues;
use self::evidence::{Belief, Evidence, Groundwork, Shortlist};
use self::lessons::Lessons;
use super::expressions::Expression;
use super::method::Ranking;
use super::problem::Problem;
use crate::Progress;
use crate::math::choice::probabilities;
use crate::math::{Scored, Top, dot};

/// The most frequent source words: they are translated in the first round, and show which targets are hubs.
const FREQUENT_WORDS: usize = 3000;
/// Queries whose shortlists are held at a time.
const BATCH: usize = 2048;
/// The translations of a word that the first round hands on.
const BELIEFS: usize = 5;
/// What being in the dictionary adds to a candidate's log-odds.
const LISTED_BONUS: f32 = 3.5;

pub(super) fn rank(
    problem: &Problem,
    queries: &[Expression],
    count: usize,
    progress: &dyn Progress,
) -> Ranking {
    progress.begin("Translating terms", 3);
    let source = &problem.sides.source;
    let all_words = source.words();
    let lessons = Lessons::new(problem, &all_words);
    let frequent = &all_words[..all_words.len().min(FREQUENT_WORDS)];
    let groundwork = Groundwork::new(problem, frequent);
    progress.advance(1);

    let mut seen = HashSet::default();
    let inside = lessons.phrases.iter().chain(queries).flat_map(|expression| &expression.lemmas);
    let lemmas = frequent.iter().flat_map(|word| &word.lemmas).chain(inside);
    let words: Vec<_> =
        lemmas.filter(|&&lemma| seen.insert(lemma)).map(|&lemma| source.word(lemma)).collect();
    let mut beliefs = Belief::of_dictionary(problem);
    let first = Evidence::new(&groundwork, &beliefs);
    let weights = lessons::weights(&lessons::choices(problem, &first, &lessons.words), false);
    let lists = ranked(problem, &first, &words, BELIEFS, [weights; 2]);
    drop(first);
    beliefs.retain(|belief| !seen.contains(&belief.lemma));
    for (word, list) in words.iter().zip(lists) {
        beliefs.extend(list.iter().map(|best| Belief {
            lemma: word.lemmas[0],
            candidate: best.index,
            share: best.score,
        }));
    }
    progress.advance(1);

    let second = Evidence::new(&groundwork, &beliefs);
    let (weights, held_out) = lessons.learn(problem, &second);
    let lists = ranked(problem, &second, queries, count, weights);
    progress.advance(1);
    Ranking { lists, held_out: Some(held_out) }
}

/// Each query's likeliest candidates. `weights` are those for words, then those for phrases.
fn ranked(
    problem: &Problem,
    evidence: &Evidence,
    queries: &[Expression],
    count: usize,
    weights: [Clues; 2],
) -> Vec<Vec<Scored>> {
    let best = |(query, list): (&Expression, Shortlist)| {
        let (weights, listed) = (&weights[usize::from(query.is_phrase())], problem.listed(&query.lemmas));
        let score = |(candidate, clues): (&usize, &Clues)| {
            let is_listed = listed.is_some_and(|listed| listed.contains(candidate));
            dot(clues, weights) + if is_listed { LISTED_BONUS } else { 0.0 }
        };
        let scores: Vec<f32> = list.candidates.iter().zip(&list.clues).map(score).collect();
        Top::of(count, list.candidates.iter().copied().zip(probabilities(&scores)))
    };
    let of_batch = |batch: &[Expression]| -> Vec<_> {
        let lists = evidence.shortlists(batch, |query| problem.listed(&query.lemmas).unwrap_or_default());
        batch.par_iter().zip(lists).map(best).collect()
    };
    queries.chunks(BATCH).flat_map(of_batch).collect()
}
