//! The score of two documents, and the matching by it.

use bicorp_base::{Both, Side};
use bicorp_index::NearCopies;
use bicorp_math::logistic::sigmoid;
use rayon::prelude::*;

use super::parameters::{EVEN_MARGIN, HUBS, MATCHING, SIMILARITY};
use crate::matching::{Candidate, Matching};

/// ln(1 + similarity / chance cosine), where similarity = cosine + weight × ln(1 + shared sentences).
pub(super) fn pair_score(cosine: f32, shared_sentences: f32) -> f32 {
    let similarity = cosine + SIMILARITY.sentence_weight * shared_sentences.ln_1p();
    (similarity / SIMILARITY.chance_cosine).ln_1p()
}

/// Of pairs with their scores, the mutually best with their probabilities, likeliest first.
pub(super) fn match_documents(
    scored: &[(Both<usize>, f32)],
    groups: &Both<NearCopies>,
) -> Vec<(Both<usize>, f32)> {
    let mut matches = Matching::new(ranked(scored, groups), groups, MATCHING).matches;
    for matched in &mut matches {
        matched.probability = matched.probability.min(sigmoid(matched.margin - EVEN_MARGIN));
    }
    Matching::of_matches(matches).matches.iter().map(|matched| (matched.pair, matched.probability)).collect()
}

/// How many of some matches are expected to be right.
pub(super) fn expected_matches(matches: &[(Both<usize>, f32)]) -> f32 {
    matches.iter().map(|matched| matched.1).sum()
}

/// The pairs with their scores less their documents' hubness, best first.
pub(super) fn ranked(scored: &[(Both<usize>, f32)], groups: &Both<NearCopies>) -> Vec<Candidate> {
    let hubness = Both::in_parallel(|side| hubness(scored, groups, side));
    let candidate = |&(pair, score): &(Both<usize>, f32)| {
        Candidate::new(pair, score - (hubness.source[pair.source] + hubness.target[pair.target]) / 2.0)
    };
    let mut candidates: Vec<Candidate> = scored.iter().map(candidate).collect();
    candidates.par_sort_unstable_by(Candidate::best_first);
    candidates
}

/// How far each document's best few candidates score above chance on average, with copies counted once. A
/// document that is like many others would otherwise take their partners (CSLS, Conneau et al. 2018).
fn hubness(scored: &[(Both<usize>, f32)], groups: &Both<NearCopies>, side: Side) -> Vec<f32> {
    let mut others = vec![Vec::new(); groups[side].copies.len()];
    for &(pair, score) in scored {
        others[pair[side]].push((groups[side.other()].copies[pair[side.other()]], score));
    }
    let mean = |mut others: Vec<(u32, f32)>| {
        others.sort_unstable_by(|one, next| one.0.cmp(&next.0).then(next.1.total_cmp(&one.1)));
        others.dedup_by_key(|other| other.0);
        others.sort_unstable_by(|one, next| next.1.total_cmp(&one.1));
        let best = others.iter().take(HUBS.neighbours);
        best.map(|other| other.1 - HUBS.chance_score).sum::<f32>() / HUBS.neighbours as f32
    };
    others.into_par_iter().map(mean).collect()
}
