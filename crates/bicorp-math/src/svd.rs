//! Truncated singular value decomposition by random projection and power iteration: Halko, Martinsson
//! and Tropp, "Finding structure with randomness" (2011).

use bicorp_base::Both;
use faer::Side;
use rand::RngExt;

use crate::dense::Matrix;
use crate::evenly_spaced;
use crate::random::seeded;
use crate::sparse::SparseRows;

/// Directions computed beyond those asked for, which make the last of those accurate.
const OVERSAMPLING: usize = 16;

/// Passes through the matrix and back. The spectra of texts decay slowly, so one is too few.
const POWER_ITERATIONS: usize = 2;

/// A direction whose squared length is below this share of the longest's is rounding noise.
const NOISE: f64 = 1e-6;

/// Each row's coordinates along the `rank` strongest directions, UΣ, the strongest first. There are
/// fewer columns if the matrix has a lower rank.
pub fn principal_coordinates(rows: &SparseRows, rank: usize, seed: u64) -> Matrix {
    let columns = rows.transposed();
    let mut random = seeded(seed, 0);
    let sketch_width = (rank + OVERSAMPLING).min(rows.height());
    let mut basis = Matrix::from_fn(rows.height(), sketch_width, |_, _| random.random_range(-1.0..1.0));
    for _ in 0..POWER_ITERATIONS {
        basis = orthonormal(&rows.times_dense(&columns.times_dense(&basis)));
    }
    basis.products(&scaled_eigenvectors(&columns.times_dense(&basis), rank, f64::sqrt))
}

/// The coordinates of a dense matrix's rows (`source`) and columns (`target`) in about its `rank` strongest
/// directions, from two passes through it. The first starts from some of its own rows, which is as good as a
/// further pass.
pub fn row_and_column_coordinates(matrix: &Matrix, rank: usize) -> Both<Matrix> {
    let start =
        orthonormal(&matrix.select(&evenly_spaced(&Vec::from_iter(0..matrix.height()), rank)).transposed());
    let basis = orthonormal(&matrix.products(&start.transposed()));
    let columns = matrix.column_products(&basis);
    Both::new(basis.products(&scaled_eigenvectors(&columns, rank, f64::sqrt)), columns)
}

/// The exact coordinates of the rows of a narrow dense matrix along its `rank` strongest directions.
pub fn reduced(matrix: &Matrix, rank: usize) -> Matrix {
    matrix.products(&scaled_eigenvectors(matrix, rank, |_| 1.0))
}

/// Orthonormal columns that span those of the matrix.
fn orthonormal(matrix: &Matrix) -> Matrix {
    matrix.products(&scaled_eigenvectors(matrix, matrix.width(), |eigenvalue| eigenvalue.sqrt().recip()))
}

/// As rows, the `count` strongest eigenvectors of MᵀM, each times `scale` of its eigenvalue.
fn scaled_eigenvectors(matrix: &Matrix, count: usize, scale: impl Fn(f64) -> f64) -> Matrix {
    let (gram, width) = (matrix.gram(), matrix.width());
    let Some(eigen) = (width > 0).then(|| gram.self_adjoint_eigen(Side::Lower).ok()).flatten() else {
        return Matrix::zeros(0, width);
    };
    // faer sorts the eigenvalues upwards.
    let eigenvalue = |axis: usize| eigen.S()[width - 1 - axis];
    let kept = (0..count.min(width)).take_while(|&axis| eigenvalue(axis) > NOISE * eigenvalue(0)).count();
    Matrix::from_fn(kept, width, |axis, at| {
        (eigen.U()[(at, width - 1 - axis)] * scale(eigenvalue(axis))) as f32
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn coordinates_keep_the_strong_directions_and_drop_the_weak() {
        // The singular values are 5, 2 and 1.
        let cells = vec![(0, 0, 3.0), (1, 0, 4.0), (2, 1, 2.0), (3, 2, 1.0)];
        let found = principal_coordinates(&SparseRows::from_cells(4, 5, cells), 2, 0);
        let expected = [3.0, 0.0, 4.0, 0.0, 0.0, 2.0, 0.0, 0.0];
        assert_eq!(found.width(), 2);
        assert!(found.values().iter().zip(expected).all(|(a, b)| (a.abs() - b).abs() < 1e-3), "{found:?}");
    }

    #[test]
    fn a_matrix_of_low_rank_keeps_the_products_of_its_rows_and_of_its_columns() {
        let mut random = seeded(0, 0);
        let [left, right] = [300, 40].map(|height| Matrix::from_fn(height, 3, |_, _| random.random()));
        let matrix = left.products(&right);
        let Both { source: rows, target: columns } = row_and_column_coordinates(&matrix, 8);
        for (found, whole) in
            [(rows, matrix.clone()), (reduced(&matrix, 3), matrix.clone()), (columns, matrix.transposed())]
        {
            let (found, expected) = (found.products(&found), whole.products(&whole));
            assert!(found.values().iter().zip(expected.values()).all(|(a, b)| (a / b - 1.0).abs() < 0.01));
        }
    }

    #[test]
    fn a_zero_matrix_has_no_directions() {
        let found = principal_coordinates(&SparseRows::from_cells(3, 2, Vec::new()), 2, 0);
        assert_eq!((found.height(), found.width()), (3, 0));
    }
}
