//! Mutual-best matching with margin scoring (Artetxe and Schwenk 2019), calibrated by decoys.
//!
//! The items are sentences or documents, numbered on each side. A candidate is a *match* if it is the best of
//! both its items. Its margin is
//!
//! scale × (score − weight × mean score of both items' runners-up).
//!
//! The decoys are the candidates that match once the matches are removed: they show what an item with no
//! partner would find. A candidate that pairs near-copies of a match's items is that match over again, and so
//! is neither a runner-up nor a decoy. `strata` calibrates kinds of text apart, by their `confusability`, and
//! `word_prior` favours the subjects that have translations. Both go by `word_totals`.

mod confusability;
mod strata;
mod word_prior;
mod word_totals;

use std::cmp::Ordering;

use bicorp_base::{Both, Side};
use bicorp_index::NearCopies;
use bicorp_math::quantile;
use foldhash::HashSet;
use rayon::prelude::*;

use self::strata::calibrate;
pub(crate) use self::word_totals::Words;
use crate::calibration::DecoyModel;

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

impl Imputed {
    pub fn among(self, candidates: &[Candidate]) -> f32 {
        match self {
            Imputed::Score(score) => score,
            Imputed::Quantile(share) => quantile(candidates.iter().map(|candidate| candidate.score), share),
        }
    }
}

/// Two items that might translate each other.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Candidate {
    pub pair: Both<usize>,
    pub score: f32,
    /// How many better candidates each item has. The matching sets it.
    pub ranks: Both<u8>,
    /// Whether it repeats a match, with a near-copy in place of one item or both. The matching sets it.
    pub repeats_match: bool,
}

impl Candidate {
    pub fn new(pair: Both<usize>, score: f32) -> Candidate {
        Candidate { pair, score, ranks: Both::default(), repeats_match: false }
    }

    /// Orders by descending score, and then by the pair.
    pub fn best_first(&self, other: &Candidate) -> Ordering {
        other.score.total_cmp(&self.score).then(self.pair.cmp(&other.pair))
    }

    pub fn is_match(&self) -> bool {
        self.ranks == Both::new(0, 0)
    }

    /// An item has one translation at most, so a candidate is wrong if it lost to anything but its own copy.
    pub fn is_wrong(&self) -> bool {
        !self.is_match() && !self.repeats_match
    }

    /// Whether it is the best candidate of one of its items, or among that item's first `runners_up`.
    pub fn is_in_top(&self, runners_up: usize) -> bool {
        usize::from(self.ranks.source.min(self.ranks.target)) <= runners_up
    }
}

/// A candidate that is the best of both its items.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Match {
    pub pair: Both<usize>,
    pub margin: f32,
    pub probability: f32,
}

#[derive(Default)]
pub(crate) struct Matching {
    /// Best first.
    pub candidates: Vec<Candidate>,
    /// Likeliest first.
    pub matches: Vec<Match>,
    /// The matches of low confusability, where those were calibrated apart.
    pub distinctive: Vec<Both<usize>>,
}

impl Matching {
    /// Matches candidates. `groups` has an entry for every item of each side.
    pub fn new(
        candidates: Vec<Candidate>,
        groups: &Both<NearCopies>,
        parameters: MatchingParameters,
    ) -> Matching {
        Matching::reweighted(candidates, groups, None, parameters, |_| {})
    }

    /// The same, where `reweight` adds other evidence to the calibrated probabilities. The items' `words`
    /// let kinds of text be calibrated apart, and give a prior.
    pub fn reweighted(
        mut candidates: Vec<Candidate>,
        groups: &Both<NearCopies>,
        words: Option<Words>,
        parameters: MatchingParameters,
        reweight: impl FnOnce(&mut [Match]),
    ) -> Matching {
        candidates.par_sort_unstable_by(Candidate::best_first);
        let imputed = parameters.imputed.among(&candidates);
        let mut matches = mutual_best(&mut candidates, groups, imputed, parameters);
        let mut wrong: Vec<Candidate> = candidates.iter().copied().filter(Candidate::is_wrong).collect();
        let second = mutual_best(&mut wrong, groups, imputed, parameters);
        let distinctive = calibrate(&mut matches, &second, groups, words, parameters.decoys);
        words.into_iter().for_each(|words| word_prior::reweight(&mut matches, &second, words));
        reweight(&mut matches);
        Matching { candidates, distinctive, ..Matching::of_matches(matches) }
    }

