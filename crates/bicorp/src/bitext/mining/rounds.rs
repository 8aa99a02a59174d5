//! The loop of Fung and Cheung (2004): mine, learn words from what was found, and mine again.

use std::collections::BTreeSet;

use foldhash::HashSet;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::contest::{Candidate, Contest, documents};
use super::cut::Cut;
use super::judge::{Examples, Judge};
use super::model::Model;
use super::pool::{Passage, Pool, passages};
use super::search::Index;
use crate::math::{SparseRows, ratio, spread};
use crate::{Both, Progress, Side};

const MOST_ROUNDS: usize = 10;
/// The loop has converged when the pairs grow by less than this share. Each side has searched by then.
const LEAST_GAIN: f32 = 0.03;
const FEWEST_ROUNDS: usize = 3;
/// The loop drifts when it loses this share of the surer half of the last round's pairs.
const MOST_LOSS: f32 = 0.15;

/// The most pairs that teach the model, and the judge. More would cost time and add little.
pub(super) const MOST_LESSONS: usize = 20_000;
const MOST_POSITIVES: usize = 2000;
/// The best losers that the judge sees for each positive, and the losers of any score.
const HARD_PER_POSITIVE: usize = 4;
const PLAIN_EXAMPLES: usize = 1000;
/// The judge also sees so many rivals on each side of a positive. This share of the pairs are positives.
const RIVALS_PER_POSITIVE: u8 = 3;
const SURE_SHARE: f32 = 0.9;

/// Once each side has searched, only so many of the most hopeful sentences search again.
const MOST_REPEATED_SEARCHES: usize = 10_000;
/// Documents that share a translation have all their other sentences compared, up to this many pairs.
const MOST_PAIRS_IN_DOCUMENTS: usize = 900;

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

/// What stays the same in every round.
pub(super) struct Miner<'a> {
    pub pools: &'a Both<Pool<'a>>,
    pub seeds: &'a SparseRows,
    /// The sentences that take part, in order.
    pub open: &'a Both<Vec<usize>>,
    /// The user's parallel text.
    pub known: &'a [Both<Passage<'a>>],
}

/// What a round learnt, and what it found with that.
pub(super) struct Outcome<'a> {
    pub model: Model<'a>,
    pub judge: Judge,
    /// The mined pairs that taught the model.
    pub taught: HashSet<Both<usize>>,
    pub contest: Contest,
    /// The winners that the default cut accepts, likeliest first.
    pub accepted: Vec<Both<usize>>,
}

impl<'a> Miner<'a> {
    pub fn run(&self, progress: &dyn Progress) -> (Outcome<'a>, Vec<Round>, Stop) {
        let indexes = Both::in_parallel(|side| Index::new(side, &self.pools[side], &self.open[side]));
        let play = |number: usize, contest: &Contest, accepted: &[Both<usize>]| {
            progress.begin(&format!("Mining, round {}", number + 1), 0);
            let outcome = self.round(number, &indexes, contest, accepted);
            let before: HashSet<_> = accepted.iter().collect();
            let round = Round {
                candidates: outcome.contest.candidates.len(),
                pairs: outcome.accepted.len(),
                new_pairs: outcome.accepted.iter().filter(|pair| !before.contains(pair)).count(),
                learnt_words: outcome.model.learnt.len(),
            };
            (outcome, round)
        };
        let (mut last, first) = play(0, &Contest::default(), &[]);
        let mut rounds = vec![first];
        while rounds.len() < MOST_ROUNDS {
            let (next, round) = play(rounds.len(), &last.contest, &last.accepted);
            if drifts(&last, &next) {
                return (last, rounds, Stop::Drift);
            }
            rounds.push(round);
            let gain = (next.contest.expected() - last.contest.expected()).abs();
            last = next;
            let has_settled = rounds.len() >= FEWEST_ROUNDS && gain <= LEAST_GAIN * last.contest.expected();
            if has_settled || last.accepted.is_empty() {
                return (last, rounds, Stop::Converged);
            }
        }
        (last, rounds, Stop::Limit)
    }

    fn round(
        &self,
        number: usize,
        indexes: &Both<Index>,
        last: &Contest,
        accepted: &[Both<usize>],
    ) -> Outcome<'a> {
        let taught = spread(accepted, MOST_LESSONS);
        let mut lessons = self.known.to_vec();
        lessons.extend(taught.iter().map(|&pair| passages(self.pools, pair)));
        let model = Model::new(self.pools, self.seeds, &lessons);
        let judge = Judge::train(&model, &self.examples(last, &taught));

        // The sides take turns to search, the smaller first, and the candidates that count are kept.
        let smaller =
            if self.open.source.len() <= self.open.target.len() { Side::Source } else { Side::Target };
        let asking = if number.is_multiple_of(2) { smaller } else { smaller.other() };
        let queries = if number < 2 { self.open[asking].clone() } else { hopeful(last, asking) };
        let mut pairs = indexes[asking.other()].search(&model, &queries);
        pairs.extend(
            last.candidates.iter().filter(|candidate| candidate.counts()).map(|candidate| candidate.pair),
        );
        pairs.extend(self.document_mates(accepted));
        pairs.par_sort_unstable();
        pairs.dedup();

