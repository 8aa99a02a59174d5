//! Candidates compete for their documents, and a winner's lead over its rivals becomes its probability.

use bicorp_base::{Both, Side};

use super::parameters::SIMILARITY;
use crate::calibration::{Decoy, DecoyModel, probabilities};

/// A lead is measured over the mean of so many rivals of each document.
const RIVALS: usize = 2;

/// Brings leads to the scale that `probabilities` expects, where wrong pairs have about 1 and right ones 6.
const LEAD_SCALE: f32 = 10.0;

/// Where chance similarities have an exponential tail, the best leads the next two by 1 + 1/4, and the
/// second leads the next two by 1/2 + 1/6.
const DECOY_STRETCH: f32 = 1.875;

/// The logarithm of what speaks for a pair, so that a lead is a ratio in any kind of text.
fn strength(evidence: f32) -> f32 {
    (evidence / SIMILARITY.chance_cosine).ln_1p()
}

pub(super) fn pair_score(cosine: f32, shared_sentences: f32) -> f32 {
    strength(cosine + SIMILARITY.sentence_weight * shared_sentences.ln_1p())
}

#[derive(Clone, Copy, Debug)]
struct Candidate {
    documents: Both<usize>,
    strength: f32,
}

/// Of pairs with their strengths, those in which each document is the other's best, with their
/// probabilities, likeliest first.
pub fn match_documents(candidates: &[(Both<usize>, f32)], sizes: Both<usize>) -> Vec<(Both<usize>, f32)> {
    let mut candidates: Vec<_> =
        candidates.iter().map(|&(documents, strength)| Candidate { documents, strength }).collect();
    candidates.sort_by(|one, other| other.strength.total_cmp(&one.strength));
    let (winners, losers) = round(&candidates, sizes);
    let mut won_by = sizes.map(|size| vec![None; size]);
    for (at, (documents, _)) in winners.iter().enumerate() {
        Side::BOTH.iter().for_each(|&side| won_by[side][documents[side]] = Some(at));
    }
    // Those that win once the winners are gone show what a document without a partner would find.
    let decoy = |(documents, lead): (Both<usize>, f32)| Decoy {
        score: lead,
        beaten_by: Side::BOTH.map(|side| won_by[side][documents[side]]),
    };
    let decoys: Vec<Decoy> = round(&losers, sizes).0.into_iter().map(decoy).collect();
    let leads: Vec<f32> = winners.iter().map(|winner| winner.1).collect();
    let chances = probabilities(&leads, &decoys, DecoyModel { stretch: DECOY_STRETCH, near_misses: false });
    winners.iter().zip(chances).map(|(winner, chance)| (winner.0, chance)).collect()
}

/// Of candidates that are sorted best first: those that are the best of both their documents, with their
/// leads, largest first; and the rest.
fn round(candidates: &[Candidate], sizes: Both<usize>) -> (Vec<(Both<usize>, f32)>, Vec<Candidate>) {
    let mut seen = sizes.map(|size| vec![0; size]);
    let mut rivals = sizes.map(|size| vec![[strength(SIMILARITY.chance_cosine); RIVALS]; size]);
    let (winners, losers): (Vec<Candidate>, Vec<Candidate>) = candidates.iter().partition(|candidate| {
        let ranks = Side::BOTH.map(|side| {
            let document = candidate.documents[side];
            let rank: usize = seen[side][document];
            seen[side][document] += 1;
            if (1..=RIVALS).contains(&rank) {
                rivals[side][document][rank - 1] = candidate.strength;
            }
            rank
        });
        ranks == [0, 0]
    });
    let lead = |Candidate { documents, strength }: Candidate| {
        let rivals: f32 = Side::BOTH.iter().flat_map(|&side| rivals[side][documents[side]]).sum();
        (documents, LEAD_SCALE * (strength - rivals / (2 * RIVALS) as f32))
    };
    let mut winners: Vec<_> = winners.into_iter().map(lead).collect();
    winners.sort_by(|one, other| other.1.total_cmp(&one.1));
    (winners, losers)
}
