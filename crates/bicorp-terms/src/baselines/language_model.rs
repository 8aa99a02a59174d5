//! Shao and Ng (2004): a word's context is a query, and each candidate's context a document with a
//! language model. That ranking is combined with one by transliteration.

use bicorp_base::Both;
use bicorp_math::{Scored, SparseRows, Top, ratio};
use rayon::prelude::*;

use super::distance::{Distance, summing_to_one};
use super::transliteration::{Transliteration, letters};
use super::{Lists, Task};
use crate::baselines::parameters::LANGUAGE_MODEL;
use crate::contexts::{Context, ContextModel};

const MODEL: ContextModel = ContextModel {
    context: Context::Window { radius: LANGUAGE_MODEL.radius },
    association: |counts| counts.joint,
};

pub(crate) fn rank(task: &Task) -> Lists {
    let sides = &task.problem.sides;
    let counts = task.vectors(MODEL, task.expressions());
    // A word's count is shared among its translations.
    let back = summing_to_one(task.problem.seeds().transposed().map(|_, _| 1.0));
    let terms = &sides.target.corpus_index.vocabulary().terms;
    let mut corpus = SparseRows::new(terms.len());
    let counted = (0..).zip(&sides.target.term_counts).filter(|&(at, _)| !terms[at as usize].is_stop);
    corpus.push(counted.map(|(at, &count)| (at, count as f32)));
    let by_context = query_likelihood(&counts.source, counts.target.times(&back), corpus.times(&back));

    let spellings = |expressions: Both<&[_]>| {
        Both::from_fn(|side| {
            expressions[side].iter().map(|one| letters(&sides[side], one)).collect::<Vec<_>>()
        })
    };
    let model = Transliteration::learn(&spellings(task.seed_pairs().as_ref().map(Vec::as_slice)));
    let Both { source, target } = spellings(task.expressions());
    let combine = |(query, by_context): (&Vec<u8>, Vec<Scored>)| {
        by_mean_rank(&by_context, &model.likeliest(query, &target, LANGUAGE_MODEL.depth), task.count)
    };
    source.par_iter().zip(by_context).map(combine).collect()
}

/// Scores by log P(query | document), less the part that is the same for all documents. `corpus` is one row.
fn query_likelihood(queries: &SparseRows, documents: SparseRows, corpus: SparseRows) -> Lists {
    let background = summing_to_one(corpus).sum_of([0]);
    let gain = |word: usize, share: f32| {
        ratio(
            LANGUAGE_MODEL.document_weight * share,
            (1.0 - LANGUAGE_MODEL.document_weight) * background[word] as f32,
        )
        .ln_1p()
    };
    Distance::Dot.nearest(queries, &summing_to_one(documents).map(gain), LANGUAGE_MODEL.depth)
}

/// The candidates that both lists have, scored by the reciprocal of their mean rank.
fn by_mean_rank(one: &[Scored], other: &[Scored], count: usize) -> Vec<Scored> {
    let scored = |(rank, found): (usize, &Scored)| {
        let other_rank = 1 + other.iter().position(|same| same.index == found.index)?;
        Some((found.index, 2.0 / (rank + other_rank) as f32))
    };
    Top::of(count, (1..).zip(one).filter_map(scored))
}

#[cfg(test)]
mod tests {
    use bicorp_math::assert_near;

    use super::*;
    use crate::testing::rows;

    #[test]
    fn scores_differ_as_the_logarithms_of_the_likelihoods() {
        // The smoothed models are (0.7, 0.3) and (0.4, 0.6).
        let found =
            query_likelihood(&rows(&[[2.0, 1.0]]), rows(&[[3.0, 0.0], [1.0, 1.0]]), rows(&[[2.0, 6.0]]));
        let [first, second] = found[0][..] else { panic!() };
        assert_eq!(first.index, 0);
        assert_near(first.score - second.score, (0.7 * 0.7 * 0.3 / (0.4 * 0.4 * 0.6f64)).ln());
    }

    #[test]
    fn only_candidates_of_both_lists_stay() {
        let list = |ids: [usize; 3]| ids.map(|index| Scored { index, score: 0.0 });
        let found = by_mean_rank(&list([7, 8, 9]), &list([8, 5, 7]), 5);
        assert_eq!(found, [Scored { index: 8, score: 2.0 / 3.0 }, Scored { index: 7, score: 0.5 }]);
    }
}
