//! Optimal one-to-one assignment.

use crate::dense::Matrix;

/// The `(row, column)` pairs with the largest total, using each row and column at most once.
pub fn best_assignment(gains: &Matrix) -> Vec<(usize, usize)> {
    let values = gains.values().iter().map(|&gain| f64::from(gain)).collect();
    let (rows, columns) = lsap::solve(gains.height(), gains.width(), &values, true)
        .expect("finite gains always have an assignment");
    rows.into_iter().zip(columns).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn beats_the_greedy_choice_in_wide_and_tall_matrices() {
        let gains = Matrix::new(2, 3, vec![9.0, 0.0, 8.0, 8.0, 1.0, 0.0]).unwrap();
        assert_eq!(best_assignment(&gains), [(0, 2), (1, 0)]);
        assert_eq!(best_assignment(&gains.transposed()), [(0, 1), (2, 0)]);
    }
}
