//! The mean comparability of the document pairs between two groups of documents.

use bicorp_base::{Both, Side};
use bicorp_math::random::{sample_of, seeded};
use bicorp_math::{Matrix, ratio};

use super::documents::DocumentScorer;
use super::parameters::GROUP_MEANS;

/// The mean of a source × target matrix over each pair of groups, given each group's members.
pub(crate) fn group_means(comparability: &Matrix, groups: Both<&[Vec<usize>]>) -> Matrix {
    let mut means = Matrix::zeros(groups.source.len(), groups.target.len());
    means.update_rows(|group, means| {
        let mut sums = vec![0.0; comparability.width()];
        for &row in &groups.source[group] {
            sums.iter_mut().zip(comparability.row(row)).for_each(|(sum, &value)| *sum += f64::from(value));
        }
        for (mean, columns) in means.iter_mut().zip(groups.target) {
            let cells = groups.source[group].len() * columns.len();
            *mean = ratio(columns.iter().map(|&column| sums[column]).sum(), cells as f64) as f32;
        }
    });
    means
}

/// The mean comparability of the documents of each pair of groups, from a sample of each large group. The rows are
/// the groups of `first`.
pub(crate) fn sampled_group_means(
    scorer: &DocumentScorer,
    first: Side,
    groups: Both<&[Vec<usize>]>,
    seed: u64,
) -> Matrix {
    let (groups, mut random) = (Both::new(groups[first], groups[first.other()]), seeded(seed, 0));
    let mut documents: Both<Vec<usize>> = Both::default();
    let positions = Both::from_fn(|side| {
        let per_group = GROUP_MEANS.sample_size.div_ceil(groups[side].len());
        let sample_group = |group: &Vec<usize>| {
            let first = documents[side].len();
            documents[side].extend(sample_of(group, per_group, &mut random));
            (first..documents[side].len()).collect()
        };
        groups[side].iter().map(sample_group).collect::<Vec<Vec<usize>>>()
    });
    let matrix = scorer.matrix(first, &documents.source, &documents.target);
    group_means(&matrix, positions.as_ref().map(Vec::as_slice))
}
