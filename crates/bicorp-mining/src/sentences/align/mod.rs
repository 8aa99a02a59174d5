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
use super::matching::Winner;
use super::model::Linker;
use super::store::Pool;
use super::train::Outcome;

/// A winner this likely anchors a stretch, or continues one that ends at most so many sentences before it.
const ANCHOR_PROBABILITY: f32 = 0.5;
const LONGEST_STEP: usize = 12;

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

/// The winners, with the beads of their stretches in place of those that they overlap, likeliest first.
/// No two share a sentence.
pub(super) fn beads(outcome: &Outcome) -> Vec<Bead> {
    let (pools, winners) = (outcome.model.pools, &outcome.finds.contest.winners);
    let align =
        |linker: &mut Linker, anchors: &Vec<Winner>| Stretch::new(pools, anchors).beads(outcome, linker);
    let mut beads: Vec<Bead> = stretches(pools, winners)
        .par_iter()
        .map_init(|| outcome.model.linker(), align)
        .flatten_iter()
        .collect();
    beads.sort_by(|a, b| b.probability.total_cmp(&a.probability));
    beads.extend(winners.iter().map(|winner| Bead::single(winner.pair, winner.probability)));
    let mut is_taken = pools.as_ref().map(|pool| vec![false; pool.len()]);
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
fn stretches(pools: &Both<Pool>, winners: &[Winner]) -> Vec<Vec<Winner>> {
    let parts = |winner: &Winner| Both::from_fn(|side| pools[side].part_of(winner.pair[side]));
    let has_neighbours = |winner: &Winner| Side::BOTH.iter().any(|&side| parts(winner)[side].len() > 1);
    let mut anchors: Vec<Winner> = winners
        .iter()
        .filter(|winner| winner.probability > ANCHOR_PROBABILITY && has_neighbours(winner))
        .copied()
        .collect();
    anchors.sort_by_key(|anchor| anchor.pair);
    let (mut chains, mut recent): (Vec<Vec<Winner>>, Vec<usize>) = Default::default();
    for anchor in anchors {
        let end = |chain: usize| chains[chain][chains[chain].len() - 1];
        recent.retain(|&chain| end(chain).pair.source + LONGEST_STEP >= anchor.pair.source);
        let step = |chain: usize| anchor.pair.target.wrapping_sub(end(chain).pair.target);
        let fitting = recent
            .iter()
            .copied()
            .filter(|&chain| step(chain) <= LONGEST_STEP && parts(&end(chain)) == parts(&anchor));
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
