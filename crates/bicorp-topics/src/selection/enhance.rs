//! Corpus enhancement after Li, Gaussier and Aizawa (2011): a core of homogeneous bilingual clusters, then
//! clusters of the remaining documents with those of an outside pool.

use bicorp_base::{Both, Progress, Side};
use bicorp_index::CorpusPair;

use super::average_link::average_link;
use super::links::links;
use super::parameters::LINKING;
use super::ranking::{Ranked, Ranking};
use super::vector_space::VectorSpace;
use crate::similarity::SimilarityOptions;

/// The first `originals` documents of each side are the corpus, and any others are the pool.
pub(super) fn rank(
    pair: &CorpusPair,
    originals: Both<usize>,
    options: &SimilarityOptions,
    progress: &dyn Progress,
) -> Ranking {
    progress.begin("Finding bilingual clusters", 0);
    let space = VectorSpace::new(pair);
    let (mut order, mut clusters): (Both<Vec<Ranked>>, usize) = Default::default();
    // Until a document is in a cluster, its best link ranks it.
    let mut unclustered: Both<Vec<Option<f32>>> = pair.sizes().map(|size| vec![Some(0.0); size]);
    for pooled in [None, Some(Side::Target), Some(Side::Source)] {
        let documents: Both<Vec<usize>> = Both::from_fn(|side| {
            let range = if pooled == Some(side) {
                originals[side]..unclustered[side].len()
            } else {
                0..originals[side]
            };
            range.filter(|&document| unclustered[side][document].is_some()).collect()
        });
        let sizes = documents.as_ref().map(Vec::len);
        if sizes.source.min(sizes.target) == 0 {
            continue;
        }
        let links = links(pair, &space, documents.as_ref().map(Vec::as_slice), pooled, originals, options);
        for (link, side) in links.iter().flat_map(|link| Side::BOTH.map(|side| (link, side))) {
            let best = &mut unclustered[side][documents[side][link.ends[side]]];
            *best = best.map(|best| best.max(link.z_score));
        }
        let before = order.as_ref().map(Vec::len);
        for cluster in average_link(sizes, &links, LINKING.min_z_score) {
            clusters += 1;
            for side in Side::BOTH {
                for &(at, score) in &cluster[side] {
                    let document = documents[side][at];
                    unclustered[side][document] = None;
                    order[side].push(Ranked { document, score, group: Some(clusters.to_string()) });
                }
            }
        }
        Side::BOTH.into_iter().for_each(|side| sort_by_score(&mut order[side][before[side]..]));
    }
    let kept = order.as_ref().map(Vec::len);
    for side in Side::BOTH {
        let singleton =
            |document: usize| Some(Ranked { document, score: unclustered[side][document]?, group: None });
        order[side].extend((0..originals[side]).filter_map(singleton));
        sort_by_score(&mut order[side][kept[side]..]);
    }
    Ranking { order, kept, warnings: Vec::new() }
}

fn sort_by_score(ranked: &mut [Ranked]) {
    ranked.sort_by(|a, b| b.score.total_cmp(&a.score).then(a.document.cmp(&b.document)));
}
