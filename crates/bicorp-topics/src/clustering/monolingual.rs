//! Marteau and Ke's clustering: k-medoids in each language on its mixed similarity, then alignment.

use bicorp_base::{Both, Progress, Result, Side};
use bicorp_index::CorpusPair;
use bicorp_math::members;
use bicorp_math::random::{sample, seeded};

use super::alignment::{align_by_means, align_clusters};
use super::joint::choose_k;
use super::kmedoids::kmedoids;
use super::options::ClusterOptions;
use super::partition::Partition;
use crate::comparability::{document_matrix, sampled_group_means};
use crate::similarity::{Computation, Similarity, SimilarityOptions, choose_alpha};

pub(super) fn partition(
    pair: &CorpusPair,
    options: &ClusterOptions,
    progress: &dyn Progress,
) -> Result<Partition> {
    let (sizes, settings) = (pair.sizes(), &options.similarity);
    let chosen_k = || choose_k(pair, options, progress).min(sizes.source).min(sizes.target);
    let (k, alpha) = (options.k.unwrap_or_else(chosen_k), choose_alpha(pair, None, settings));
    progress.begin("Clustering each language", 3);
    let (clusters, pairs) = match settings.computation(pair) {
        Computation::Exact => {
            let all = sizes.map(|size| (0..size).collect::<Vec<_>>());
            let comparability =
                document_matrix(pair, settings.measure, Side::Source, &all.source, &all.target);
            progress.advance(1);
            let clusters = Both::from_fn(|side| {
                let rows =
                    if side == Side::Source { comparability.clone() } else { comparability.transposed() };
                let mixed = Similarity::from_comparability(pair, side, rows).matrix(alpha);
                let found = kmedoids(mixed, k, settings.seed);
                progress.advance(1);
                found.map(|found| found.clusters)
            })
            .transpose()?;
            let pairs = align_clusters(&comparability, clusters.as_ref().map(Vec::as_slice))?;
            (clusters, pairs)
        }
        Computation::Sampled => {
            let clusters = Both::from_fn(|side| {
                let found = clara(&Similarity::new(pair, side, settings), k, alpha, settings);
                progress.advance(1);
                found
            })
            .transpose()?;
            let groups = clusters.as_ref().map(|clusters| members(clusters, k));
            let groups = groups.as_ref().map(Vec::as_slice);
            let means = sampled_group_means(pair, settings.measure, groups, &mut seeded(settings.seed, 0));
            (clusters, align_by_means(&means))
        }
    };
    // A target cluster takes the number of the source cluster that it is aligned with, or else a new one.
    let mut topic_of: Vec<usize> = (k..2 * k).collect();
    pairs.iter().for_each(|pair| topic_of[pair.target] = pair.source);
    let topics = Both::new(
        clusters.source.clone(),
        clusters.target.iter().map(|&cluster| topic_of[cluster]).collect(),
    );
    Ok(Partition { k, alpha, clusters, topics })
}

/// Kaufman and Rousseeuw's CLARA with one sample: medoids come from the sample, and every document joins its
/// nearest.
fn clara(all: &Similarity, k: usize, alpha: f32, options: &SimilarityOptions) -> Result<Vec<usize>> {
    let chosen = sample(all.len(), options.exact_limit.max(k), &mut seeded(options.seed, 0));
    let found = kmedoids(all.select(&chosen).matrix(alpha), k, options.seed)?;
    let medoids: Vec<usize> = found.medoids.iter().map(|&medoid| chosen[medoid]).collect();
    let nearest = all.nearest(&all.select(&medoids), 1, alpha, Computation::Exact);
    let mut clusters: Vec<usize> = nearest.iter().map(|nearest| nearest[0].index).collect();
    medoids.iter().enumerate().for_each(|(cluster, &medoid)| clusters[medoid] = cluster);
    Ok(clusters)
}
