//! Anchors: pairs of sentences that the alignment surely passes near.

use bicorp_base::{Both, Side};
use foldhash::HashMap;
use rayon::prelude::*;

use super::lattice::Bead;
use super::parameters::ANCHORS;
use super::scorer::Scorer;
use super::words::LinkCache;

/// The longest ascending chain of the pairs that share a rare word or lie on an earlier path, and whose
/// neighbours agree too.
pub(super) fn anchors(scorer: &Scorer, path: &[Bead]) -> Vec<Both<usize>> {
    let (sentences, mut candidates) = (scorer.sentences, sharing_rare_words(scorer));
    candidates.extend(path.iter().filter(|bead| bead.is_paired()).map(Bead::start));
    // Targets descend within a source sentence, so that a chain takes only one of them.
    candidates.sort_unstable_by_key(|pair| (pair.source, std::cmp::Reverse(pair.target)));
    candidates.dedup();
    let supported = |candidates: &[Both<usize>]| {
        let mut cache = LinkCache::default();
        let is_supported = |pair: &Both<usize>| {
            if scorer.meaning(&Bead::new(*pair, (1, 1)), &mut cache) < ANCHORS.min_own_score {
                return false;
            }
            let neighbour = |step: isize| {
                let within = |side: Side| {
                    pair[side].checked_add_signed(step).filter(|at| sentences[side].contains(at))
                };
                Some(Bead::new(Both::new(within(Side::Source)?, within(Side::Target)?), (1, 1)))
            };
            let scores = (-2..=2).filter_map(neighbour).map(|bead| scorer.score(&bead, &mut cache));
            scores.map(|score| score.clamp(ANCHORS.min_score, ANCHORS.max_score)).sum::<f32>()
                > ANCHORS.min_support
        };
        candidates.iter().copied().filter(is_supported).collect::<Vec<_>>()
    };
    longest_chain(&candidates.par_chunks(256).flat_map_iter(supported).collect::<Vec<_>>())
}

/// For each source sentence, the few target sentences that hold the rarest translations of its words.
fn sharing_rare_words(scorer: &Scorer) -> Vec<Both<usize>> {
    let (target, mut postings) = (&scorer.texts.target, HashMap::<u32, Vec<usize>>::default());
    for at in scorer.sentences.target.clone() {
        let keys = &target.words[target.sentences[at].words.clone()];
        keys.iter().for_each(|&key| postings.entry(key).or_default().push(at));
    }
    let candidates = |source: usize| {
        let keys = scorer.words.translations(source, ANCHORS.min_odds);
        let mut lists: Vec<&Vec<usize>> = keys.filter_map(|key| postings.get(&key)).collect();
        lists.retain(|list| list.len() <= ANCHORS.candidates);
        lists.sort_by_key(|list| list.len());
        lists.into_iter().flatten().take(ANCHORS.candidates).map(move |&target| Both::new(source, target))
    };
    scorer.sentences.source.clone().flat_map(candidates).collect()
}

/// The longest subsequence whose targets ascend, by patience sorting.
fn longest_chain(pairs: &[Both<usize>]) -> Vec<Both<usize>> {
    let (mut ends, mut previous): (Vec<usize>, Vec<Option<usize>>) = Default::default();
    for (at, pair) in pairs.iter().enumerate() {
        let length = ends.partition_point(|&end| pairs[end].target < pair.target);
        previous.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        if length == ends.len() { ends.push(at) } else { ends[length] = at }
    }
    let mut chain: Vec<_> =
        std::iter::successors(ends.pop(), |&at| previous[at]).map(|at| pairs[at]).collect();
    chain.reverse();
    chain
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chain_leaves_out_the_pairs_that_cross_it() {
        let pairs = [(0, 0), (1, 9), (2, 2), (3, 4), (3, 1), (5, 5)].map(|(s, t)| Both::new(s, t));
        assert_eq!(longest_chain(&pairs), [pairs[0], pairs[2], pairs[3], pairs[5]]);
    }
}
