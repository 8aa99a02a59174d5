//! Aligns the sentences around the pairs found, where two documents run in parallel for a stretch.
//!
//! A stretch is a chain of *beads*, each of one to three sentences a side, and of skipped sentences. The
//! forward-backward algorithm gives each bead's probability. Stretches are aligned one by one, so their
//! order in the documents does not matter.

mod stretch;

use std::ops::Range;

use bicorp_base::{Both, Side};
use rayon::prelude::*;

use self::stretch::Stretch;
use super::model::Linker;
use super::parameters::ALIGNMENT;
use super::store::SentenceStore;
use super::train::TrainedMiner;
use crate::matching::Match;

/// Some consecutive sentences of each side, and the probability that they translate each other.
#[derive(Clone, Debug)]
pub(crate) struct Bead {
    pub sentences: Both<Range<usize>>,
    pub probability: f32,
}

impl Bead {
    pub fn single(pair: Both<usize>, probability: f32) -> Bead {
        Bead { sentences: pair.map(|at| at..at + 1), probability }
    }
}

/// The matches, with the beads of their stretches in place of those that they overlap, likeliest first. No
/// two share a sentence.
pub(super) fn beads(trained: &TrainedMiner) -> Vec<Bead> {
    let (stores, matches) = (trained.model.stores, &trained.result.matching.matches);
    let align =
        |linker: &mut Linker, anchors: &Vec<Match>| Stretch::new(stores, anchors).beads(trained, linker);
    let mut beads: Vec<Bead> = stretches(stores, matches)
        .par_iter()
        .map_init(|| trained.model.linker(), align)
        .flatten_iter()
        .collect();
    beads.sort_by(|a, b| b.probability.total_cmp(&a.probability));
    beads.extend(matches.iter().map(|matched| Bead::single(matched.pair, matched.probability)));
    let mut is_taken = stores.as_ref().map(|store| vec![false; store.len()]);
    beads.retain(|Bead { sentences, .. }| {
        let is_free = Side::BOTH.iter().all(|&side| !is_taken[side][sentences[side].clone()].contains(&true));
        if is_free {
            Side::BOTH.iter().for_each(|&side| is_taken[side][sentences[side].clone()].fill(true));
        }
        is_free
    });
    beads.sort_by(|a, b| b.probability.total_cmp(&a.probability));
    beads
}

/// Chains of anchors that ascend on both sides, each within one title or text of more than one sentence.
fn stretches(stores: &Both<SentenceStore>, matches: &[Match]) -> Vec<Vec<Match>> {
    let parts = |matched: &Match| Both::from_fn(|side| stores[side].part_of(matched.pair[side]));
    let has_neighbours = |matched: &Match| Side::BOTH.iter().any(|&side| parts(matched)[side].len() > 1);
    let mut anchors: Vec<Match> = matches
        .iter()
        .filter(|matched| matched.probability > ALIGNMENT.anchor_probability && has_neighbours(matched))
        .copied()
        .collect();
    anchors.sort_by_key(|anchor| anchor.pair);
    let (mut chains, mut recent): (Vec<Vec<Match>>, Vec<usize>) = Default::default();
    for anchor in anchors {
        let end = |chain: usize| chains[chain][chains[chain].len() - 1];
        recent.retain(|&chain| end(chain).pair.source + ALIGNMENT.max_anchor_step >= anchor.pair.source);
        let step = |chain: usize| anchor.pair.target.wrapping_sub(end(chain).pair.target);
        let fitting = recent.iter().copied().filter(|&chain| {
            step(chain) <= ALIGNMENT.max_anchor_step && parts(&end(chain)) == parts(&anchor)
        });
        match fitting.max_by_key(|&chain| chains[chain].len()) {
            Some(chain) => chains[chain].push(anchor),
            None => {
                recent.push(chains.len());
                chains.push(vec![anchor]);
            }
        }
    }
    chains
}
