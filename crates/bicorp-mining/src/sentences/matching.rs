//! Candidates compete for their sentences. A pair wins if it is the best of both.

use bicorp_base::{Both, Side};
use bicorp_math::quantile;
use foldhash::HashMap;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::store::Pool;
use crate::calibration::{Decoy, Decoys, probabilities};

/// A winner's margin is its score less this share of the mean score of so many rivals on each side.
const RIVALS: usize = 4;
const RIVAL_SHARE: f32 = 0.4;
/// Where a sentence has too few candidates, a rival is imagined at this quantile of all scores.
const IMAGINED_RIVAL: f64 = 0.3;

/// Decoys are the pairs that would win if the winners were gone. Where a sentence has no translation its
/// winner is wrong too, and the best of many wrong pairs leads the second by about this much.
const DECOY_STRETCH: f32 = 1.35;

/// So many pairs of each sort keep the weight of documents near 1 until there is evidence.
const IMAGINED_PAIRS: f32 = 5.0;

/// Two sentences that might translate each other.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub pair: Both<usize>,
    pub score: f32,
    /// How many better candidates each sentence has.
    pub ranks: Both<u8>,
}

impl Candidate {
    pub fn wins(&self) -> bool {
        self.ranks == Both::new(0, 0)
    }

    /// Whether it is the best candidate of one of its sentences, or a rival.
    pub fn counts(&self) -> bool {
        usize::from(self.ranks.source.min(self.ranks.target)) <= RIVALS
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Winner {
    pub pair: Both<usize>,
    pub margin: f32,
    pub probability: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Rules {
    /// Whether a winner's rivals count against it.
    pub margins: bool,
    /// Whether some winners may be near misses: wrong pairs that score almost as translations do.
    pub near_misses: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Contest {
    /// Best first.
    #[serde(skip)]
    pub candidates: Vec<Candidate>,
    /// Likeliest first.
    pub winners: Vec<Winner>,
}

impl Contest {
    /// `holders` gives the document of each sentence.
    pub fn hold(holders: Both<&[usize]>, mut candidates: Vec<Candidate>, rules: Rules) -> Contest {
        let Rules { margins, near_misses } = rules;
        let rival_share = if margins { RIVAL_SHARE } else { 0.0 };
        candidates.par_sort_unstable_by(|a, b| b.score.total_cmp(&a.score).then(a.pair.cmp(&b.pair)));
        let sizes = holders.map(<[usize]>::len);
        let imagined = quantile(candidates.iter().map(|candidate| candidate.score), IMAGINED_RIVAL);
        let mut winners = rank(&mut candidates, sizes, imagined, rival_share);
        let mut losers: Vec<Candidate> =
            candidates.iter().filter(|candidate| !candidate.wins()).copied().collect();
        let mut won_by = sizes.map(|size| vec![None; size]);
        for (at, winner) in winners.iter().enumerate() {
            Side::BOTH.iter().for_each(|&side| won_by[side][winner.pair[side]] = Some(at));
        }
        let decoy = |next: Winner| Decoy {
            score: next.margin,
            beaten_by: Side::BOTH.map(|s| won_by[s][next.pair[s]]),
        };
        let decoys: Vec<Decoy> =
            rank(&mut losers, sizes, imagined, rival_share).into_iter().map(decoy).collect();
        let margins: Vec<f32> = winners.iter().map(|winner| winner.margin).collect();
        let chances = probabilities(&margins, &decoys, Decoys { stretch: DECOY_STRETCH, near_misses });
        winners.iter_mut().zip(chances).for_each(|(winner, chance)| winner.probability = chance);
        weigh_documents(holders, &mut winners);
        winners.sort_by(|a, b| b.probability.total_cmp(&a.probability).then(b.margin.total_cmp(&a.margin)));
        Contest { candidates, winners }
    }

    /// The number of translations that the winners are expected to hold.
    pub fn expected(&self) -> f32 {
        self.winners.iter().map(|winner| f64::from(winner.probability)).sum::<f64>() as f32
    }
}

/// Ranks candidates that are sorted best first, and gives those that win.
fn rank(candidates: &mut [Candidate], sizes: Both<usize>, imagined: f32, rival_share: f32) -> Vec<Winner> {
    let mut seen = sizes.map(|size| vec![0_u8; size]);
    let mut rivals = sizes.map(|size| vec![imagined; size]);
    for candidate in candidates.iter_mut() {
        for side in Side::BOTH {
            let (sentence, rank) = (candidate.pair[side], seen[side][candidate.pair[side]]);
            (candidate.ranks[side], seen[side][sentence]) = (rank, rank.saturating_add(1));
            if (1..=RIVALS).contains(&rank.into()) {
                rivals[side][sentence] += (candidate.score - imagined) / RIVALS as f32;
            }
        }
    }
    let win = |&Candidate { pair, score, .. }: &Candidate| {
        let rivals = (rivals.source[pair.source] + rivals.target[pair.target]) / 2.0;
        Winner { pair, margin: score - rival_share * rivals, probability: 0.0 }
    };
    candidates.iter().filter(|candidate| candidate.wins()).map(win).collect()
}

/// Translations keep company: this multiplies each winner's odds by how much likelier a translation is than
/// a wrong pair to have another translation, or none, between the same two documents.
fn weigh_documents(holders: Both<&[usize]>, winners: &mut [Winner]) {
    let documents = |winner: &Winner| Both::from_fn(|side| holders[side][winner.pair[side]]);
    let is_likely = |winner: &Winner| usize::from(winner.probability > 0.5);
    let mut likely: HashMap<Both<usize>, usize> = HashMap::default();
    winners.iter().for_each(|winner| *likely.entry(documents(winner)).or_default() += is_likely(winner));
    let has_company = |winner: &Winner| usize::from(likely[&documents(winner)] > is_likely(winner));
    if winners.iter().all(|winner| has_company(winner) == 0) {
        return;
    }
    let (mut right, mut wrong) = ([IMAGINED_PAIRS; 2], [IMAGINED_PAIRS; 2]);
    for winner in winners.iter() {
        right[has_company(winner)] += winner.probability;
        wrong[has_company(winner)] += 1.0 - winner.probability;
    }
    let share = |counts: [f32; 2], company: usize| counts[company] / (counts[0] + counts[1]);
    for winner in winners {
        let (company, chance) = (has_company(winner), winner.probability);
        let (right, wrong) = (chance * share(right, company), (1.0 - chance) * share(wrong, company));
        winner.probability = right / (right + wrong);
    }
}

/// The documents that hold two sentences.
pub(super) fn documents(pools: &Both<Pool>, pair: Both<usize>) -> Both<usize> {
    Both::from_fn(|side| pools[side].documents[pair[side]])
}
