//! The first partition of the joint method, and the number of its clusters, from many runs of k-means.
//!
//! One run depends on its start. So each document is described by its clusters in all runs, and those descriptions
//! are clustered: the consensus of Topchy, Jain and Punch, "Combining multiple weak clusterings" (2003).

use bicorp_math::kmeans::{kmeans, silhouette};
use bicorp_math::random::seeded;
use bicorp_math::svd::{principal_coordinates, reduced};
use bicorp_math::{Matrix, SparseRows, argmax, mean};
use rayon::prelude::*;

use super::parameters::{KMEANS, MODEL_SELECTION};
use crate::naive_bayes::mutual_information;

/// The least k whose silhouette less penalty × k is about the highest, or 1 if none is positive. That curve has a
/// flat top, where chance alone would decide.
pub(super) fn choose_k(points: &Matrix, seed: u64) -> usize {
    let points = reduced(points, KMEANS.dimensions).normalized();
    let (mut tried, mut scores) = (vec![1], vec![0.0]);
    for k in MODEL_SELECTION.grid.into_iter().filter(|&k| 2 * k <= points.height()) {
        tried.push(k);
        scores.push(typical_silhouette(&points, k, seed) - MODEL_SELECTION.penalty * k as f32);
        if scores.len() - argmax(&scores) > MODEL_SELECTION.patience {
            break;
        }
    }
    let least = scores[argmax(&scores)] - MODEL_SELECTION.tolerance;
    tried[scores.iter().position(|&score| score >= least).unwrap_or_default()]
}

/// The mean of the better runs, which varies less than the best. The worse are stuck with two subjects in one cluster.
fn typical_silhouette(points: &Matrix, k: usize, seed: u64) -> f32 {
    let runs = runs(points, k, MODEL_SELECTION.runs, seed);
    let mut silhouettes: Vec<f32> = runs.par_iter().map(|clusters| silhouette(points, clusters, k)).collect();
    silhouettes.sort_by(|a, b| b.total_cmp(a));
    mean(silhouettes.into_iter().take(MODEL_SELECTION.counted_runs).map(f64::from)) as f32
}

/// Each point's cluster: of all runs, the one with the highest mutual information with the points' `terms`. The first
/// runs compete with those on their consensus, since where most go wrong, it does too.
pub(super) fn partition(points: &Matrix, terms: &SparseRows, k: usize, seed: u64) -> Vec<usize> {
    let dimensions = KMEANS.dimensions.max(k + k / 2);
    let mut candidates = runs(&reduced(points, dimensions).normalized(), k, KMEANS.runs, seed);
    if k <= KMEANS.max_consensus_clusters {
        let mut memberships = SparseRows::new(candidates.len() * k);
        for point in 0..points.height() {
            let clusters = candidates.iter().enumerate().map(|(run, clusters)| run * k + clusters[point]);
            memberships.push(clusters.map(|cluster| (cluster as u32, 1.0)));
        }
        let consensus = principal_coordinates(&memberships, dimensions, seed).normalized();
        candidates.extend(runs(&consensus, k, KMEANS.consensus_runs, seed));
    }
    let objective = |clusters: &Vec<usize>| mutual_information(terms, clusters, k) as f32;
    let objectives: Vec<f32> = candidates.par_iter().map(objective).collect();
    candidates.swap_remove(argmax(&objectives))
}

fn runs(points: &Matrix, k: usize, count: u64, seed: u64) -> Vec<Vec<usize>> {
    (0..count).into_par_iter().map(|start| kmeans(points, k, &mut seeded(seed, start))).collect()
}
