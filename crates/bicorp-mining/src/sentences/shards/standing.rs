//! The contest among the candidates of all blocks.

use std::collections::BTreeMap;

use bicorp_base::{Both, Result, Side};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::block::{Sample, Teaching};
use super::census::Census;
use crate::sentences::matching::{Candidate, Contest};
use crate::sentences::train::{Examples, Finds, Round, Stop, rules};

/// The candidates that a sentence or document keeps: its best, the rivals of that, and those of a decoy.
const KEPT: usize = 8;

/// Two sentences, or two documents, with their score.
pub type Link = (Both<usize>, f32);

/// The best links of each sentence or document of one side.
pub fn best(mut links: Vec<Link>, side: Side) -> Vec<Link> {
    links.par_sort_unstable_by(|(one, score), (other, other_score)| {
        one[side].cmp(&other[side]).then(other_score.total_cmp(score)).then(one.cmp(other))
    });
    let by_holder = links.chunk_by(|one, next| one.0[side] == next.0[side]);
    by_holder.flat_map(|links| links.iter().take(KEPT).copied()).collect()
}

/// What the rounds so far have found.
#[derive(Default, Serialize, Deserialize)]
pub struct Standing {
    /// The round whose teaching found it.
    pub round: usize,
    /// Why no round should follow.
    pub stop: Option<Stop>,
    pub(super) rounds: Vec<Round>,
    pub(super) finds: Finds,
    /// What the next round is to learn from.
    lessons: Vec<Both<usize>>,
    examples: Examples<Both<usize>>,
}

impl Standing {
    /// Holds the next round's contest. One after the last, over more blocks, is kept whatever it finds.
    pub fn next(self, round: usize, links: Vec<Link>, census: &Census, teaching: &Teaching) -> Standing {
        let candidate = |(pair, score): Link| Candidate { pair, score, ranks: Both::default() };
        let holders = census.holders.as_ref().map(Vec::as_slice);
        let contest = Contest::hold(holders, links.into_iter().map(candidate).collect(), rules(round));
        let finds = Finds::new(contest, teaching.taught.iter().copied().collect(), teaching.learnt_words());
        let stop = self.stop.or_else(|| finds.ending(&self.finds, self.rounds.len() + 1));
        if stop == Some(Stop::Drift) && self.stop.is_none() {
            return Standing { stop, ..self };
        }
        let rounds = [self.rounds, vec![finds.since(&self.finds)]].concat();
        let examples = Examples::choose(&finds.contest, &finds.accepted);
        Standing { round, stop, rounds, examples, lessons: finds.lessons(), finds }
    }

    /// The round whose teaching the one that follows works by. Once the rounds have stopped, it stays.
    pub fn teaching_round(&self, following: usize) -> usize {
        if self.stop.is_some() { self.round } else { following }
    }

    /// The blocks that hold a winner.
    pub fn fruitful(&self, census: &Census) -> Vec<Both<usize>> {
        let block = |pair: Both<usize>| Both::from_fn(|side| shard_of(census, side, pair[side]));
        let mut blocks: Vec<_> = self.finds.contest.winners.iter().map(|winner| block(winner.pair)).collect();
        blocks.sort_unstable();
        blocks.dedup();
        blocks
    }

    /// Picks the texts to learn from out of the shards' `sentences`, one shard at a time.
    pub fn sample(
        self,
        census: &Census,
        sentences: impl Fn(Side, usize) -> Result<Vec<String>>,
    ) -> Result<Sample> {
        let Examples { positives, hard, plain } = &self.examples;
        let pairs = || [&self.lessons, positives, hard, plain].into_iter().flatten();
        let mut texts =
            Both::from_fn(|side| pairs().map(|pair| (pair[side], String::new())).collect::<BTreeMap<_, _>>());
        for side in Side::BOTH {
            let mut open: Option<(usize, Vec<String>)> = None;
            for (&number, text) in &mut texts[side] {
                let shard = shard_of(census, side, number);
                let (_, all) = match open.take().filter(|open| open.0 == shard) {
                    Some(same) => open.insert(same),
                    None => open.insert((shard, sentences(side, shard)?)),
                };
                *text = all.get(number - census.starts[side][shard]).cloned().unwrap_or_default();
            }
        }
        let written = |pairs: &[Both<usize>]| -> Vec<Both<String>> {
            pairs.iter().map(|pair| Both::from_fn(|side| texts[side][&pair[side]].clone())).collect()
        };
        Ok(Sample {
            lessons: written(&self.lessons),
            examples: self.examples.map(written),
            sure: self.finds.accepted.len(),
            taught: self.lessons,
        })
    }
}

fn shard_of(census: &Census, side: Side, sentence: usize) -> usize {
    census.starts[side].partition_point(|&start| start <= sentence) - 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_best_of_the_parts_hold_the_best_of_the_whole() {
        let links: Vec<Link> = (0..90).map(|at| (Both::new(at % 3, at), (at * 7 % 11) as f32)).collect();
        let parts = links.chunks(40).flat_map(|part| best(part.to_vec(), Side::Source)).collect();
        assert_eq!(best(parts, Side::Source), best(links.clone(), Side::Source));
        assert_eq!(best(links, Side::Source).len(), 3 * KEPT);
    }
}