        let taught = taught.into_iter().collect();
        // An untrained judge cannot tell near misses from translations, so they would drown everything.
        let contest = Contest::hold(self.pools, score(&model, &judge, &pairs, &taught), number > 0);
        let chances: Vec<f32> = contest.winners.iter().map(|winner| winner.probability).collect();
        let accepted =
            contest.winners[..Cut::new(&chances, None).pairs].iter().map(|winner| winner.pair).collect();
        Outcome { model, judge, taught, contest, accepted }
    }

    /// A sentence has one translation at most, so every pair that has lost is an example of a wrong one.
    fn examples(&self, last: &Contest, taught: &[Both<usize>]) -> Examples<'a> {
        let positives = spread(&taught[..(taught.len() as f32 * SURE_SHARE) as usize], MOST_POSITIVES);
        let chosen = Both::from_fn(|side| positives.iter().map(|pair| pair[side]).collect::<HashSet<_>>());
        let is_rival = |loser: &Candidate| {
            Side::BOTH.iter().any(|&side| {
                loser.ranks[side] <= RIVALS_PER_POSITIVE && chosen[side].contains(&loser.pair[side])
            })
        };
        let losers: Vec<&Candidate> = last.candidates.iter().filter(|candidate| !candidate.wins()).collect();
        let (best, rest) = losers.split_at(losers.len().min(HARD_PER_POSITIVE * taught.len()));
        let best = spread(best, HARD_PER_POSITIVE * positives.len());
        let texts = |loser: &&Candidate| passages(self.pools, loser.pair);
        let mut examples = Examples {
            positives: positives.iter().map(|&pair| passages(self.pools, pair)).collect(),
            hard: best.iter().chain(rest.iter().filter(|loser| is_rival(loser))).map(texts).collect(),
            plain: spread(rest, PLAIN_EXAMPLES).iter().map(texts).collect(),
        };
        examples.positives.extend(spread(self.known, MOST_POSITIVES));
        let mismatched: Vec<_> =
            self.known.windows(2).map(|two| Both::new(two[0].source, two[1].target)).collect();
        let group = if losers.is_empty() { &mut examples.plain } else { &mut examples.hard };
        group.extend(spread(&mismatched, MOST_POSITIVES));
        examples
    }

    /// Find one, get more: the unpaired sentences of documents that share a translation, each with each.
    fn document_mates(&self, accepted: &[Both<usize>]) -> Vec<Both<usize>> {
        let paired = Both::from_fn(|side| accepted.iter().map(|pair| pair[side]).collect::<HashSet<_>>());
        let mut mates = Vec::new();
        for documents in accepted.iter().map(|&pair| documents(self.pools, pair)).collect::<BTreeSet<_>>() {
            let within = Both::from_fn(|side| {
                let (open, sentences) = (&self.open[side], &self.pools[side].sentences);
                let before = |document: usize| open.partition_point(|&at| sentences[at].document < document);
                &open[before(documents[side])..before(documents[side] + 1)]
            });
            let unpaired = |side: Side| {
                within[side].iter().filter(|at| !paired[side].contains(at)).copied().collect::<Vec<_>>()
            };
            if within.source.len() * within.target.len() <= MOST_PAIRS_IN_DOCUMENTS {
                let targets = unpaired(Side::Target);
                for source in unpaired(Side::Source) {
                    mates.extend(targets.iter().map(|&target| Both::new(source, target)));
                }
            }
        }
        mates
    }
}

/// The sentences of one side that have the best candidates.
fn hopeful(last: &Contest, side: Side) -> Vec<usize> {
    let firsts = last.candidates.iter().filter(|candidate| candidate.ranks[side] == 0);
    firsts.map(|candidate| candidate.pair[side]).take(MOST_REPEATED_SEARCHES).collect()
}

/// Judges pairs that are in order.
pub(super) fn score(
    model: &Model,
    judge: &Judge,
    pairs: &[Both<usize>],
    taught: &HashSet<Both<usize>>,
) -> Vec<Candidate> {
    let score_all = |linker: &mut super::linker::Linker, same: &[Both<usize>]| {
        linker.set_source(model.pools.source.sentence(same[0].source).words);
        let score = |&pair: &Both<usize>| {
            let features = model.features(linker, passages(model.pools, pair), taught.contains(&pair));
            Candidate { pair, score: judge.score(&features), ranks: Both::default() }
        };
        same.iter().map(score).collect::<Vec<_>>()
    };
    let by_source = pairs.par_chunk_by(|one, next| one.source == next.source);
    by_source.map_init(|| model.linker(), score_all).flatten_iter().collect()
}

fn drifts(last: &Outcome, next: &Outcome) -> bool {
    let winning: HashSet<Both<usize>> = next.contest.winners.iter().map(|winner| winner.pair).collect();
    let surest = &last.accepted[..last.accepted.len() / 2];
    // The first round searched from one side only, so the second may rightly overturn it.
    let lost = surest.iter().filter(|pair| last.taught.contains(pair) && !winning.contains(pair)).count();
    lost > 1 && ratio(lost as f32, surest.len() as f32) > MOST_LOSS
}
