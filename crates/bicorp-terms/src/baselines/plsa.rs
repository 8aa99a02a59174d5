//! Multilingual probabilistic latent semantic analysis (Gaussier et al. 2004): latent classes are learnt
//! from the contexts of the dictionary's pairs in both corpora, and words are compared by the Fisher kernel.

use std::ops::Range;

use bicorp_base::Both;
use bicorp_math::random::seeded;
use bicorp_math::{Matrix, SparseRows, dot, ratio};
use rand::RngExt;

use super::classic::WINDOW;
use super::distance::{best_positive, summing_to_one};
use super::{Lists, Task};
use crate::baselines::parameters::PLSA;
use crate::contexts::ContextModel;
use crate::contexts::transfer::Transfer;
use crate::index::expressions::Expression;

const MODEL: ContextModel = ContextModel { context: WINDOW, association: |counts| counts.joint };
const SEED: u64 = 0;

pub(crate) fn rank(task: &Task) -> Lists {
    let counts = |expressions: Both<&[Expression]>| {
        task.projected(&task.vectors(MODEL, expressions), Transfer::MostFrequent)
    };
    let Both { source, target } = counts(task.seed_pairs().as_ref().map(Vec::as_slice));
    let pairs = SparseRows::build(source.height(), source.width(), |pair, sums| {
        [&source, &target].iter().for_each(|side| sums.add_row(side.row(pair), 1.0));
    });
    let model = Model::learn(&pairs);
    model.nearest(&counts(task.expressions()).map(|counts| model.fold_in(counts)), task.count)
}

struct Model {
    /// P(context word | class), with a row for each word.
    words: Matrix,
    /// P(class).
    priors: Vec<f32>,
}

/// Expressions folded into the model.
struct Folded {
    /// P(class | expression).
    classes: Matrix,
    /// Each context word's share of the context, over the share that the model expects.
    ratios: SparseRows,
}

impl Model {
    fn learn(counts: &SparseRows) -> Model {
        let (mut random, by_word) = (seeded(SEED, 0), counts.transposed());
        let mut draw =
            |height| Matrix::from_fn(height, PLSA.classes, |_, _| random.random_range(PLSA.smoothing..1.0));
        let (mut classes, mut words) =
            (normalize_rows(draw(counts.height())), normalize_columns(draw(counts.width())));
        for _ in 0..PLSA.training_iterations {
            (classes, words) = (
                normalize_rows(expected_counts(counts, &classes, &words)),
                normalize_columns(expected_counts(&by_word, &words, &classes)),
            );
        }
        let sizes = expected_counts(&by_word, &words, &classes).column_means();
        let total: f32 = sizes.iter().sum();
        Model { words, priors: sizes.iter().map(|size| size / total).collect() }
    }

    fn fold_in(&self, counts: SparseRows) -> Folded {
        let mut classes = Matrix::from_fn(counts.height(), self.priors.len(), |_, class| self.priors[class]);
        for _ in 0..PLSA.folding_iterations {
            classes = normalize_rows(expected_counts(&counts, &classes, &self.words));
        }
        self.folded(counts, classes)
    }

    fn folded(&self, counts: SparseRows, classes: Matrix) -> Folded {
        let mut ratios = summing_to_one(counts);
        ratios.update_rows(|row, words, shares| {
            for (&word, share) in words.iter().zip(shares) {
                *share /= dot(classes.row(row), self.words.row(word as usize));
            }
        });
        Folded { classes, ratios }
    }

