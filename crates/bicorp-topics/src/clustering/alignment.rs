//! Alignment of the clusters of two languages: a linear assignment on their residual comparability.

use bicorp_base::Both;
use bicorp_math::assignment::best_assignment;
use bicorp_math::{Matrix, mean, median};

use super::parameters::KMEDOIDS;

/// Pairs rows (`source`) with columns (`target`) one to one, given the mean comparability of each pair of clusters.
/// A cluster that is no more comparable with its best partner than with the rest is left out.
pub(super) fn align_by_means(means: &Matrix) -> Vec<Both<usize>> {
    // With one cluster on a side, every residual would be 0.
    let residuals =
        if means.height().min(means.width()) == 1 { means.clone() } else { median_polish_residuals(means) };
    let pairs = best_assignment(&residuals);
    let mut unpaired = residuals.clone();
    pairs.iter().for_each(|&(row, column)| unpaired.row_mut(row)[column] = 0.0);
    let threshold =
        KMEDOIDS.alignment_threshold * mean(unpaired.values().iter().map(|value| f64::from(value.abs())));
    let is_above_threshold =
        |&(row, column): &(usize, usize)| f64::from(residuals.row(row)[column]) > threshold;
    pairs.into_iter().filter(is_above_threshold).map(|(row, column)| Both::new(row, column)).collect()
}

/// The residuals of one pass of Tukey's median polish: each row's median is subtracted, then each column's.
/// Long documents are comparable with everything, and that must not pair them. Unlike a mean, a median is not
/// raised by the one true match.
pub fn median_polish_residuals(means: &Matrix) -> Matrix {
    let centre_rows_and_transpose = |mut matrix: Matrix| {
        matrix.update_rows(|_, row| {
            let centre = median(row.iter().copied());
            row.iter_mut().for_each(|value| *value -= centre);
        });
        matrix.transposed()
    };
    centre_rows_and_transpose(centre_rows_and_transpose(means.clone()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn align(size: usize, means: &[f32]) -> Vec<(usize, usize)> {
        let pairs = align_by_means(&Matrix::new(size, size, means.to_vec()).unwrap());
        pairs.iter().map(|pair| (pair.source, pair.target)).collect()
    }

    #[test]
    fn leftover_clusters_are_not_forced_together() {
        assert_eq!(align(3, &[0.11, 0.5, 0.1, 0.4, 0.1, 0.12, 0.1, 0.11, 0.11]), [(0, 1), (1, 0)]);
    }

    #[test]
    fn a_cluster_that_is_comparable_with_everything_gains_nothing() {
        assert_eq!(align(3, &[0.6, 0.6, 0.6, 0.1, 0.3, 0.1, 0.1, 0.1, 0.3]), [(1, 1), (2, 2)]);
    }

    #[test]
    fn one_or_two_clusters_can_be_paired() {
        assert_eq!(align(2, &[0.1, 0.5, 0.3, 0.2]), [(0, 1), (1, 0)]);
        assert_eq!(align(1, &[0.2]), [(0, 0)]);
        assert_eq!(align(1, &[0.0]), []);
    }
}
