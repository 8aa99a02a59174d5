//! Mining with a saved model: one search from each side, and no training.

use bicorp_base::{Both, Progress, Side};
use foldhash::HashSet;
use rayon::prelude::*;

use super::bound::BoundModel;
use super::parameters::SEARCH;
use super::posterior::{Edge, posteriors};
use crate::matching::{Candidate, Match, Matching};
use crate::sentences::retrieve::InvertedIndex;
use crate::sentences::train::{History, RoundResult, Stop, TrainedMiner, score};

impl<'a> BoundModel<'a> {
    /// Matches the `eligible` sentences. The history has one round.
    pub fn search(self, eligible: &Both<Vec<usize>>, progress: &dyn Progress) -> (TrainedMiner<'a>, History) {
        progress.begin("Mining", 0);
        let candidates = self.candidates(eligible);
        let edges: Vec<Edge> = candidates
            .iter()
            .map(|candidate| (candidate.pair, self.ratio.log_ratio(candidate.score)))
            .collect();
        let probabilities = posteriors(&edges, eligible.as_ref().map(Vec::len));
        let matched = |(candidate, probability): (&Candidate, f32)| Match {
            pair: candidate.pair,
            margin: candidate.score,
            probability,
        };
        let mut matching = Matching::of_matches(candidates.iter().zip(probabilities).map(matched).collect());
        keep_one_to_one(&mut matching.matches);
        matching.candidates = candidates;

        let result = RoundResult::new(matching, HashSet::default(), self.model.learnt.len());
        let history = (vec![result.summary(&RoundResult::default())], Stop::Converged);
        (TrainedMiner { model: self.model, classifier: self.classifier, result }, history)
    }

    /// The scored pairs that are likely enough to matter, in the order of their sentences.
    fn candidates(&self, eligible: &Both<Vec<usize>>) -> Vec<Candidate> {
        let scored = |pairs: &[Both<usize>]| score(&self.model, &self.classifier, pairs, &HashSet::default());
        let Both { source: sources, target: targets } = eligible;
        if sources.len() * targets.len() <= SEARCH.max_exhaustive {
            let row = |&source: &usize| targets.iter().map(move |&target| Both::new(source, target));
            return scored(&sources.iter().flat_map(row).collect::<Vec<_>>());
        }
        let min_log_ratio = (sources.len().max(targets.len()) as f32).ln() - SEARCH.max_shortfall;
        let mut candidates = Vec::new();
        for side in Side::BOTH {
            let index = InvertedIndex::new(side, &self.model.stores[side], &eligible[side]);
            for queries in eligible[side.other()].chunks(SEARCH.queries_at_once) {
                let mut pairs = index.search(&self.model, queries);
                pairs.par_sort_unstable();
                let found = scored(&pairs).into_iter();
                candidates
                    .extend(found.filter(|candidate| self.ratio.log_ratio(candidate.score) > min_log_ratio));
            }
        }
        candidates.par_sort_unstable_by_key(|candidate| candidate.pair);
        candidates.dedup_by_key(|candidate| candidate.pair);
        candidates
    }
}

/// Drops each match that shares a sentence with a likelier one that is kept.
fn keep_one_to_one(matches: &mut Vec<Match>) {
    let mut taken = Both::<HashSet<usize>>::default();
    matches.retain(|matched| {
        let is_free = Side::BOTH.iter().all(|&side| !taken[side].contains(&matched.pair[side]));
        is_free && Side::BOTH.iter().all(|&side| taken[side].insert(matched.pair[side]))
    });
}
