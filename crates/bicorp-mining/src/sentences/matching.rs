//! Candidates compete for their sentences. A pair wins if it is the best of both.

use bicorp_base::{Both, Side};
use bicorp_math::quantile;
use foldhash::HashMap;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::parameters::{DOCUMENT_PRIOR, MARGINS};
use crate::calibration::{Decoy, DecoyModel, probabilities};

/// Two sentences that might translate each other.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub pair: Both<usize>,
    pub score: f32,
    /// How many better candidates each sentence has.
    pub ranks: Both<u8>,
}

impl Candidate {
    pub fn is_match(&self) -> bool {
        self.ranks == Both::new(0, 0)
    }

    /// Whether it is the best candidate of one of its sentences, or a rival.
    pub fn is_in_top(&self, runners_up: usize) -> bool {
        usize::from(self.ranks.source.min(self.ranks.target)) <= runners_up
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Match {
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
pub(super) struct Matching {
    /// Best first.
    #[serde(skip)]
    pub candidates: Vec<Candidate>,
    /// Likeliest first.
    pub matches: Vec<Match>,
}

impl Matching {
    /// `holders` gives the document of each sentence.
    pub fn new(document_ids: Both<&[usize]>, mut candidates: Vec<Candidate>, rules: Rules) -> Matching {
        let Rules { margins, near_misses } = rules;
        let runner_up_weight = if margins { MARGINS.runner_up_weight } else { 0.0 };
        candidates.par_sort_unstable_by(|a, b| b.score.total_cmp(&a.score).then(a.pair.cmp(&b.pair)));
        let sizes = document_ids.map(<[usize]>::len);
        let imputed = quantile(candidates.iter().map(|candidate| candidate.score), MARGINS.imputed_quantile);
        let mut matches = rank(&mut candidates, sizes, imputed, runner_up_weight);
        let mut unmatched: Vec<Candidate> =
            candidates.iter().filter(|candidate| !candidate.is_match()).copied().collect();
        let mut won_by = sizes.map(|size| vec![None; size]);
        for (at, matched) in matches.iter().enumerate() {
            Side::BOTH.iter().for_each(|&side| won_by[side][matched.pair[side]] = Some(at));
        }
        let decoy = |next: Match| Decoy {
            score: next.margin,
            beaten_by: Side::BOTH.map(|s| won_by[s][next.pair[s]]),
        };
        let decoys: Vec<Decoy> =
            rank(&mut unmatched, sizes, imputed, runner_up_weight).into_iter().map(decoy).collect();
        let margins: Vec<f32> = matches.iter().map(|matched| matched.margin).collect();
        let chances =
            probabilities(&margins, &decoys, DecoyModel { stretch: MARGINS.decoy_stretch, near_misses });
        matches.iter_mut().zip(chances).for_each(|(matched, chance)| matched.probability = chance);
        weigh_documents(document_ids, &mut matches);
        matches.sort_by(|a, b| b.probability.total_cmp(&a.probability).then(b.margin.total_cmp(&a.margin)));
        Matching { candidates, matches }
    }

    /// The number of translations that the winners are expected to hold.
    pub fn expected(&self) -> f32 {
        self.matches.iter().map(|matched| f64::from(matched.probability)).sum::<f64>() as f32
    }
}

/// Ranks candidates that are sorted best first, and gives those that win.
fn rank(candidates: &mut [Candidate], sizes: Both<usize>, imputed: f32, runner_up_weight: f32) -> Vec<Match> {
    let mut seen = sizes.map(|size| vec![0_u8; size]);
    let mut runners_up = sizes.map(|size| vec![imputed; size]);
    for candidate in candidates.iter_mut() {
        for side in Side::BOTH {
            let (sentence, rank) = (candidate.pair[side], seen[side][candidate.pair[side]]);
            (candidate.ranks[side], seen[side][sentence]) = (rank, rank.saturating_add(1));
            if (1..=MARGINS.runners_up).contains(&rank.into()) {
                runners_up[side][sentence] += (candidate.score - imputed) / MARGINS.runners_up as f32;
            }
        }
    }
    let win = |&Candidate { pair, score, .. }: &Candidate| {
        let runners_up = (runners_up.source[pair.source] + runners_up.target[pair.target]) / 2.0;
        Match { pair, margin: score - runner_up_weight * runners_up, probability: 0.0 }
    };
    candidates.iter().filter(|candidate| candidate.is_match()).map(win).collect()
}

/// Translations keep company: this multiplies each winner's odds by how much likelier a translation is than
/// a wrong pair to have another translation, or none, between the same two documents.
fn weigh_documents(document_ids: Both<&[usize]>, matches: &mut [Match]) {
    let documents = |matched: &Match| Both::from_fn(|side| document_ids[side][matched.pair[side]]);
    let is_likely = |matched: &Match| usize::from(matched.probability > 0.5);
    let mut likely: HashMap<Both<usize>, usize> = HashMap::default();
    matches.iter().for_each(|matched| *likely.entry(documents(matched)).or_default() += is_likely(matched));
    let has_company = |matched: &Match| usize::from(likely[&documents(matched)] > is_likely(matched));
    if matches.iter().all(|matched| has_company(matched) == 0) {
        return;
    }
    let (mut right, mut wrong) = ([DOCUMENT_PRIOR.pseudocount; 2], [DOCUMENT_PRIOR.pseudocount; 2]);
    for matched in matches.iter() {
        right[has_company(matched)] += matched.probability;
        wrong[has_company(matched)] += 1.0 - matched.probability;
    }
    let share = |counts: [f32; 2], company: usize| counts[company] / (counts[0] + counts[1]);
    for matched in matches {
        let (company, chance) = (has_company(matched), matched.probability);
        let (right, wrong) = (chance * share(right, company), (1.0 - chance) * share(wrong, company));
        matched.probability = right / (right + wrong);
    }
}
