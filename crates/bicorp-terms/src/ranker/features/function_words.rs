//! Function-word profiles: the function words before and after an expression show its part of speech. Ridge
//! regression on the dictionary maps profiles from the source language to the target.

use bicorp_base::Both;
use bicorp_math::{Matrix, Top, normalize};
use faer::linalg::solvers::Solve;
use faer::{Mat, MatRef};

use crate::index::LemmaIndex;
use crate::index::expressions::Expression;
use crate::index::parameters::SAMPLES;
use crate::problem::Problem;
use crate::ranker::parameters::FUNCTION_WORDS;

/// A neighbour is one of the function words, any other word, or punctuation.
const OTHER_WORD: usize = FUNCTION_WORDS.count;
const KINDS: usize = OTHER_WORD + 2;
const PUNCTUATION: usize = KINDS - 1;
const WIDTH: usize = 2 * KINDS;

pub(super) struct FunctionWordProfiles {
    /// The kind of neighbour that each term is.
    kinds: Both<Vec<u8>>,
    source_centre: Vec<f32>,
    /// From a source profile to the one expected of its translation: a row for each column of that.
    map: Matrix,
    /// Each candidate's profile, centred and at length 1.
    pub candidates: Matrix,
}

impl FunctionWordProfiles {
    pub fn new(problem: &Problem, frequent: &[Expression]) -> FunctionWordProfiles {
        let kinds = problem.sides.as_ref().map(|index| {
            let mut kinds = vec![OTHER_WORD as u8; index.term_count()];
            let function_words =
                Top::of(FUNCTION_WORDS.count, index.term_frequencies().into_iter().enumerate());
            (0..).zip(function_words).for_each(|(kind, word)| kinds[word.index] = kind);
            kinds
        });
        let mut source = profiles(&problem.sides.source, &kinds.source, frequent);
        let mut target = profiles(&problem.sides.target, &kinds.target, &problem.candidates);
        let source_centre = centre(&source, frequent.len());
        subtract(&mut source, &source_centre);
        let target_centre = centre(&target, frequent.len().min(problem.words().len()));
        subtract(&mut target, &target_centre);

        let most_frequent = |word: &Expression| {
            let listed = problem.listed(&word.lemmas)?.iter().copied();
            listed.max_by_key(|&candidate| problem.candidates[candidate].count())
        };
        let (words, translations): (Vec<usize>, Vec<usize>) =
            frequent.iter().enumerate().filter_map(|(at, word)| Some((at, most_frequent(word)?))).unzip();
        let map = ridge_regression(source.select(&words).view(), target.select(&translations).view());
        FunctionWordProfiles { kinds, source_centre, map, candidates: target.normalized() }
    }

    /// The profile expected of each query's translation, at length 1.
    pub fn predict(&self, problem: &Problem, queries: &[Expression]) -> Matrix {
        let mut own = profiles(&problem.sides.source, &self.kinds.source, queries);
        subtract(&mut own, &self.source_centre);
        let mapped = |rows, block: &mut [f32]| own.add_products(rows, &self.map, WIDTH, 1.0, block);
        Matrix::from_blocks(queries.len(), WIDTH, mapped).normalized()
    }
}

/// The square roots of the counts of each kind of neighbour, before and after, at length 1.
fn profiles(index: &LemmaIndex, kinds: &[u8], expressions: &[Expression]) -> Matrix {
    let mut profiles = Matrix::zeros(expressions.len(), WIDTH);
    profiles.update_rows(|row, counts| {
        let kind = |position: usize| usize::from(kinds[index.terms[position] as usize]);
        for occurrence in
            expressions[row].sample(SAMPLES.function_words).map(|occurrence| occurrence.positions())
        {
            counts
                [if index.continues(occurrence.start) { kind(occurrence.start - 1) } else { PUNCTUATION }] +=
                1.0;
            counts
                [KINDS + if index.continues(occurrence.end) { kind(occurrence.end) } else { PUNCTUATION }] +=
                1.0;
        }
        counts.iter_mut().for_each(|count| *count = count.sqrt());
        normalize(counts);
    });
    profiles
}

/// The mean of the first `count` rows.
fn centre(rows: &Matrix, count: usize) -> Vec<f32> {
    (0..WIDTH).map(|column| rows.rows().take(count).map(|row| row[column] / count as f32).sum()).collect()
}

/// An expression that does not occur keeps its row of zeros.
fn subtract(rows: &mut Matrix, centre: &[f32]) {
    rows.update_rows(|_, row| {
        if row.iter().any(|&value| value > 0.0) {
            row.iter_mut().zip(centre).for_each(|(value, centre)| *value -= centre);
        }
    });
}

/// Ridge regression of the rows of `to` on those of `from`: ((XᵀX + λI)⁻¹ XᵀY)ᵀ.
fn ridge_regression(from: MatRef<f32>, to: MatRef<f32>) -> Matrix {
    let squares =
        from.transpose() * from + Mat::<f32>::identity(WIDTH, WIDTH) * f64::from(FUNCTION_WORDS.ridge);
    let map = squares.partial_piv_lu().solve(from.transpose() * to);
    Matrix::from_fn(WIDTH, WIDTH, |row, column| map[(column, row)])
}
