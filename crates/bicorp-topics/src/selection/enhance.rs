//! Enhancement after Li, Gaussier and Aizawa (2011): a core of homogeneous bilingual clusters, and
//! partners from an outside pool for the documents that it leaves.

use bicorp_base::{Both, Progress, Side};
use bicorp_index::CorpusPair;

use super::agglomerate::agglomerate;
use super::bridge::Bridge;
use super::partners::links;
use super::{Ranked, Ranking};
use crate::similarity::SimilarityOptions;

/// Clusters merge while their pairs stand this many standard deviations above strangers, on average: the
/// usual mark of more than chance.
const LEAST_STRENGTH: f32 = 2.0;

/// The first `originals` documents of each side are the corpus, and any others are the pool.
pub(super) fn rank(
    pair: &CorpusPair,
    originals: Both<usize>,
    options: &SimilarityOptions,
    progress: &dyn Progress,
) -> Ranking {
    progress.begin("Finding bilingual clusters", 0);
    let bridge = Bridge::new(pair);
    let (mut order, mut clusters): (Both<Vec<Ranked>>, usize) = Default::default();
    // Until a document is in a cluster, its best link ranks it.
    let mut left: Both<Vec<Option<f32>>> = pair.sizes().map(|size| vec![Some(0.0); size]);
    for pooled in [None, Some(Side::Target), Some(Side::Source)] {
        let documents: Both<Vec<usize>> = Both::from_fn(|side| {
            let range =
                if pooled == Some(side) { originals[side]..left[side].len() } else { 0..originals[side] };
            range.filter(|&document| left[side][document].is_some()).collect()
        });
        let sizes = documents.as_ref().map(Vec::len);
        if sizes.source.min(sizes.target) == 0 {
            continue;
        }
        let links = links(pair, &bridge, documents.as_ref().map(Vec::as_slice), pooled, originals, options);
        for (link, side) in links.iter().flat_map(|link| Side::BOTH.map(|side| (link, side))) {
            let best = &mut left[side][documents[side][link.ends[side]]];
            *best = best.map(|best| best.max(link.strength));
        }
        let before = order.as_ref().map(Vec::len);
        for cluster in agglomerate(sizes, &links, LEAST_STRENGTH) {
            clusters += 1;
            for side in Side::BOTH {
                for &(at, score) in &cluster[side] {
                    let document = documents[side][at];
                    left[side][document] = None;
                    order[side].push(Ranked { document, score, group: Some(clusters.to_string()) });
                }
            }
        }
        Side::BOTH.into_iter().for_each(|side| best_first(&mut order[side][before[side]..]));
    }
    let kept = order.as_ref().map(Vec::len);
    for side in Side::BOTH {
        let alone = |document: usize| Some(Ranked { document, score: left[side][document]?, group: None });
        order[side].extend((0..originals[side]).filter_map(alone));
        best_first(&mut order[side][kept[side]..]);
    }
    Ranking { order, kept, warnings: Vec::new() }
}

fn best_first(ranked: &mut [Ranked]) {
    ranked.sort_by(|a, b| b.score.total_cmp(&a.score).then(a.document.cmp(&b.document)));
}
