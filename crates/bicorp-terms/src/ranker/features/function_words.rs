//! Function-word profiles: the function words before and after an expression show its part of speech. Ridge
//! regression on the dictionary maps profiles from the source language to the target.

use bicorp_base::Both;
use bicorp_math::{Matrix, Top, dot, normalize};
use faer::linalg::solvers::Solve;
use faer::{Mat, MatRef};

use crate::index::LemmaIndex;
use crate::index::expressions::{Expression, Occurrence};
use crate::problem::Problem;
use crate::ranker::parameters::FUNCTION_WORDS;

/// A neighbour is one of the function words, any other word, or punctuation.
const OTHER_WORD: usize = FUNCTION_WORDS.count;
const KINDS: usize = OTHER_WORD + 2;
const PUNCTUATION: usize = KINDS - 1;
const WIDTH: usize = 2 * KINDS;

pub(super) type Profile = [f32; WIDTH];

pub(super) struct FunctionWordProfiles {
    /// The kind of neighbour that each term is.
    kinds: Both<Vec<u8>>,
    /// The mean profile of the words that the map was fitted on.
    centres: Both<Vec<f32>>,
    /// From a source profile to the one expected of its translation: a row for each column of that.
    map: Matrix,
}

impl FunctionWordProfiles {
    pub fn new(problem: &Problem, frequent: &[Expression]) -> FunctionWordProfiles {
        let kinds = problem.sides.as_ref().map(|index| {
            let mut kinds = vec![OTHER_WORD as u8; index.vocabulary_size()];
            let function_words =
                Top::of(FUNCTION_WORDS.count, index.term_frequencies().into_iter().enumerate());
            (0..).zip(function_words).for_each(|(kind, word)| kinds[word.index] = kind);
            kinds
        });
        let pairs = frequent.iter().filter_map(|word| {
            let listed = problem.listed(&word.lemmas)?.iter().map(|&id| &problem.candidates[id]);
            Some(Both::new(word, listed.max_by_key(|candidate| candidate.count())?))
        });
        let pairs: Vec<Both<&Expression>> = pairs.collect();
        let profiles = Both::from_fn(|side| {
            let mut profiles = Matrix::zeros(pairs.len(), WIDTH);
            profiles.update_rows(|at, row| {
                row.copy_from_slice(&profile(&problem.sides[side], &kinds[side], pairs[at][side]));
            });
            profiles
        });
        let centres = profiles.as_ref().map(Matrix::column_means);
        let centred = profiles.map(Matrix::centred);
        FunctionWordProfiles {
            kinds,
            centres,
            map: ridge_regression(centred.source.view(), centred.target.view()),
        }
    }

    /// The profile expected of a query's translation, at length 1. It is all zeros if the query does not occur.
    pub fn predict(&self, source: &LemmaIndex, query: &Expression) -> Profile {
        let mut own = profile(source, &self.kinds.source, query);
        if query.count() > 0 {
            own.iter_mut().zip(&self.centres.source).for_each(|(value, centre)| *value -= centre);
        }
        let mut predicted = std::array::from_fn(|column| dot(&own, self.map.row(column)));
        normalize(&mut predicted);
        predicted
    }

    /// A candidate's profile, centred and at length 1.
    pub fn of_candidate(&self, target: &LemmaIndex, candidate: &Expression) -> Profile {
        let mut own = profile(target, &self.kinds.target, candidate);
        own.iter_mut().zip(&self.centres.target).for_each(|(value, centre)| *value -= centre);
        normalize(&mut own);
        own
    }
}

/// The square roots of the counts of each kind of neighbour, before and after, at length 1.
fn profile(index: &LemmaIndex, kinds: &[u8], expression: &Expression) -> Profile {
    let mut counts = [0.0_f32; WIDTH];
    let kind = |position: usize| usize::from(kinds[index.terms[position] as usize]);
    for span in expression.sample(FUNCTION_WORDS.occurrences).map(Occurrence::positions) {
        counts[if index.continues(span.start) { kind(span.start - 1) } else { PUNCTUATION }] += 1.0;
        counts[KINDS + if index.continues(span.end) { kind(span.end) } else { PUNCTUATION }] += 1.0;
    }
    counts = counts.map(f32::sqrt);
    normalize(&mut counts);
    counts
}

/// Ridge regression of the rows of `to` on those of `from`: ((XᵀX + λI)⁻¹ XᵀY)ᵀ.
fn ridge_regression(from: MatRef<f32>, to: MatRef<f32>) -> Matrix {
    let squares =
        from.transpose() * from + Mat::<f32>::identity(WIDTH, WIDTH) * f64::from(FUNCTION_WORDS.ridge);
    let map = squares.partial_piv_lu().solve(from.transpose() * to);
    Matrix::from_fn(WIDTH, WIDTH, |row, column| map[(column, row)])
}
