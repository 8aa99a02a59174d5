//! The extended method of Gaussier et al. (2004): a word is its similarities to the dictionary's words,
//! so context words that the dictionary lacks count too.

use bicorp_base::Both;
use bicorp_math::SparseRows;

use super::classic::STANDARD;
use super::distance::{Distance, as_rows};
use super::{Lists, Task};
use crate::baselines::parameters::BASELINES;

pub(crate) fn rank(task: &Task) -> Lists {
    let seeds = task.vectors(STANDARD.model, task.seed_pairs().as_ref().map(Vec::as_slice));
    nearest(&task.vectors(STANDARD.model, task.expressions()), &seeds, task.count)
}

/// `seeds` has a row for each pair on both sides.
fn nearest(vectors: &Both<SparseRows>, seeds: &Both<SparseRows>, count: usize) -> Lists {
    let Both { source, target } = Both::from_fn(|side| {
        as_rows(
            &Distance::Cosine.nearest(&vectors[side], &seeds[side], BASELINES.extended_nearest_pairs),
            seeds[side].height(),
        )
    });
    Distance::Cosine.nearest(&source, &target, count)
}

#[cfg(test)]
mod tests {
    use bicorp_math::assert_near;

    use super::*;
    use crate::testing::rows;

    #[test]
    fn words_meet_through_their_similarities_to_the_seeds() {
        // The query's similarities are (3/5, 4/5), and the candidates' (1, 0) and (5/13, 12/13).
        let seeds = Both::new(rows(&[[2.0, 0.0], [0.0, 1.0]]), rows(&[[0.0, 0.0, 1.0], [7.0, 0.0, 0.0]]));
        let vectors = Both::new(rows(&[[3.0, 4.0]]), rows(&[[0.0, 0.0, 2.0], [12.0, 0.0, 5.0]]));
        let [first, second] = nearest(&vectors, &seeds, 5)[0][..] else { panic!() };
        assert_eq!((first.index, second.index), (1, 0));
        assert_near(first.score, 63.0 / 65.0);
        assert_near(second.score, 0.6);
    }
}
