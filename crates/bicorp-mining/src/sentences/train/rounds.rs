//! The loop of Fung and Cheung (2004): mine, learn words from what was found, and mine again.

use bicorp_base::{Both, Progress};
use bicorp_math::{ratio, spread};
use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use crate::cut::Cut;
use crate::sentences::matching::Contest;

/// Bounds the time of a loop that keeps gaining a little.
const MOST_ROUNDS: usize = 10;
/// The loop has converged when the pairs grow by less than this share. Each side has searched by then.
const LEAST_GAIN: f32 = 0.03;
const FEWEST_ROUNDS: usize = 3;
/// The loop drifts when it loses this share of the surer half of the last round's pairs.
const MOST_LOSS: f32 = 0.15;

/// The most pairs that teach words. More would cost time and add little.
pub(crate) const MOST_LESSONS: usize = 20_000;

/// After a round that accepts fewer pairs than this, so many teach, or one winner in so many if that is less.
const FEW_PAIRS: usize = 250;
const HOPEFUL_PAIRS: usize = 400;
const HOPEFUL_ONE_IN: usize = 6;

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
    /// A further round lost pairs that had been sure, and was undone.
    Drift,
    /// The most rounds allowed have run.
    Limit,
}

/// The rounds that were kept, and why they ended.
pub(crate) type History = (Vec<Round>, Stop);

/// The pairs of one round.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Finds {
    pub contest: Contest,
    /// The winners that the default cut accepts, likeliest first.
    pub accepted: Vec<Both<usize>>,
    /// The pairs that taught this round its words.
    pub taught: HashSet<Both<usize>>,
    learnt_words: usize,
}

impl Finds {
    pub fn new(contest: Contest, taught: HashSet<Both<usize>>, learnt_words: usize) -> Finds {
        let chances: Vec<f32> = contest.winners.iter().map(|winner| winner.probability).collect();
        let accepted =
            contest.winners[..Cut::new(&chances, None).pairs].iter().map(|winner| winner.pair).collect();
        Finds { contest, accepted, taught, learnt_words }
    }

    /// The pairs that teach the next round its words. If few were accepted, the best of the rest do too: even a
    /// near miss translates most of its words, and without them the loop may never start.
    pub fn lessons(&self) -> Vec<Both<usize>> {
        if self.accepted.len() >= FEW_PAIRS {
            return spread(&self.accepted, MOST_LESSONS);
        }
        let winners = &self.contest.winners;
        let hopeful = HOPEFUL_PAIRS.min(winners.len() / HOPEFUL_ONE_IN).max(self.accepted.len());
        winners[..hopeful].iter().map(|winner| winner.pair).collect()
    }

    pub fn since(&self, last: &Finds) -> Round {
        let before: HashSet<_> = last.accepted.iter().collect();
        Round {
            candidates: self.contest.candidates.len(),
            pairs: self.accepted.len(),
            new_pairs: self.accepted.iter().filter(|pair| !before.contains(pair)).count(),
            learnt_words: self.learnt_words,
        }
    }

    /// Why the rounds should end, if these finds make `played` of them.
    pub fn ending(&self, last: &Finds, played: usize) -> Option<Stop> {
        let expected = self.contest.expected();
        let has_settled = (expected - last.contest.expected()).abs() <= LEAST_GAIN * expected;
        match () {
            () if self.drifts_from(last) => Some(Stop::Drift),
            () if played >= FEWEST_ROUNDS && has_settled => Some(Stop::Converged),
            () if played > 1 && self.accepted.is_empty() => Some(Stop::Converged),
            () => (played >= MOST_ROUNDS).then_some(Stop::Limit),
        }
    }

    fn drifts_from(&self, last: &Finds) -> bool {
        let winning: HashSet<Both<usize>> = self.contest.winners.iter().map(|winner| winner.pair).collect();
        let surest = &last.accepted[..last.accepted.len() / 2];
        // The first round searched from one side only, so the second may rightly overturn it.
        let lost = surest.iter().filter(|pair| last.taught.contains(pair) && !winning.contains(pair)).count();
        lost > 1 && ratio(lost as f32, surest.len() as f32) > MOST_LOSS
    }
}

/// Plays rounds, each given its number from 0 and the last one's finds. Gives what the last round that is
/// kept has learnt and found.
pub(crate) fn repeat<Learnt>(
    task: &str,
    progress: &dyn Progress,
    round: impl Fn(usize, &Finds) -> (Learnt, Finds),
) -> (Learnt, Finds, History) {
    let play = |number: usize, last: &Finds| {
        progress.begin(&format!("{task}, round {}", number + 1), 0);
        round(number, last)
    };
    let (mut learnt, mut last) = play(0, &Finds::default());
    let mut rounds = vec![last.since(&Finds::default())];
    loop {
        let (next_learnt, next) = play(rounds.len(), &last);
        let ending = next.ending(&last, rounds.len() + 1);
        if ending != Some(Stop::Drift) {
            rounds.push(next.since(&last));
            (learnt, last) = (next_learnt, next);
        }
        if let Some(stop) = ending {
            return (learnt, last, (rounds, stop));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::ops::Range;

    use bicorp_base::Silent;

    use super::*;
    use crate::sentences::matching::Winner;

    /// The last round kept, each round's new pairs and the end, where round n is sure of `sentences(n)`.
    fn play(sentences: impl Fn(usize) -> Range<usize>) -> (usize, Vec<usize>, Stop) {
        let (kept, _, (rounds, stop)) = repeat("", &Silent, |number, last| {
            let winner = |at| Winner { pair: Both::new(at, at), margin: 0.0, probability: 1.0 };
            let contest =
                Contest { candidates: Vec::new(), winners: sentences(number).map(winner).collect() };
            (number, Finds::new(contest, last.accepted.iter().copied().collect(), 0))
        });
        (kept, rounds.iter().map(|round| round.new_pairs).collect(), stop)
    }

    #[test]
    fn rounds_end_when_they_gain_little_or_at_the_limit() {
        let sizes = [50, 80, 100, 102, 200];
        assert_eq!(play(|round| 0..sizes[round]), (3, vec![50, 30, 20, 2], Stop::Converged));
        assert_eq!(play(|round| 0..10 * (round + 1)), (9, vec![10; 10], Stop::Limit));
    }

    #[test]
    fn where_few_pairs_are_accepted_the_best_of_the_rest_teach_too() {
        let lessons = |sure: usize, all: usize| {
            let winner =
                |at| Winner { pair: Both::new(at, at), margin: 0.0, probability: f32::from(at < sure) };
            let contest = Contest { candidates: Vec::new(), winners: (0..all).map(winner).collect() };
            Finds::new(contest, HashSet::default(), 0).lessons().len()
        };
        assert_eq!(
            [lessons(3, 9000), lessons(3, 60), lessons(30, 60), lessons(300, 9000)],
            [400, 10, 30, 300]
        );
    }

    #[test]
    fn a_round_that_loses_sure_pairs_is_undone() {
        let sentences = [0..50, 0..80, 20..200];
        assert_eq!(play(|round| sentences[round].clone()), (1, vec![50, 30], Stop::Drift));
    }
}
