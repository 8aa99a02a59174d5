//! A linear support vector machine for each of several classes, on sparse rows: squared hinge loss,
//! by the dual coordinate descent of Hsieh and others (2008).

use rand::seq::SliceRandom;
use rayon::prelude::*;

use crate::dense::Matrix;
use crate::random::seeded;
use crate::sparse::SparseRows;
use crate::vector::dot;

/// Bounds the time on classes that are not linearly separable; others meet the tolerance sooner.
const MAX_EPOCHS: usize = 30;

/// Training stops when no projected gradient of the dual is this large.
const TOLERANCE: f32 = 0.1;

/// Linear scores for some classes. Above 0 a row looks more like the class than like the rest.
#[derive(Clone, Debug, PartialEq)]
pub struct OneVsRest {
    /// Column × class.
    pub weights: Matrix,
    pub biases: Vec<f32>,
}

impl OneVsRest {
    /// Learns from rows whose `classes` are below `count`. A higher `cost` fits them more closely.
    pub fn train(rows: &SparseRows, classes: &[usize], count: usize, cost: f32, seed: u64) -> OneVsRest {
        let train_binary = |class| train_binary(rows, |row| classes[row] == class, cost, seed);
        let (weights, biases): (Vec<_>, _) = (0..count).into_par_iter().map(train_binary).unzip();
        let weights = Matrix::from_fn(rows.width(), count, |column, class| weights[class][column]);
        OneVsRest { weights, biases }
    }

    /// Row × class.
    pub fn scores(&self, rows: &SparseRows) -> Matrix {
        let mut scores = rows.times_dense(&self.weights);
        scores
            .update_rows(|_, row| row.iter_mut().zip(&self.biases).for_each(|(score, bias)| *score += bias));
        scores
    }
}

/// The weights and bias of one machine. The bias is the weight of a constant column.
fn train_binary(
    rows: &SparseRows,
    is_positive: impl Fn(usize) -> bool,
    cost: f32,
    seed: u64,
) -> (Vec<f32>, f32) {
    let (mut weights, mut bias) = (vec![0.0; rows.width()], 0.0);
    let mut duals = vec![0.0_f32; rows.height()];
    let (mut order, mut random): (Vec<usize>, _) = ((0..rows.height()).collect(), seeded(seed, 0));
    let diagonal = 0.5 / cost;
    for _ in 0..MAX_EPOCHS {
        order.shuffle(&mut random);
        let mut largest_gradient = 0.0_f32;
        for &example in &order {
            let (row, sign) = (rows.row(example), if is_positive(example) { 1.0 } else { -1.0 });
            let gradient = sign * (row.dot(&weights) + bias) - 1.0 + diagonal * duals[example];
            if gradient >= 0.0 && duals[example] == 0.0 {
                continue;
            }
            largest_gradient = largest_gradient.max(gradient.abs());
            let curvature = dot(row.values, row.values) + 1.0 + diagonal;
            let step = (-gradient / curvature).max(-duals[example]);
            duals[example] += step;
            row.iter().for_each(|(column, value)| weights[column as usize] += sign * step * value);
            bias += sign * step;
        }
        if largest_gradient < TOLERANCE {
            break;
        }
    }
    (weights, bias)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_opposite_points_get_the_worked_margin() {
        // Minimising w²/2 + 2C(1 − w)² gives w = 4C / (1 + 4C), which is 0.8 at C = 1.
        let rows = SparseRows::from_cells(2, 1, vec![(0, 0, 1.0), (1, 0, -1.0)]);
        let scores = OneVsRest::train(&rows, &[0, 1], 2, 1.0, 0).scores(&rows);
        assert!(scores.values().iter().zip([0.8, -0.8, -0.8, 0.8]).all(|(a, b)| (a - b).abs() < 0.02));
    }
}
