//! Spherical k-means: Lloyd's iteration on unit vectors, from a k-means++ start.

use rand::RngExt;

use crate::dense::Matrix;
use crate::random::Random;
use crate::top::argmax;
use crate::{dot, mean, ratio};

/// Bounds the time of a run in which a few points keep changing cluster.
const MAX_ITERATIONS: usize = 30;

/// The iteration stops when fewer than one point in this many changes cluster.
const CONVERGED_ONE_IN: usize = 200;

/// Each point's cluster, below `k`. A cluster may be empty, as some must be where there are fewer distinct points.
pub fn kmeans(points: &Matrix, k: usize, random: &mut Random) -> Vec<usize> {
    let mut centres = points.select(&kmeans_plus_plus(points, k, random));
    let (mut clusters, mut sums) = (vec![k; points.height()], Matrix::zeros(k + 1, points.width()));
    for _ in 0..MAX_ITERATIONS {
        // Only the points that move change the sums. All come from a spare last cluster.
        let mut moved = 0;
        for ((point, cluster), nearest) in
            points.rows().zip(&mut clusters).zip(nearest_centres(points, &centres))
        {
            if *cluster != nearest as usize {
                sums.row_mut(*cluster).iter_mut().zip(point).for_each(|(sum, value)| *sum -= value);
                (*cluster, moved) = (nearest as usize, moved + 1);
                sums.row_mut(*cluster).iter_mut().zip(point).for_each(|(sum, value)| *sum += value);
            }
        }
        if moved * CONVERGED_ONE_IN < clusters.len() {
            break;
        }
        // What rounding leaves in the sum of an emptied cluster is no direction.
        let mut is_filled = vec![false; k];
        clusters.iter().for_each(|&cluster| is_filled[cluster] = true);
        (0..k).filter(|&cluster| !is_filled[cluster]).for_each(|cluster| sums.row_mut(cluster).fill(0.0));
        centres = sums.select(&Vec::from_iter(0..k)).normalized();
    }
    clusters
}

/// Each point's nearest centre. A centre at a time is set against all points, which vectorises.
fn nearest_centres(points: &Matrix, centres: &Matrix) -> Vec<u32> {
    let (mut nearest, mut best) = (vec![0; points.height()], vec![f32::NEG_INFINITY; points.height()]);
    for (centre, cosines) in (0..).zip(centres.products(points).rows()) {
        for ((nearest, best), &cosine) in nearest.iter_mut().zip(&mut best).zip(cosines) {
            let is_nearer = 0_u32.wrapping_sub(u32::from(cosine > *best));
            (*nearest, *best) =
                (*nearest & !is_nearer | centre & is_nearer, if cosine > *best { cosine } else { *best });
        }
    }
    nearest
}

/// The simplified silhouette: the mean of (b − a) / b, where a and b are a point's cosine distances to its
/// nearest and second nearest centre.
pub fn silhouette(points: &Matrix, clusters: &[usize], k: usize) -> f32 {
    let margin = |cosines: &[f32]| {
        let best_two =
            |(nearest, next): (f32, f32), &cosine: &f32| (nearest.max(cosine), next.max(nearest.min(cosine)));
        let (nearest, next) = cosines.iter().fold((f32::NEG_INFINITY, f32::NEG_INFINITY), best_two);
        if k < 2 { 0.0 } else { ratio(nearest - next, (1.0 - next).max(0.0)).into() }
    };
    mean(points.products(&centres_of(points, clusters, k)).rows().map(margin)) as f32
}

/// Each cluster's centroid, at length 1.
pub fn centres_of(points: &Matrix, clusters: &[usize], k: usize) -> Matrix {
    let mut sums = Matrix::zeros(k, points.width());
    for (point, &cluster) in points.rows().zip(clusters) {
        sums.row_mut(cluster).iter_mut().zip(point).for_each(|(sum, value)| *sum += value);
    }
    sums.normalized()
}

/// Arthur and Vassilvitskii's seeding: each point is drawn in proportion to its squared distance from the
/// nearest one drawn before.
fn kmeans_plus_plus(points: &Matrix, count: usize, random: &mut Random) -> Vec<usize> {
    let is_nonzero = |point: &[f32]| f32::from(point.iter().any(|&value| value != 0.0));
    let mut distances: Vec<f32> = points.rows().map(|point| 2.0 * is_nonzero(point)).collect();
    let mut draw = |_| {
        let mut left = random.random::<f32>() * distances.iter().sum::<f32>();
        let passes = |distance: &f32| {
            left -= distance;
            left < 0.0
        };
        let chosen = distances.iter().position(passes).unwrap_or_else(|| argmax(&distances));
        for (distance, point) in distances.iter_mut().zip(points.rows()) {
            *distance = distance.min(1.0 - dot(point, points.row(chosen))).max(0.0);
        }
        chosen
    };
    (0..count).map(&mut draw).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::seeded;

    #[test]
    fn the_silhouette_of_three_points_by_hand() {
        // The first centre is (1, 0), from which the first two points are 0.2 away. The other is (−1, 0).
        let points = Matrix::new(3, 2, vec![0.8, 0.6, 0.8, -0.6, -1.0, 0.0]).unwrap();
        crate::assert_near(silhouette(&points, &[0, 0, 1], 2), (2.0 * 1.6 / 1.8 + 1.0) / 3.0);
    }

    #[test]
    fn three_bundles_of_directions_are_three_clusters() {
        let noise = |row: usize, column: usize| (row * column % 7) as f32 / 100.0;
        let points = Matrix::from_fn(30, 3, |row, column| f32::from(row % 3 == column) + noise(row, column));
        let clusters = kmeans(&points.normalized(), 3, &mut seeded(0, 0));
        assert!((0..30).all(|row| clusters[row] == clusters[row % 3]));
        assert_eq!(clusters[..3].iter().map(|cluster| 1 << cluster).sum::<u32>(), 7);
    }
}
