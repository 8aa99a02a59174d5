//! Déjean, Gaussier and Sadat (2002): P(t|s) = Σ P(c|s) P(t|c) over the concepts of a multilingual
//! thesaurus, mixed with the standard method's P(t|s).
//!
//! Each probability is a cosine of context vectors over the sum for all alternatives. So both models, and any
//! mixture, are one vector for a query whose dot product with a candidate's is the probability.

use bicorp_base::Both;
use bicorp_index::Thesaurus;
use bicorp_math::{Scored, SparseRows, argmax, ratio};
use rayon::prelude::*;

use super::classic::STANDARD;
use super::distance::{Distance, as_rows, summing_to_one};
use super::{Lists, Task};
use crate::baselines::parameters::THESAURUS;
use crate::contexts::transfer::Transfer;
use crate::index::LemmaIndex;
use crate::index::expressions::Expression;
use crate::problem::Problem;

/// The occurrences of the concepts that both corpora mention, row by row.
pub(crate) fn concepts(problem: &Problem, thesaurus: &Thesaurus) -> Both<Vec<Expression>> {
    let Both { source, target } = problem.sides.as_ref().map(|index| concept_occurrences(index, thesaurus));
    let (source, target) =
        source.into_iter().zip(target).filter(|(a, b)| a.count().min(b.count()) > 0).unzip();
    Both::new(source, target)
}

/// A concept occurs where one of its names does, or a name of a concept directly below it.
fn concept_occurrences(index: &LemmaIndex, thesaurus: &Thesaurus) -> Vec<Expression> {
    let named = thesaurus.concepts().par_iter().map(|concept| -> Vec<_> {
        let keys =
            concept.names(index.corpus_index.analyzer.language()).filter_map(|(name, _)| index.key(name));
        keys.flat_map(|key| index.find(&key).occurrences).collect()
    });
    let mut found = vec![Expression::default(); thesaurus.concepts().len()];
    for (number, occurrences) in named.collect::<Vec<_>>().iter().enumerate() {
        for &concept in [&number].into_iter().chain(&thesaurus.concepts()[number].broader) {
            found[concept].occurrences.extend(occurrences);
        }
    }
    for concept in &mut found {
        concept.occurrences.sort_unstable();
        concept.occurrences.dedup();
    }
    found
}

pub(crate) fn rank(task: &Task, concepts: &Both<Vec<Expression>>) -> Lists {
    let problem = task.problem;
    let concepts = task.vectors(STANDARD.model, concepts.as_ref().map(Vec::as_slice));
    // A word's vector does not depend on its own entry, so an entry is held out without being removed.
    let seeds = task.seed_pairs().source;
    let held_out: Vec<_> =
        seeds.iter().step_by(seeds.len().div_ceil(THESAURUS.held_out).max(1)).cloned().collect();
    let asked = [&held_out, task.queries].concat();
    let vectors = task.vectors(STANDARD.model, Both::new(&asked, task.candidates));
    let models = Models::new(task.projected(&vectors, Transfer::All), vectors, concepts);

    let reciprocal_rank = |(entry, list): (&Expression, Vec<Scored>)| {
        let listed = problem.listed(&entry.lemmas).unwrap_or_default();
        let is_right = |found: &Scored| {
            listed
                .iter()
                .any(|&right| problem.candidates[right].lemmas == task.candidates[found.index].lemmas)
        };
        list.iter().position(is_right).map_or(0.0, |at| 1.0 / (at + 1) as f32)
    };
    let weight = |step: usize| step as f32 / THESAURUS.weight_steps as f32;
    let total_reciprocal_rank = |step| -> f32 {
        held_out
            .iter()
            .zip(models.mixed(0..held_out.len(), weight(step), THESAURUS.max_rank))
            .map(reciprocal_rank)
            .sum()
    };
    let best = argmax(&(0..=THESAURUS.weight_steps).map(total_reciprocal_rank).collect::<Vec<_>>());
    models.mixed(held_out.len()..asked.len(), weight(best), task.count)
}

