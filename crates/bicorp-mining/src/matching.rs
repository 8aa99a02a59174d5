//! Mutual-best matching with margin scoring (Artetxe and Schwenk 2019), calibrated by decoys.
//!
//! The items are sentences or documents, numbered on each side. A candidate is a *match* if it is the best of
//! both its items. Its margin is
//!
//! scale × (score − weight × mean score of both items' runners-up).
//!
//! The decoys are the candidates that match once the matches are removed: they show what an item with no
//! partner would find.

use bicorp_base::{Both, Side};
use bicorp_math::quantile;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::calibration::{Decoy, DecoyModel, probabilities};

/// How margins are measured and calibrated.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MatchingParameters {
    /// The runners-up of each item that a margin is measured against.
    pub runners_up: usize,
    /// The weight of their mean score. At 0, the margin is the score.
    pub runner_up_weight: f32,
    /// The score of a runner-up that an item lacks.
    pub imputed: Imputed,
    /// Brings margins to the scale that calibration expects, where wrong pairs have about 1 and right ones 6.
    pub scale: f32,
    pub decoys: DecoyModel,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Imputed {
    Score(f32),
    /// This quantile of all candidates' scores.
    Quantile(f64),
}

/// Two items that might translate each other.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Candidate {
    pub pair: Both<usize>,
    pub score: f32,
    /// How many better candidates each item has. The matching sets it.
    pub ranks: Both<u8>,
}

impl Candidate {
    pub fn new(pair: Both<usize>, score: f32) -> Candidate {
        Candidate { pair, score, ranks: Both::default() }
    }

    pub fn is_match(&self) -> bool {
        self.ranks == Both::new(0, 0)
    }

    /// Whether it is the best candidate of one of its items, or among that item's first `runners_up`.
    pub fn is_in_top(&self, runners_up: usize) -> bool {
        usize::from(self.ranks.source.min(self.ranks.target)) <= runners_up
    }
}

/// A candidate that is the best of both its items.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Match {
    pub pair: Both<usize>,
    pub margin: f32,
    pub probability: f32,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Matching {
    /// Best first.
    #[serde(skip)]
    pub candidates: Vec<Candidate>,
    /// Likeliest first.
    pub matches: Vec<Match>,
}

impl Matching {
    /// Matches candidates among `sizes` items a side.
    pub fn new(candidates: Vec<Candidate>, sizes: Both<usize>, parameters: MatchingParameters) -> Matching {
        Matching::reweighted(candidates, sizes, parameters, |_| {})
    }

    /// The same, where `reweight` adds other evidence to the calibrated probabilities.
    pub fn reweighted(
        mut candidates: Vec<Candidate>,
        sizes: Both<usize>,
        parameters: MatchingParameters,
        reweight: impl FnOnce(&mut [Match]),
    ) -> Matching {
        candidates.par_sort_unstable_by(|a, b| b.score.total_cmp(&a.score).then(a.pair.cmp(&b.pair)));
        let imputed = match parameters.imputed {
            Imputed::Score(score) => score,
            Imputed::Quantile(share) => quantile(candidates.iter().map(|candidate| candidate.score), share),
        };
        let mut matches = mutual_best(&mut candidates, sizes, imputed, parameters);
        let mut unmatched: Vec<Candidate> =
            candidates.iter().filter(|candidate| !candidate.is_match()).copied().collect();
        let decoys = decoys(&matches, &mutual_best(&mut unmatched, sizes, imputed, parameters), sizes);
        let margins: Vec<f32> = matches.iter().map(|matched| matched.margin).collect();
        for (matched, probability) in
            matches.iter_mut().zip(probabilities(&margins, &decoys, parameters.decoys))
        {
            matched.probability = probability;
        }
        reweight(&mut matches);
        Matching { candidates, ..Matching::of_matches(matches) }
    }

    /// Matches that are given, with no other candidates.
    pub fn of_matches(mut matches: Vec<Match>) -> Matching {
        matches.sort_by(|a, b| b.probability.total_cmp(&a.probability).then(b.margin.total_cmp(&a.margin)));
        Matching { candidates: Vec::new(), matches }
    }

    /// The expected number of right matches.
    pub fn expected(&self) -> f32 {
        self.matches.iter().map(|matched| f64::from(matched.probability)).sum::<f64>() as f32
    }
}

/// Ranks candidates that are sorted best first, and gives the matches with their margins.
fn mutual_best(
    candidates: &mut [Candidate],
    sizes: Both<usize>,
    imputed: f32,
    parameters: MatchingParameters,
) -> Vec<Match> {
    let MatchingParameters { runners_up, runner_up_weight, scale, .. } = parameters;
    let mut seen = sizes.map(|size| vec![0_u8; size]);
    // The mean score of each item's runners-up. Each real one replaces an imputed one.
    let mut means = sizes.map(|size| vec![imputed; size]);
    for candidate in candidates.iter_mut() {
        for side in Side::BOTH {
            let item = candidate.pair[side];
            let rank = seen[side][item];
            candidate.ranks[side] = rank;
            seen[side][item] = rank.saturating_add(1);
            if (1..=runners_up).contains(&rank.into()) {
                means[side][item] += (candidate.score - imputed) / runners_up as f32;
            }
        }
    }
    let with_margin = |&Candidate { pair, score, .. }: &Candidate| {
        let mean = (means.source[pair.source] + means.target[pair.target]) / 2.0;
        Match { pair, margin: scale * (score - runner_up_weight * mean), probability: 0.0 }
    };
    candidates.iter().filter(|candidate| candidate.is_match()).map(with_margin).collect()
}

/// The `second_best` matches as decoys, each with the `matches` that took its items.
fn decoys(matches: &[Match], second_best: &[Match], sizes: Both<usize>) -> Vec<Decoy> {
    let mut match_of = sizes.map(|size| vec![None; size]);
    for (at, matched) in matches.iter().enumerate() {
        Side::BOTH.iter().for_each(|&side| match_of[side][matched.pair[side]] = Some(at));
    }
    let decoy = |second: &Match| Decoy {
        score: second.margin,
        beaten_by: Side::BOTH.map(|side| match_of[side][second.pair[side]]),
    };
    second_best.iter().map(decoy).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_match_is_best_on_both_sides_and_its_margin_imputes_missing_runners_up() {
        let parameters = MatchingParameters {
            runners_up: 2,
            runner_up_weight: 0.5,
            imputed: Imputed::Score(1.0),
            scale: 2.0,
            decoys: DecoyModel { stretch: 1.0, near_misses: false },
        };
        let scores = [(0, 0, 9.0), (0, 1, 5.0), (1, 1, 3.0)];
        let candidates =
            scores.map(|(source, target, score)| Candidate::new(Both::new(source, target), score));
        let matches = Matching::new(candidates.to_vec(), Both::new(2, 2), parameters).matches;
        // The runners-up of the one match score 5, 1, 1 and 1.
        let found: Vec<_> = matches.iter().map(|matched| (matched.pair, matched.margin)).collect();
        assert_eq!(found, [(Both::new(0, 0), 2.0 * (9.0 - 0.5 * 2.0))]);
    }
}
