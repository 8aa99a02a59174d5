//! The iteration state: the matching over the candidates of all blocks.

use std::collections::BTreeMap;

use bicorp_base::{Both, Result, Side};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::snapshot::{TrainingSnapshot, TrainingTexts};
use super::statistics::CorpusStatistics;
use crate::matching::Candidate;
use crate::sentences::document_prior::match_sentences;
use crate::sentences::parameters::SHARDS;
use crate::sentences::train::{
    Examples, MIN_ROUNDS, Round, RoundResult, Stop, TrainingSet, matching_parameters,
};

/// Two sentences, or two documents, with their score.
pub type ScoredIds = (Both<usize>, f32);

/// The best candidates of each sentence or document of one side.
pub fn top_candidates(mut candidates: Vec<ScoredIds>, side: Side) -> Vec<ScoredIds> {
    candidates.par_sort_unstable_by(|(one, score), (other, other_score)| {
        one[side].cmp(&other[side]).then(other_score.total_cmp(score)).then(one.cmp(other))
    });
    let by_item = candidates.chunk_by(|one, next| one.0[side] == next.0[side]);
    by_item.flat_map(|candidates| candidates.iter().take(SHARDS.candidates).copied()).collect()
}

/// What the rounds so far have found.
#[derive(Default, Serialize, Deserialize)]
pub struct IterationState {
    /// The round whose snapshot found it.
    pub round: usize,
    /// Why no round should follow.
    pub stop: Option<Stop>,
    pub(super) rounds: Vec<Round>,
    pub(super) result: RoundResult,
    /// What the next round is to learn from.
    training: TrainingSet,
    examples: Examples<Both<usize>>,
}

impl IterationState {
    /// Matches the next round's candidates. A round after the stop, over more blocks, is kept whatever it
    /// finds.
    pub fn next(
        self,
        round: usize,
        candidates: Vec<ScoredIds>,
        statistics: &CorpusStatistics,
        snapshot: &TrainingSnapshot,
    ) -> IterationState {
        let candidate = |(pair, score): ScoredIds| Candidate::new(pair, score);
        let document_ids = statistics.document_ids.as_ref().map(Vec::as_slice);
        let matching = match_sentences(
            document_ids,
            &statistics.sentence_groups,
            None,
            candidates.into_iter().map(candidate).collect(),
            matching_parameters(round),
        );
        let result = RoundResult::new(
            matching,
            snapshot.trained_on.iter().copied().collect(),
            snapshot.learnt_words(),
        );
        let stop = self.stop.or_else(|| result.stop_reason(&self.result, self.rounds.len() + 1, MIN_ROUNDS));
        if stop == Some(Stop::Drift) && self.stop.is_none() {
            return IterationState { stop, ..self };
        }
        let rounds = [self.rounds, vec![result.summary(&self.result)]].concat();
        let training = TrainingSet::after(&result, &statistics.sentence_groups);
        let examples = Examples::choose(&result.matching, &training, document_ids.map(<[_]>::len));
        IterationState { round, stop, rounds, examples, training, result }
    }

    /// The round whose snapshot the `following` one uses. Once the rounds have stopped, it no longer changes.
    pub fn snapshot_round(&self, following: usize) -> usize {
        if self.stop.is_some() { self.round } else { following }
    }

    /// The blocks that have a match.
    pub fn matched_blocks(&self, statistics: &CorpusStatistics) -> Vec<Both<usize>> {
        let block = |pair: Both<usize>| Both::from_fn(|side| shard_of(statistics, side, pair[side]));
        let mut blocks: Vec<_> =
            self.result.matching.matches.iter().map(|matched| block(matched.pair)).collect();
        blocks.sort_unstable();
        blocks.dedup();
        blocks
    }

    /// Picks the texts to learn from out of the shards' `sentences`, one shard at a time.
    pub fn sample(
        self,
        statistics: &CorpusStatistics,
        sentences: impl Fn(Side, usize) -> Result<Vec<String>>,
    ) -> Result<TrainingTexts> {
        let Examples { positives, hard, easy, .. } = &self.examples;
        let pairs = || [&self.training.pairs, positives, hard, easy].into_iter().flatten();
        let mut texts =
            Both::from_fn(|side| pairs().map(|pair| (pair[side], String::new())).collect::<BTreeMap<_, _>>());
        for side in Side::BOTH {
            let mut loaded: Option<(usize, Vec<String>)> = None;
            for (&number, text) in &mut texts[side] {
                let shard = shard_of(statistics, side, number);
                let (_, all) = match loaded.take().filter(|loaded| loaded.0 == shard) {
                    Some(same) => loaded.insert(same),
                    None => loaded.insert((shard, sentences(side, shard)?)),
                };
                *text = all.get(number - statistics.starts[side][shard]).cloned().unwrap_or_default();
            }
        }
        let texts_of = |pairs: &[Both<usize>]| -> Vec<Both<String>> {
            pairs.iter().map(|pair| Both::from_fn(|side| texts[side][&pair[side]].clone())).collect()
        };
        Ok(TrainingTexts {
            training_texts: texts_of(&self.training.pairs),
            examples: self.examples.map(texts_of),
            accepted: self.training.accepted,
            trained_on: self.training.pairs,
        })
    }
}

fn shard_of(statistics: &CorpusStatistics, side: Side, sentence: usize) -> usize {
    statistics.starts[side].partition_point(|&start| start <= sentence) - 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_best_of_the_parts_hold_the_best_of_the_whole() {
        let candidates: Vec<ScoredIds> =
            (0..90).map(|at| (Both::new(at % 3, at), (at * 7 % 11) as f32)).collect();
        let parts =
            candidates.chunks(40).flat_map(|part| top_candidates(part.to_vec(), Side::Source)).collect();
        assert_eq!(top_candidates(parts, Side::Source), top_candidates(candidates.clone(), Side::Source));
        assert_eq!(top_candidates(candidates, Side::Source).len(), 3 * SHARDS.candidates);
    }
}
