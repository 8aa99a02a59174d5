//! The leave-one-out and 10-fold cross-validation errors of k-NN.

use bicorp_base::{Error, Result, check_positive};
use bicorp_math::Matrix;
use bicorp_math::random::seeded;
use bicorp_topics::cross_validated_error;
use rand::seq::SliceRandom;
use serde::Serialize;

/// As in Marteau and Ke's experiments.
const FOLDS: usize = 10;

/// The share of items that k-NN gives the wrong class.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct NeighbourErrors {
    /// The items classified.
    pub documents: usize,
    /// When each is classified from all the others.
    pub leave_one_out: f64,
    /// When each random tenth is classified from the other nine.
    pub ten_fold: f64,
}

/// Both errors of `neighbours`-NN, given the items' similarity and true classes.
///
/// # Errors
/// If the matrix is not square with a row for each item, or `neighbours` is 0.
pub(crate) fn neighbour_errors(
    similarity: &Matrix,
    classes: &[usize],
    neighbours: usize,
    seed: u64,
) -> Result<NeighbourErrors> {
    check_positive("the number of neighbours", neighbours)?;
    similarity.require_square()?;
    if similarity.height() != classes.len() {
        return Err(Error::InvalidMatrix("the similarity needs a row for each classified item".into()));
    }
    let singles: Vec<usize> = (0..classes.len()).collect();
    let mut folds: Vec<usize> = singles.iter().map(|item| item % FOLDS).collect();
    folds.shuffle(&mut seeded(seed, 0));
    let error = |folds: &[usize]| cross_validated_error(similarity, classes, folds, neighbours);
    Ok(NeighbourErrors { documents: classes.len(), leave_one_out: error(&singles), ten_fold: error(&folds) })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn on_a_line(points: &[f32]) -> Matrix {
        Matrix::from_fn(points.len(), points.len(), |a, b| -(points[a] - points[b]).abs())
    }

    #[test]
    fn an_item_is_never_its_own_neighbour() {
        // The third is of class 1 but nearest to the second, of class 0.
        let errors =
            neighbour_errors(&on_a_line(&[0.0, 1.0, 3.0, 9.0, 10.0]), &[0, 0, 1, 1, 1], 1, 0).unwrap();
        assert_eq!((errors.leave_one_out, errors.ten_fold), (0.2, 0.2));
    }

    #[test]
    fn an_item_does_not_see_its_own_fold() {
        let similarity = on_a_line(&[0.0, 1.0, 5.0, 6.0]);
        assert_eq!(cross_validated_error(&similarity, &[0, 0, 1, 1], &[0, 1, 0, 1], 1), 0.0);
        assert_eq!(cross_validated_error(&similarity, &[0, 0, 1, 1], &[0, 0, 1, 2], 1), 0.5);
    }
}