/// The columns of the context model, and then those of the thesaurus's. Each has one for every target term.
struct Models {
    queries: SparseRows,
    candidates: SparseRows,
}

impl Models {
    fn new(projected: Both<SparseRows>, vectors: Both<SparseRows>, concepts: Both<SparseRows>) -> Models {
        let (restricted, whole) = (projected.target.normalized(), vectors.target.normalized());
        let near = Distance::Cosine.nearest(&vectors.source, &concepts.source, THESAURUS.nearest_concepts);
        let through_concepts = summing_to_one(as_rows(&near, concepts.source.height()))
            .times(&as_probabilities(concepts.target, &whole));
        let queries = as_probabilities(projected.source, &restricted).beside(&through_concepts);
        Models { queries, candidates: restricted.beside(&whole) }
    }

    /// The lists of some queries, when the thesaurus has this `weight` and the context model the rest.
    fn mixed(&self, queries: std::ops::Range<usize>, weight: f32, count: usize) -> Lists {
        let share = |column: usize| if column < self.queries.width() / 2 { 1.0 - weight } else { weight };
        let queries =
            self.queries.select(&queries.collect::<Vec<_>>()).map(|column, value| share(column) * value);
        Distance::Dot.nearest(&queries, &self.candidates, count)
    }
}

/// Scales each row so that its dot products with the candidates sum to 1.
fn as_probabilities(mut rows: SparseRows, candidates: &SparseRows) -> SparseRows {
    let all = candidates.sum_of(0..candidates.height());
    rows.update_rows(|_, columns, values| {
        let sum: f64 =
            columns.iter().zip(&*values).map(|(&at, &value)| all[at as usize] * f64::from(value)).sum();
        values.iter_mut().for_each(|value| *value = ratio(*value, sum as f32));
    });
    rows
}

#[cfg(test)]
mod tests {
    use bicorp_index::Concept;
    use bicorp_math::assert_near;

    use super::*;
    use crate::testing::{rows, test_pair};

    #[test]
    fn two_models_are_mixed() {
        // P(c|s) is (3/7, 4/7). The first candidate has P(t|c) = (5/8, 0), and 1/4 of the context model.
        let axes = || rows(&[[1.0, 0.0], [0.0, 1.0]]);
        let vectors = Both::new(rows(&[[3.0, 4.0]]), rows(&[[1.0, 0.0], [3.0, 4.0]]));
        let models = Models::new(Both::new(rows(&[[1.0, 3.0]]), axes()), vectors, Both::new(axes(), axes()));
        for (weight, expected) in [(0.0, 0.25), (1.0, 15.0 / 56.0), (0.5, 29.0 / 112.0)] {
            let [first, second] = models.mixed(0..1, weight, 5)[0][..] else { panic!() };
            assert_eq!(second.index, 0);
            assert_near(second.score, expected);
            assert_near(first.score, 1.0 - expected);
        }
    }

    #[test]
    fn a_concept_takes_the_occurrences_of_those_below_it() {
        let pair = test_pair(&["cat dog dog pet fish"], &["CAT DOG"], &[]);
        let concept = |name: &str, broader: &[usize]| Concept {
            preferred: vec![
                ("qaa".parse().unwrap(), name.into()),
                ("qab".parse().unwrap(), name.to_uppercase()),
            ],
            broader: broader.into(),
            ..Concept::default()
        };
        let all = vec![concept("pet", &[]), concept("cat", &[0]), concept("dog", &[0]), concept("fish", &[])];
        let found =
            concepts(&Problem::new(&pair, &[], &[], Default::default()), &Thesaurus::new("pets", all));
        let counts = found.map(|side| side.iter().map(Expression::count).collect::<Vec<_>>());
        assert_eq!(counts, Both::new(vec![4, 1, 2], vec![2, 1, 1]));
    }
}
