//! How well separated clusters are, without labels: Marteau and Ke's equation 8.

use bicorp_base::{Error, Result};
use bicorp_math::{Matrix, argmax, group_count, mean, members, ratio};
use bicorp_topics::Distances;

use super::agreement::dense_ids;

/// The Davies-Bouldin index: the mean over clusters i of max over j ≠ i of (sᵢ + sⱼ) / d(mᵢ, mⱼ), where s is
/// the mean distance to the medoid m. Lower is better. A similarity matrix has no centroids, hence the medoids,
/// and d = 1 − similarity. `None` with fewer than two clusters.
///
/// # Errors
/// If the matrix is not square with a row for each item.
pub(crate) fn davies_bouldin(similarity: Matrix, clusters: &[usize]) -> Result<Option<f64>> {
    let distances = Distances::new(similarity)?;
    if distances.len() != clusters.len() {
        return Err(Error::InvalidMatrix("the similarity needs a row for each clustered item".into()));
    }
    let clusters = dense_ids(clusters.iter());
    let groups = members(&clusters, group_count(&clusters));
    let centre = |group: &Vec<usize>| {
        let scatter = |&item: &usize| mean(group.iter().map(|&other| distances.from(item)[other].into()));
        let medoid = group[argmax(&group.iter().map(|item| -scatter(item) as f32).collect::<Vec<_>>())];
        (medoid, scatter(&medoid))
    };
    let centres: Vec<(usize, f64)> = groups.iter().map(centre).collect();
    let worst_ratio = |&(medoid, scatter): &(usize, f64)| {
        let others = centres.iter().filter(|(other, _)| *other != medoid);
        let ratios = others.map(|&(other, other_scatter)| {
            ratio(scatter + other_scatter, distances.from(medoid)[other].into())
        });
        ratios.fold(0.0, f64::max)
    };
    // Clusters around identical items are not apart at all, and the index has no value.
    let is_apart = |(at, one): (usize, &(usize, f64))| {
        centres[..at].iter().all(|other| distances.from(one.0)[other.0] > 0.0)
    };
    Ok((centres.len() > 1 && centres.iter().enumerate().all(is_apart))
        .then(|| mean(centres.iter().map(worst_ratio))))
}

#[cfg(test)]
mod tests {
    use bicorp_math::assert_near;

    use super::*;

    #[test]
    fn three_clusters_on_a_line() {
        let points = [0.0_f32, 0.1, 0.2, 0.5, 0.7, 0.8, 1.0];
        let similarity = Matrix::from_fn(7, 7, |a, b| 1.0 - (points[a] - points[b]).abs());
        // The medoids are at 0.1, 0.5 and 0.8, with scatters of 0.2 / 3, 0 and 0.1.
        let worst = [(0.2 / 3.0 + 0.1) / 0.7, 0.1 / 0.3, 0.1 / 0.3];
        assert_near(
            davies_bouldin(similarity.clone(), &[4, 4, 4, 0, 9, 9, 9]).unwrap().unwrap(),
            mean(worst),
        );
        assert_eq!(davies_bouldin(similarity, &[0; 7]).unwrap(), None);
    }
}
