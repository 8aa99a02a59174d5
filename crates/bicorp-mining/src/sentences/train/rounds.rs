//! The loop of Fung and Cheung (2004): mine, learn words from what was found, and mine again.

use bicorp_base::{Both, Progress};
use bicorp_math::ratio;
use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use crate::cut::Cut;
use crate::matching::Matching;
use crate::sentences::parameters::ROUNDS;

/// Each side searches once, and a third round is trained on what both found.
pub(crate) const MIN_ROUNDS: usize = 3;

/// What one round found.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Round {
    /// The pairs of sentences that it compared.
    pub candidates: usize,
    /// The pairs that it accepted.
    pub pairs: usize,
    /// Those of them that the round before had not.
    pub new_pairs: usize,
    /// The word pairs that it had learnt from the round before.
    pub learnt_words: usize,
}

/// Why the rounds ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Stop {
    /// The last round added next to nothing.
    Converged,
    /// A further round lost pairs that had been sure, or half of all, and was undone.
    Drift,
    /// The most rounds allowed have run.
    Limit,
}

/// The rounds that were kept, and why they ended.
pub(crate) type History = (Vec<Round>, Stop);

/// The pairs of one round.
#[derive(Default)]
pub(crate) struct RoundResult {
    pub matching: Matching,
    /// The matches that the default cut accepts, likeliest first.
    pub accepted: Vec<Both<usize>>,
    /// The pairs that this round's model was trained on.
    pub trained_on: HashSet<Both<usize>>,
    learnt_words: usize,
}

impl RoundResult {
    pub fn new(matching: Matching, trained_on: HashSet<Both<usize>>, learnt_words: usize) -> RoundResult {
        let probabilities: Vec<f32> = matching.matches.iter().map(|matched| matched.probability).collect();
        let accepted = matching.matches[..Cut::new(&probabilities, None).pairs]
            .iter()
            .map(|matched| matched.pair)
            .collect();
        RoundResult { matching, accepted, trained_on, learnt_words }
    }

    pub fn summary(&self, last: &RoundResult) -> Round {
        let before: HashSet<_> = last.accepted.iter().collect();
        Round {
            candidates: self.matching.candidates.len(),
            pairs: self.accepted.len(),
            new_pairs: self.accepted.iter().filter(|pair| !before.contains(pair)).count(),
            learnt_words: self.learnt_words,
        }
    }

    /// Why the rounds should end, if this one brings their number to `completed`. They settle no sooner than
    /// `min_rounds`, even on nothing, since tentative pairs may yet start the loop.
    pub fn stop_reason(&self, last: &RoundResult, completed: usize, min_rounds: usize) -> Option<Stop> {
        let (expected, before) = (self.matching.expected(), last.matching.expected());
        let has_settled = self.accepted.is_empty() || (expected - before).abs() <= ROUNDS.min_gain * expected;
        // The first round is untrained, and may well expect too much.
        let has_collapsed = completed > 2 && !last.accepted.is_empty() && expected < ROUNDS.collapse * before;
        match () {
            () if has_collapsed || self.drifts_from(last) => Some(Stop::Drift),
            () if completed >= min_rounds && has_settled => Some(Stop::Converged),
            () => (completed >= ROUNDS.max_rounds).then_some(Stop::Limit),
        }
    }

    fn drifts_from(&self, last: &RoundResult) -> bool {
        let matched: HashSet<Both<usize>> =
            self.matching.matches.iter().map(|matched| matched.pair).collect();
        let likelier_half = &last.accepted[..last.accepted.len() / 2];
        // The first round searched from one side only, so the second may rightly overturn it.
        let sure: Vec<_> = likelier_half.iter().filter(|pair| last.trained_on.contains(pair)).collect();
        let lost = sure.iter().filter(|pair| !matched.contains(**pair)).count();
        lost > 1 && ratio(lost as f32, sure.len() as f32) > ROUNDS.max_loss
    }
}

/// Runs rounds, each given its number from 0 and the last one's result. Gives what the last round that is
/// kept has learnt and found.
pub(crate) fn self_train<Learnt>(
    task: &str,
    progress: &dyn Progress,
    round: impl FnMut(usize, &RoundResult) -> (Learnt, RoundResult),
) -> (Learnt, RoundResult, History) {
    self_train_for(|_| MIN_ROUNDS, task, progress, round)
}

/// The same, unless it drifts for at least the `min_rounds` that a round's number of accepted pairs calls for.
pub(super) fn self_train_for<Learnt>(
    min_rounds: impl Fn(usize) -> usize,
    task: &str,
    progress: &dyn Progress,
    mut round: impl FnMut(usize, &RoundResult) -> (Learnt, RoundResult),
) -> (Learnt, RoundResult, History) {
    let mut run = |number: usize, last: &RoundResult| {
        progress.begin(&format!("{task}, round {}", number + 1), 0);
        round(number, last)
    };
    let (mut learnt, mut last) = run(0, &RoundResult::default());
    let mut rounds = vec![last.summary(&RoundResult::default())];
    loop {
        let (next_learnt, next) = run(rounds.len(), &last);
        let stop_reason = next.stop_reason(&last, rounds.len() + 1, min_rounds(next.accepted.len()));
        if stop_reason != Some(Stop::Drift) {
            rounds.push(next.summary(&last));
            (learnt, last) = (next_learnt, next);
        }
        if let Some(stop) = stop_reason {
            return (learnt, last, (rounds, stop));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::ops::Range;

    use bicorp_base::Silent;

    use super::*;
    use crate::matching::Match;

    /// The last round kept, each round's new pairs and the end, where round n is sure of `sentences(n)`.
    fn run(sentences: impl Fn(usize) -> Range<usize>) -> (usize, Vec<usize>, Stop) {
        let (kept, _, (rounds, stop)) = self_train("", &Silent, |number, last| {
            let matched = |at| Match { pair: Both::new(at, at), margin: 0.0, probability: 1.0 };
            let matching = Matching::of_matches(sentences(number).map(matched).collect());
            (number, RoundResult::new(matching, last.accepted.iter().copied().collect(), 0))
        });
        (kept, rounds.iter().map(|round| round.new_pairs).collect(), stop)
    }

    #[test]
    fn rounds_end_when_they_gain_little_or_at_the_limit() {
        let sizes = [50, 80, 100, 102, 200];
        assert_eq!(run(|round| 0..sizes[round]), (3, vec![50, 30, 20, 2], Stop::Converged));
        assert_eq!(run(|round| 0..10 * (round + 1)), (9, vec![10; 10], Stop::Limit));
    }

    #[test]
    fn a_round_that_loses_sure_pairs_is_undone() {
        let sentences = [0..50, 0..80, 20..200];
        assert_eq!(run(|round| sentences[round].clone()), (1, vec![50, 30], Stop::Drift));
        let collapsing = [0..50, 0..80, 0..39];
        assert_eq!(run(|round| collapsing[round].clone()), (1, vec![50, 30], Stop::Drift));
    }
}
