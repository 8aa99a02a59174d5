//! The classic way to use context vectors: one recipe, one transfer and one distance.
//!
//! Scores are computed for a few queries at a time, so nothing is V × V.

use std::ops::Range;

use super::bridge::{Bridge, Transfer};
use super::contexts::Recipe;
use super::expressions::Expression;
use super::problem::Problem;
use crate::math::product::add_products;
use crate::math::{Scored, SparseRows, neighbours, ratio};

/// How two vectors are compared. A higher score is always nearer.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Distance {
    Cosine,
    /// Σvw / (Σv² + Σw² − Σvw).
    Jaccard,
    /// Minus the city-block distance, after scaling each vector to sum 1.
    CityBlock,
}

impl Distance {
    /// The best `count` candidates for each query, best first, of those that share a column with it.
    pub fn nearest(self, queries: SparseRows, candidates: SparseRows, count: usize) -> Vec<Vec<Scored>> {
        let (height, width) = (queries.height(), candidates.height());
        let search = |overlaps: &(dyn Fn(Range<usize>, &mut [f32]) + Sync),
                      score: &(dyn Fn(usize, usize, f32) -> f32 + Sync)| {
            neighbours::exact(height, width, count, |rows, block| {
                overlaps(rows.clone(), block);
                for (query, row) in rows.zip(block.chunks_mut(width.max(1))) {
                    for (candidate, value) in row.iter_mut().enumerate() {
                        *value =
                            if *value > 0.0 { score(query, candidate, *value) } else { f32::NEG_INFINITY };
                    }
                }
            })
        };
        if let Distance::CityBlock = self {
            let (queries, postings) = (summing_to_one(queries), summing_to_one(candidates).transposed());
            let shared_mass = |rows: Range<usize>, block: &mut [f32]| {
                for (query, sums) in rows.zip(block.chunks_mut(width.max(1))) {
                    for (column, value) in queries.row(query).iter() {
                        postings
                            .row(column as usize)
                            .iter()
                            .for_each(|(at, other)| sums[at as usize] += value.min(other));
                    }
                }
            };
            return search(&shared_mass, &|_, _, shared| 2.0 * shared - 2.0);
        }
        let squares = |rows: &SparseRows| -> Vec<f32> {
            rows.rows().map(|row| row.values.iter().map(|value| value * value).sum()).collect()
        };
        let (left, right) = (squares(&queries), squares(&candidates));
        let products = |rows, block: &mut [f32]| add_products(&queries, rows, &candidates, width, 1.0, block);
        search(&products, &|query, candidate, dot| match self {
            Distance::Jaccard => dot / (left[query] + right[candidate] - dot),
            _ => dot / (left[query] * right[candidate]).sqrt(),
        })
    }
}

fn summing_to_one(mut rows: SparseRows) -> SparseRows {
    rows.update_rows(|_, _, values| {
        let sum: f32 = values.iter().sum();
        values.iter_mut().for_each(|value| *value = ratio(*value, sum));
    });
    rows
}

/// A whole method of the classic kind.
pub(crate) struct ContextMethod {
    pub recipe: Recipe,
    pub transfer: Transfer,
    pub distance: Distance,
}

impl ContextMethod {
    /// The best `count` of the target's words for each source expression.
    pub fn rank(&self, problem: &Problem, queries: &[Expression], count: usize) -> Vec<Vec<Scored>> {
        let bridge = Bridge::new(&problem.seeds(), self.transfer, &problem.sides);
        let queries = bridge.carry(&self.recipe.vectors(&problem.sides.source, queries));
        let candidates = bridge.restrict(&self.recipe.vectors(&problem.sides.target, problem.words()));
        self.distance.nearest(queries, candidates, count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lexicon::contexts::Context;
    use crate::lexicon::test_pair;
    use crate::math::assert_near;

    #[test]
    fn distances_of_a_worked_pair() {
        let query = SparseRows::from_cells(1, 3, vec![(0, 0, 3.0), (0, 1, 4.0)]);
        let candidates = SparseRows::from_cells(2, 3, vec![(0, 2, 1.0), (1, 0, 1.0)]);
        for (distance, expected) in
            [(Distance::Cosine, 0.6), (Distance::Jaccard, 3.0 / 23.0), (Distance::CityBlock, -8.0 / 7.0)]
        {
            let [best] = distance.nearest(query.clone(), candidates.clone(), 5)[0][..] else { panic!() };
            assert_eq!(best.index, 1);
            assert_near(best.score, expected);
        }
    }

    #[test]
    fn a_word_is_translated_by_its_company() {
        let pair = test_pair(
            &["aa xx bb", "cc zz"],
            &["CC ZZ", "BB XX AA"],
            &[("aa", "AA"), ("bb", "BB"), ("cc", "CC")],
        );
        let problem = Problem::new(&pair, &[], &[]);
        let recipe = Recipe { context: Context::Sentence, stop_words: true, association: |cell| cell.joint };
        let method = ContextMethod { recipe, transfer: Transfer::All, distance: Distance::Cosine };
        let query = problem.sides.source.find(&problem.sides.source.key("xx").unwrap());
        let best = method.rank(&problem, &[query], 1)[0][0];
        assert_eq!(problem.sides.target.usage(&problem.candidates[best.index]).text, "XX");
        assert_near(best.score, 1.0);
    }
}
