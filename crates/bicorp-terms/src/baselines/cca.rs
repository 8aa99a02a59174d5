//! Canonical correlation analysis (Gaussier et al. 2004): words are compared along the directions in
//! which the context vectors of the dictionary's pairs agree most.

use bicorp_base::Both;
use bicorp_math::svd::principal_coordinates;
use bicorp_math::{Matrix, SparseRows, dot};

use super::classic::STANDARD;
use super::distance::best_positive;
use super::{Lists, Task};
use crate::baselines::parameters::CCA;

/// The decompositions start from random directions, on which their results barely depend.
const SEED: u64 = 0;

pub(crate) fn rank(task: &Task) -> Lists {
    let seeds = task.vectors(STANDARD.model, task.seed_pairs().as_ref().map(Vec::as_slice));
    nearest(&task.vectors(STANDARD.model, task.expressions()), &seeds.map(SparseRows::normalized), task.count)
}

/// `seeds` has a row for each pair on both sides.
fn nearest(vectors: &Both<SparseRows>, seeds: &Both<SparseRows>, count: usize) -> Lists {
    // With the seeds as UΣVᵀ, each row of `principal` is a column of UΣ.
    let principal =
        seeds.as_ref().map(|seeds| principal_coordinates(seeds, CCA.principal_directions, SEED).transposed());
    let whitened = principal.as_ref().map(|rows| scaled(rows, |square| (square + CCA.ridge).sqrt()));
    let canonical = singular_vectors(&whitened.source.products(&whitened.target));
    let Both { source, target } = Both::from_fn(|side| {
        // Each canonical direction as a sum of the seeds' vectors, since V is the seeds' transpose × UΣ⁻¹.
        let dual = scaled(&principal[side], |square| square * (square + CCA.ridge).sqrt());
        let directions = seeds[side].transposed().times_dense(&dual.transposed().products(&canonical[side]));
        vectors[side].times_dense(&directions).normalized()
    });
    let cosines = |rows, block: &mut [f32]| source.add_products(rows, &target, target.height(), 1.0, block);
    best_positive(source.height(), target.height(), count, cosines, |_, _, cosine| cosine)
}

/// Each row over a function of its sum of squares.
fn scaled(rows: &Matrix, divisor: impl Fn(f32) -> f32 + Sync) -> Matrix {
    let mut rows = rows.clone();
    rows.update_rows(|_, row| {
        let divisor = divisor(dot(row, row));
        row.iter_mut().for_each(|value| *value /= divisor);
    });
    rows
}

/// The strongest left and right singular vectors, as rows.
fn singular_vectors(matrix: &Matrix) -> Both<Matrix> {
    let mut rows = SparseRows::new(matrix.width());
    matrix.rows().for_each(|row| rows.push((0..).zip(row.iter().copied())));
    let left = principal_coordinates(&rows, CCA.canonical_directions, SEED).transposed().normalized();
    let right = left.products(&matrix.transposed()).normalized();
    Both::new(left, right)
}

#[cfg(test)]
mod tests {
    use bicorp_math::assert_near;

    use super::*;
    use crate::testing::rows;

    #[test]
    fn directions_are_paired_and_whitened() {
        // The pairs tie the source's columns to the target's in reverse. With the ridge, a coordinate is
        // divided by 2 and √2 in the source, and by 3 and √2 in the target.
        let seeds =
            Both::new(rows(&[[3f32.sqrt(), 0.0], [0.0, 1.0]]), rows(&[[0.0, 8f32.sqrt()], [1.0, 0.0]]));
        let vectors = Both::new(rows(&[[2.0, 2.0]]), rows(&[[0.0, 1.0], [2.0, 3.0]]));
        let [first, second] = nearest(&vectors, &seeds, 5)[0][..] else { panic!() };
        assert_eq!((first.index, second.index), (1, 0));
        assert_near(first.score, 1.0);
        assert_near(second.score, 3f64.sqrt().recip());
    }
}
