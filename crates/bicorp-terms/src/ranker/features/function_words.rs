//! Whether two expressions are the same part of speech, judged by the stop words beside them.

use bicorp_base::Both;
use bicorp_math::{Matrix, Top, normalize};
use faer::linalg::solvers::Solve;
use faer::{Mat, MatRef};

use crate::index::Index;
use crate::index::expressions::Expression;
use crate::problem::Problem;

/// The most frequent terms of a corpus, which are its grammar words. Two more kinds of neighbour follow:
/// any other word, and punctuation.
const MARKERS: usize = 46;
const KINDS: usize = MARKERS + 2;
const WIDTH: usize = 2 * KINDS;
const READ_PLACES: usize = 300;
/// Holds the map towards 0, in words' worth of evidence.
const RIDGE: f32 = 3.0;

pub(crate) struct Manner {
    /// The kind of neighbour that each term is.
    kinds: Both<Vec<u8>>,
    source_centre: Vec<f32>,
    /// From a source profile to the one expected of its translation: a row for each column of that.
    map: Matrix,
    /// Each candidate's profile, centred and at length 1.
    pub candidates: Matrix,
}

impl Manner {
    pub fn new(problem: &Problem, frequent: &[Expression]) -> Manner {
        let kinds = problem.sides.as_ref().map(|index| {
            let mut kinds = vec![MARKERS as u8; index.term_count()];
            let markers = Top::of(MARKERS, index.term_shares().into_iter().enumerate());
            (0..).zip(markers).for_each(|(kind, marker)| kinds[marker.index] = kind);
            kinds
        });
        let mut source = profiles(&problem.sides.source, &kinds.source, frequent);
        let mut target = profiles(&problem.sides.target, &kinds.target, &problem.candidates);
        let source_centre = centre(&source, frequent.len());
        subtract(&mut source, &source_centre);
        let target_centre = centre(&target, frequent.len().min(problem.words().len()));
        subtract(&mut target, &target_centre);

        let commonest = |word: &Expression| {
            let listed = problem.listed(&word.lemmas)?.iter().copied();
            listed.max_by_key(|&candidate| problem.candidates[candidate].count())
        };
        let (words, translations): (Vec<usize>, Vec<usize>) =
            frequent.iter().enumerate().filter_map(|(at, word)| Some((at, commonest(word)?))).unzip();
        let map = regression(source.select(&words).view(), target.select(&translations).view());
        Manner { kinds, source_centre, map, candidates: target.normalized() }
    }

    /// The profile expected of each query's translation, at length 1.
    pub fn expected(&self, problem: &Problem, queries: &[Expression]) -> Matrix {
        let mut own = profiles(&problem.sides.source, &self.kinds.source, queries);
        subtract(&mut own, &self.source_centre);
        let carry = |rows, block: &mut [f32]| own.add_products(rows, &self.map, WIDTH, 1.0, block);
        Matrix::from_blocks(queries.len(), WIDTH, carry).normalized()
    }
}

/// The roots of the shares of each kind of neighbour, before and after.
fn profiles(index: &Index, kinds: &[u8], expressions: &[Expression]) -> Matrix {
    let mut profiles = Matrix::zeros(expressions.len(), WIDTH);
    profiles.update_rows(|row, counts| {
        let kind = |position: usize| usize::from(kinds[index.terms[position] as usize]);
        for place in expressions[row].spread(READ_PLACES).map(|place| place.positions()) {
            counts[if index.runs_on(place.start) { kind(place.start - 1) } else { KINDS - 1 }] += 1.0;
            counts[KINDS + if index.runs_on(place.end) { kind(place.end) } else { KINDS - 1 }] += 1.0;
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

/// Ridge regression of the rows of `to` on those of `from`, transposed.
fn regression(from: MatRef<f32>, to: MatRef<f32>) -> Matrix {
    let squares = from.transpose() * from + Mat::<f32>::identity(WIDTH, WIDTH) * f64::from(RIDGE);
    let map = squares.partial_piv_lu().solve(from.transpose() * to);
    Matrix::from_fn(WIDTH, WIDTH, |row, column| map[(column, row)])
}