    /// Matches that are given, with no other candidates.
    pub fn of_matches(mut matches: Vec<Match>) -> Matching {
        matches.sort_by(|a, b| b.probability.total_cmp(&a.probability).then(b.margin.total_cmp(&a.margin)));
        Matching { matches, ..Matching::default() }
    }

    /// Drops each match that shares an item with a likelier one that is kept.
    pub fn keep_one_to_one(&mut self) {
        let mut taken = Both::<HashSet<usize>>::default();
        self.matches.retain(|matched| {
            let is_free = Side::BOTH.iter().all(|&side| !taken[side].contains(&matched.pair[side]));
            is_free && Side::BOTH.iter().all(|&side| taken[side].insert(matched.pair[side]))
        });
    }

    /// The expected number of right matches.
    pub fn expected(&self) -> f32 {
        self.matches.iter().map(|matched| f64::from(matched.probability)).sum::<f64>() as f32
    }
}

/// The groups of near-copies that a pair joins.
pub(crate) fn copy_groups(groups: &Both<NearCopies>, pair: Both<usize>) -> Both<u32> {
    Both::from_fn(|side| groups[side].copies[pair[side]])
}

/// Ranks candidates that are sorted best first, and marks those that repeat a match.
fn rank(candidates: &mut [Candidate], groups: &Both<NearCopies>) {
    let mut seen = groups.as_ref().map(|groups| vec![0_u8; groups.copies.len()]);
    let mut matched = HashSet::default();
    for candidate in candidates {
        candidate.ranks = Both::from_fn(|side| seen[side][candidate.pair[side]]);
        let joined = copy_groups(groups, candidate.pair);
        if candidate.is_match() {
            matched.insert(joined);
        }
        candidate.repeats_match = !candidate.is_match() && matched.contains(&joined);
        for side in Side::BOTH {
            // A repeat keeps its items from weaker partners, and takes no runner-up's place.
            let rank = candidate.ranks[side];
            let next = if candidate.repeats_match { rank.max(1) } else { rank.saturating_add(1) };
            seen[side][candidate.pair[side]] = next;
        }
    }
}

/// Ranks candidates that are sorted best first, and gives the matches with their margins.
fn mutual_best(
    candidates: &mut [Candidate],
    groups: &Both<NearCopies>,
    imputed: f32,
    parameters: MatchingParameters,
) -> Vec<Match> {
    let MatchingParameters { runners_up, runner_up_weight, scale, .. } = parameters;
    rank(candidates, groups);
    // The mean score of each item's runners-up. Each real one replaces an imputed one.
    let mut means = groups.as_ref().map(|groups| vec![imputed; groups.copies.len()]);
    for candidate in candidates.iter().filter(|candidate| candidate.is_wrong()) {
        for side in Side::BOTH {
            if (1..=runners_up).contains(&candidate.ranks[side].into()) {
                means[side][candidate.pair[side]] += (candidate.score - imputed) / runners_up as f32;
            }
        }
    }
    let with_margin = |&Candidate { pair, score, .. }: &Candidate| {
        let mean = (means.source[pair.source] + means.target[pair.target]) / 2.0;
        Match { pair, margin: scale * (score - runner_up_weight * mean), probability: 0.0 }
    };
    candidates.iter().filter(|candidate| candidate.is_match()).map(with_margin).collect()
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
            decoys: DecoyModel { stretch: 1.0, max_near_misses: 0.0 },
        };
        let scores = [(0, 0, 9.0), (0, 1, 5.0), (1, 1, 3.0)];
        let candidates =
            scores.map(|(source, target, score)| Candidate::new(Both::new(source, target), score));
        let matches =
            Matching::new(candidates.to_vec(), &Both::new(2, 2).map(NearCopies::none), parameters).matches;
        // The runners-up of the one match score 5, 1, 1 and 1.
        let found: Vec<_> = matches.iter().map(|matched| (matched.pair, matched.margin)).collect();
        assert_eq!(found, [(Both::new(0, 0), 2.0 * (9.0 - 0.5 * 2.0))]);
    }
}