    /// Scores by the kernel, scaled so that an expression has 1 with itself. With classes z and context
    /// words w it is Σ P(z|a) P(z|b) / P(z) + Σ P̂(w|a) P̂(w|b) Σ P(z|a,w) P(z|b,w) / P(w|z).
    fn nearest(&self, sides: &Both<Folded>, count: usize) -> Lists {
        let Both { source, target } = sides;
        let inverse_priors: Vec<f32> = self.priors.iter().map(|prior| prior.recip()).collect();
        let lengths = sides.as_ref().map(|Folded { classes, ratios }| -> Vec<f32> {
            let length = |(row, classes): (usize, &[f32])| {
                let (squares, words) = (products(classes, classes), ratios.row(row).iter());
                let words =
                    words.map(|(word, value)| value * value * dot(&squares, self.words.row(word as usize)));
                (dot(&squares, &inverse_priors) + words.sum::<f32>()).sqrt()
            };
            classes.rows().enumerate().map(length).collect()
        });
        let (postings, width) = (target.ratios.transposed(), target.classes.height());
        let kernels = |queries: Range<usize>, block: &mut [f32]| {
            let rows = queries.zip(block.chunks_mut(width));
            for (query, sums) in rows.filter(|(query, _)| !source.ratios.row(*query).is_empty()) {
                let weights = products(source.classes.row(query), &inverse_priors);
                sums.iter_mut()
                    .zip(target.classes.rows())
                    .for_each(|(sum, classes)| *sum = dot(&weights, classes));
                for (word, ratio) in source.ratios.row(query).iter() {
                    let weights = products(source.classes.row(query), self.words.row(word as usize));
                    for (at, other) in postings.row(word as usize).iter() {
                        sums[at as usize] += ratio * other * dot(&weights, target.classes.row(at as usize));
                    }
                }
            }
        };
        best_positive(source.classes.height(), width, count, kernels, |query, candidate, kernel| {
            let has_context = !target.ratios.row(candidate).is_empty();
            if has_context {
                kernel / (lengths.source[query] * lengths.target[candidate])
            } else {
                f32::NEG_INFINITY
            }
        })
    }
}

fn products(left: &[f32], right: &[f32]) -> Vec<f32> {
    left.iter().zip(right).map(|(left, right)| left * right).collect()
}

/// How much of each row's counts falls to each class, given the factors of the rows and of the columns.
fn expected_counts(counts: &SparseRows, rows: &Matrix, columns: &Matrix) -> Matrix {
    let mut expected = Matrix::zeros(rows.height(), rows.width());
    expected.update_rows(|row, sums| {
        for (column, count) in counts.row(row).iter() {
            let column = columns.row(column as usize);
            let scale = ratio(count, dot(rows.row(row), column));
            sums.iter_mut().zip(column).for_each(|(sum, factor)| *sum += scale * factor);
        }
        sums.iter_mut().zip(rows.row(row)).for_each(|(sum, factor)| *sum = *sum * factor + PLSA.smoothing);
    });
    expected
}

fn normalize_rows(mut matrix: Matrix) -> Matrix {
    matrix.update_rows(|_, row| {
        let sum: f32 = row.iter().sum();
        row.iter_mut().for_each(|value| *value /= sum);
    });
    matrix
}

fn normalize_columns(matrix: Matrix) -> Matrix {
    normalize_rows(matrix.transposed()).transposed()
}

#[cfg(test)]
mod tests {
    use bicorp_math::assert_near;

    use super::*;
    use crate::testing::rows;

    fn matrix(values: &[f32]) -> Matrix {
        Matrix::new(values.len() / 2, 2, values.to_vec()).unwrap()
    }

    fn model() -> Model {
        Model { words: matrix(&[0.75, 0.25, 0.25, 0.75]), priors: vec![0.5, 0.5] }
    }

    #[test]
    fn counts_are_shared_among_the_classes() {
        // The first class takes 3/4 of the first word's 8, and 1/4 of the second's 4.
        let expected = expected_counts(&rows(&[[8.0, 4.0]]), &matrix(&[0.5, 0.5]), &model().words);
        assert_near(expected.row(0)[0] - PLSA.smoothing, 7.0);
        assert_near(expected.row(0)[1] - PLSA.smoothing, 5.0);
    }

    #[test]
    fn the_fisher_kernel_of_a_worked_pair() {
        let model = model();
        let query = model.folded(rows(&[[2.0, 0.0]]), matrix(&[1.0, 0.0]));
        let candidate = model.folded(rows(&[[1.0, 1.0]]), matrix(&[0.5, 0.5]));
        // Together they have 1 + 1/2, the query with itself 2 + 4/3, and the candidate 1 + 1/2.
        let score = model.nearest(&Both::new(query, candidate), 1)[0][0].score;
        assert_near(score, 1.5 / (10.0 / 3.0 * 1.5f64).sqrt());
    }
}
