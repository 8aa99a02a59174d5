//! Documents whose class words leave in doubt, decided by an encoder that reads their openings.
//!
//! The openings of the surest documents give each class a centroid. A document's cosines with its own class's centroid
//! and with the others' are taken as two Gaussians of equal variance, which turns a cosine into a log-likelihood
//! ratio. So any encoder's scale will do, and one that cannot tell the classes apart changes nothing.

use bicorp_base::{Both, Progress, Result, Side};
use bicorp_index::CorpusPair;
use bicorp_math::{Matrix, argmax, dot, evenly_spaced, mean, members, ratio, softmax};
use bicorp_text::{Encoder, encode_texts};

use crate::similarity::parameters::DOUBT;

/// Weighs the encoder's evidence into the rows of `probabilities` that are unsure. Each row is of one of the
/// `documents`, and has a column for each class.
pub(crate) fn decide_doubts(
    pair: &CorpusPair,
    documents: &Both<Vec<usize>>,
    probabilities: &mut Both<Matrix>,
    encoder: &dyn Encoder,
    progress: &dyn Progress,
) -> Result<()> {
    let classes = probabilities.source.width();
    let best = probabilities
        .as_ref()
        .map(|all| all.rows().map(|row| (argmax(row), row[argmax(row)])).collect::<Vec<_>>());
    let (examples, doubtful) = select(
        &best,
        classes,
        |side, row| pair.opening(side, documents[side][row]).chars().count(),
        pair.encoding_allowance(),
    );
    if doubtful.is_empty() || examples.len() < 2 * classes {
        return Ok(());
    }
    let rows = [&examples[..], &doubtful].concat();
    let openings: Vec<String> =
        rows.iter().map(|&(side, row)| pair.opening(side, documents[side][row])).collect();
    let mut vectors = encode_texts(encoder, &openings, progress)?;
    // Centring removes what all of a language's texts share.
    for side in Side::BOTH {
        let own: Vec<usize> = (0..rows.len()).filter(|&at| rows[at].0 == side).collect();
        let centred = vectors.select(&own).centred().normalized();
        own.iter().zip(centred.rows()).for_each(|(&at, row)| vectors.row_mut(at).copy_from_slice(row));
    }
    let labels: Vec<usize> = examples.iter().map(|&(side, row)| best[side][row].0).collect();
    let cosines = centroid_cosines(&vectors, &labels, classes);
    let slope = DOUBT.weight * separation(&cosines, &labels);
    for (&(side, row), cosines) in doubtful.iter().zip(cosines.rows().skip(examples.len())) {
        let row = probabilities[side].row_mut(row);
        row.iter_mut()
            .zip(cosines)
            .for_each(|(cell, cosine)| *cell = cell.max(f32::MIN_POSITIVE).ln() + slope * cosine);
        softmax(row, 1.0);
    }
    Ok(())
}

type Rows = Vec<(Side, usize)>;

/// Sure examples of each class on each side, and the least sure rows, as far as the `allowance` goes. `best` holds
/// each row's likeliest class with its probability.
fn select(
    best: &Both<Vec<(usize, f32)>>,
    classes: usize,
    cost: impl Fn(Side, usize) -> usize,
    mut allowance: usize,
) -> (Rows, Rows) {
    let all: Rows =
        Side::BOTH.into_iter().flat_map(|side| (0..best[side].len()).map(move |row| (side, row))).collect();
    let (sure, mut doubtful): (Rows, Rows) =
        all.iter().partition(|&&(side, row)| best[side][row].1 >= DOUBT.confident);
    doubtful.sort_by(|one, other| best[one.0][one.1].1.total_cmp(&best[other.0][other.1].1));
    let usual_cost =
        mean(evenly_spaced(&all, 100).iter().map(|&(side, row)| cost(side, row) as f64)).max(1.0);
    let strata: Vec<usize> = sure.iter().map(|&(side, row)| 2 * best[side][row].0 + side as usize).collect();
    let affordable = (allowance as f64 / usual_cost) as usize / 2;
    let each = (affordable / (2 * classes)).min(DOUBT.examples);
    let examples =
        members(&strata, 2 * classes).into_iter().flat_map(|members| evenly_spaced(&members, each));
    let mut fits = |&(side, row): &(Side, usize)| {
        allowance.checked_sub(cost(side, row)).map(|left| allowance = left).is_some()
    };
    let examples = examples.map(|at| sure[at]).take_while(&mut fits).collect();
    (examples, doubtful.into_iter().take_while(fits).collect())
}

/// Each vector's cosine with each class's centroid. The first vectors have `labels`, and are left out of their own.
fn centroid_cosines(vectors: &Matrix, labels: &[usize], classes: usize) -> Matrix {
    let mut sums = Matrix::zeros(classes, vectors.width());
    for (vector, &label) in vectors.rows().zip(labels) {
        sums.row_mut(label).iter_mut().zip(vector).for_each(|(sum, value)| *sum += value);
    }
    Matrix::from_fn(vectors.height(), classes, |at, class| {
        let (vector, sum) = (vectors.row(at), sums.row(class));
        let (product, square) = (dot(vector, sum), dot(sum, sum));
        let own = if labels.get(at) == Some(&class) {
            dot(vector, vector)
        } else {
            return ratio(product, square.sqrt());
        };
        let rest = square - 2.0 * product + own;
        if rest > 1e-4 { (product - own) / rest.sqrt() } else { 0.0 }
    })
}

/// (μ₁ − μ₀) / σ², of the examples' cosines with their own class and with the others; 0 if it is negative.
fn separation(cosines: &Matrix, labels: &[usize]) -> f32 {
    let cells = |is_own: bool| {
        let rows = cosines.rows().zip(labels);
        rows.flat_map(move |(row, &label)| {
            row.iter()
                .enumerate()
                .filter(move |cell| (cell.0 == label) == is_own)
                .map(|cell| f64::from(*cell.1))
        })
    };
    let [own, other] = [true, false].map(|is_own| mean(cells(is_own)));
    let variance = mean(
        cells(true).map(|cell| (cell - own).powi(2)).chain(cells(false).map(|cell| (cell - other).powi(2))),
    );
    ((own - other).max(0.0) / (variance + DOUBT.min_deviation.powi(2))) as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_vectors_that_tell_the_classes_apart_have_weight() {
        let labels: Vec<usize> = (0..20).map(|at| at % 2).collect();
        let slope = |axis: fn(usize) -> usize| {
            let vectors = Matrix::from_fn(20, 20, |row, column| f32::from(column == axis(row)));
            separation(&centroid_cosines(&vectors, &labels, 2), &labels)
        };
        assert!(slope(|row| row % 2) > 100.0);
        // Each example is left out of its own centroid, or these would seem to agree with their classes.
        assert_eq!(slope(|row| row), 0.0);
    }

    #[test]
    fn the_least_sure_rows_get_what_the_examples_leave() {
        let rows: Vec<(usize, f32)> =
            (0..40).map(|at| (at % 2, if at < 20 { 1.0 } else { at as f32 / 60.0 })).collect();
        let (examples, doubtful) = select(&Both::new(rows, Vec::new()), 2, |_, _| 10, 80);
        assert_eq!(examples, [(Side::Source, 0), (Side::Source, 1)]);
        assert_eq!(doubtful, (20..26).map(|row| (Side::Source, row)).collect::<Vec<_>>());
    }
}
