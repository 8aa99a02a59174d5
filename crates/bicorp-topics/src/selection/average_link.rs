//! Average-link clustering of two languages' documents, on a sparse graph of links between them.
//!
//! This is the nearest-neighbour chain algorithm: it follows nearest neighbours until two clusters are each
//! other's. The merges are those of always taking the best pair first, with no priority queue.

use std::collections::BTreeMap;

use bicorp_base::{Both, Side};
use bicorp_math::Scored;

use super::links::Link;

/// Documents of both languages that belong together, each with the mean z-score of its first merge.
pub(super) type Cluster = Both<Vec<(usize, f32)>>;

/// A cluster that has merged into another is left empty.
struct ClusterGraph {
    clusters: Vec<Cluster>,
    /// For each cluster, the summed z-scores of its links to each other cluster.
    sums: Vec<BTreeMap<usize, f32>>,
}

/// Merges clusters while the mean z-score over their source-target pairs is at least `threshold`, which is
/// positive. Pairs with no link count as 0. Singletons are not returned.
pub(super) fn average_link(sizes: Both<usize>, links: &[Link], threshold: f32) -> Vec<Cluster> {
    let mut graph = ClusterGraph::new(sizes, links);
    let mut starts: Vec<usize> = (0..graph.clusters.len()).collect();
    let mut chain: Vec<usize> = Vec::new();
    while let Some(last) = chain.pop().or_else(|| starts.pop()) {
        let Some(nearest) = graph.nearest(last).filter(|nearest| nearest.score >= threshold) else {
            continue;
        };
        if chain.last() == Some(&nearest.index) {
            graph.merge(nearest.index, last, nearest.score);
            // The merged cluster may no longer be nearest to the one before it, so it leaves the chain.
            starts.extend(chain.pop());
        } else {
            chain.extend([last, nearest.index]);
        }
    }
    graph.clusters.retain(|cluster| !cluster.source.is_empty() && !cluster.target.is_empty());
    graph.clusters
}

impl ClusterGraph {
    fn new(sizes: Both<usize>, links: &[Link]) -> ClusterGraph {
        let sources = (0..sizes.source).map(|document| Both::new(vec![(document, 0.0)], Vec::new()));
        let targets = (0..sizes.target).map(|document| Both::new(Vec::new(), vec![(document, 0.0)]));
        let mut sums = vec![BTreeMap::new(); sizes.source + sizes.target];
        for link in links {
            let (source, target) = (link.ends.source, sizes.source + link.ends.target);
            sums[source].insert(target, link.z_score);
            sums[target].insert(source, link.z_score);
        }
        ClusterGraph { clusters: sources.chain(targets).collect(), sums }
    }

    /// The cluster with the highest mean z-score to this one. Ties go to the lower number, so that no chain
    /// has a cycle.
    fn nearest(&self, cluster: usize) -> Option<Scored> {
        let mean = |(&index, sum): (&usize, &f32)| {
            let (own, other) = (&self.clusters[cluster], &self.clusters[index]);
            let pairs = own.source.len() * other.target.len() + own.target.len() * other.source.len();
            Scored { index, score: sum / pairs as f32 }
        };
        self.sums[cluster].iter().map(mean).min_by(Scored::best_first)
    }

    fn merge(&mut self, kept: usize, absorbed: usize, z_score: f32) {
        for side in Side::BOTH {
            let moved = std::mem::take(&mut self.clusters[absorbed][side]);
            self.clusters[kept][side].extend(moved);
            self.clusters[kept][side]
                .iter_mut()
                .for_each(|(_, first_merge)| *first_merge = first_merge.max(z_score));
        }
        for (other, sum) in std::mem::take(&mut self.sums[absorbed]) {
            self.sums[other].remove(&absorbed);
            if other != kept {
                *self.sums[other].entry(kept).or_default() += sum;
                *self.sums[kept].entry(other).or_default() += sum;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use bicorp_math::random::seeded;
    use rand::RngExt;

    use super::*;

    #[test]
    fn chains_give_the_clusters_of_merging_the_best_pair_first() {
        let sorted = |clusters: Vec<Cluster>| -> BTreeSet<Both<BTreeSet<usize>>> {
            let bilingual = clusters.into_iter().filter(|at| !at.source.is_empty() && !at.target.is_empty());
            bilingual
                .map(|cluster| cluster.map(|side| side.iter().map(|member| member.0).collect()))
                .collect()
        };
        for case in 0..20 {
            let (mut random, sizes) = (seeded(0, case), Both::new(30, 30));
            let all = (0..900).map(|at| Link {
                ends: Both::new(at / 30, at % 30),
                z_score: random.random_range(-30.0..8.0),
            });
            let links: Vec<Link> = all.filter(|link| link.z_score > 0.0).collect();
            let mut graph = ClusterGraph::new(sizes, &links);
            let best = |graph: &ClusterGraph| {
                (0..60).filter_map(|at| Some((at, graph.nearest(at)?))).min_by(|a, b| a.1.best_first(&b.1))
            };
            while let Some((cluster, nearest)) = best(&graph).filter(|best| best.1.score >= 2.0) {
                graph.merge(cluster, nearest.index, nearest.score);
            }
            assert_eq!(sorted(average_link(sizes, &links, 2.0)), sorted(graph.clusters), "case {case}");
        }
    }

    #[test]
    fn a_document_must_suit_the_whole_cluster() {
        // Source 0 and target 0 merge at 9, and source 1 joins at 8. Target 1 then has (7 + 0) / 2, and
        // target 2 has (5 + 4) / 2.
        let links = [(0, 0, 9.0), (1, 0, 8.0), (0, 1, 7.0), (0, 2, 5.0), (1, 2, 4.0)]
            .map(|(source, target, z_score)| Link { ends: Both::new(source, target), z_score });
        let mut clusters = average_link(Both::new(2, 3), &links, 4.0);
        Side::BOTH.into_iter().for_each(|side| clusters[0][side].sort_by_key(|member| member.0));
        assert_eq!(clusters.len(), 1);
        assert_eq!(clusters[0], Both::new(vec![(0, 9.0), (1, 8.0)], vec![(0, 9.0), (2, 4.5)]));
    }
}
