//! The default method: every kind of evidence, weighed on the dictionary's own entries.
//!
//! No clue about an expression depends on its own entry, so each entry can serve as a lesson without being
//! taken out. A first round translates the frequent words, and the second builds on what it found.

mod features;
mod fragments;
mod lexicon;
mod train;

use bicorp_base::Progress;
use bicorp_math::choice::probabilities;
use bicorp_math::{Scored, Top, dot};
use foldhash::HashSet;
use rayon::prelude::*;

use self::features::names::Clues;
use self::features::{Evidence, Groundwork, Shortlist};
use self::fragments::complete_fragments;
use self::lexicon::Belief;
use self::train::Lessons;
use crate::index::expressions::Expression;
use crate::method::Ranking;
use crate::problem::Problem;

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
    let frequent = &all_words[..all_words.len().min(FREQUENT_WORDS)];
    let (lessons, groundwork) =
        rayon::join(|| Lessons::new(problem, &all_words), || Groundwork::new(problem, frequent));
    progress.advance(1);

    let mut beliefs = Belief::of_dictionary(problem);
    let first = Evidence::new(&groundwork, &beliefs);
    let mut seen = HashSet::default();
    let keys = frequent
        .iter()
        .map(|word| &word.lemmas[..])
        .chain(lessons.phrases.iter().chain(queries).flat_map(parts));
    let parts: Vec<Expression> = keys.filter(|&key| seen.insert(key)).map(|key| source.find(key)).collect();
    let found =
        translated(problem, &first, &parts, lessons.weights(problem, &first), |part, candidates, scores| {
            let (shares, unaided) = (confidences(problem, part, candidates, scores), probabilities(scores));
            let belief = |Scored { index, .. }| Belief {
                lemmas: part.lemmas.clone(),
                candidate: candidates[index],
                share: shares[index],
                unaided: unaided[index],
            };
            Top::of(BELIEFS, unaided.iter().zip(&shares).map(|(a, b)| a + b).enumerate())
                .into_iter()
                .map(belief)
                .collect()
        });
    drop(first);
    beliefs.retain(|belief| !seen.contains(&belief.lemmas[..]));
    beliefs.extend(found.into_iter().flatten());
    progress.advance(1);

    let second = Evidence::new(&groundwork, &beliefs);
    let (weights, held_out) = lessons.learn(problem, &second);
    let lists = translated(problem, &second, queries, weights, |query, candidates, scores| {
        let mut shares = confidences(problem, query, candidates, scores);
        complete_fragments(&groundwork, query, candidates, &mut shares);
        Top::of(count, candidates.iter().copied().zip(shares))
    });
    progress.advance(1);
    Ranking { lists, held_out: Some(held_out) }
}

/// An expression's words and, if it has more than two, each two neighbours.
fn parts(expression: &Expression) -> impl Iterator<Item = &[u32]> {
    expression.lemmas.chunks(1).chain(expression.lemmas.windows(2).filter(|_| expression.lemmas.len() > 2))
}

/// What `read` makes of each query, its candidates and their log-odds by the corpora alone. `weights` are
/// those for words, then those for phrases.
fn translated<T: Send>(
    problem: &Problem,
    evidence: &Evidence,
    queries: &[Expression],
    weights: [Clues; 2],
    read: impl Fn(&Expression, &[usize], &[f32]) -> Vec<T> + Sync,
) -> Vec<Vec<T>> {
    let of_query = |(query, list): (&Expression, Shortlist)| {
        let weights = &weights[usize::from(query.is_phrase())];
        read(query, &list.candidates, &list.clues.iter().map(|clues| dot(clues, weights)).collect::<Vec<_>>())
    };
    let of_batch = |batch: &[Expression]| -> Vec<_> {
        let lists = evidence.shortlists(batch, |query| problem.listed(&query.lemmas).unwrap_or_default());
        batch.par_iter().zip(lists).map(of_query).collect()
    };
    queries.chunks(BATCH).flat_map(of_batch).collect()
}

/// The probability of each candidate, once the dictionary has had its say.
fn confidences(problem: &Problem, query: &Expression, candidates: &[usize], scores: &[f32]) -> Vec<f32> {
    let listed = problem.listed(&query.lemmas).unwrap_or_default();
    let helped = candidates
        .iter()
        .zip(scores)
        .map(|(id, score)| score + LISTED_BONUS * f32::from(listed.contains(id)));
    probabilities(&helped.collect::<Vec<_>>())
}
