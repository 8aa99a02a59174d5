//! Mining with a saved model: one search from each side, and no training.

use bicorp_base::{Both, Progress, Side};
use bicorp_index::NearCopies;
use foldhash::HashSet;
use rayon::prelude::*;

use super::bound::BoundModel;
use super::parameters::SEARCH;
use super::posterior::{Edge, posteriors};
use super::ratio::LikelihoodRatio;
use crate::matching::{Candidate, Match, Matching, copy_groups};
use crate::sentences::document_prior::match_sentences;
use crate::sentences::parameters::MATCHING;
use crate::sentences::retrieve::InvertedIndex;
use crate::sentences::store::document_ids;
use crate::sentences::train::{History, RoundResult, Scorer, Stop, TrainedMiner};

impl<'a> BoundModel<'a> {
    /// Matches the `eligible` sentences. The history has one round.
    pub(in crate::sentences) fn search(
        self,
        eligible: &Both<Vec<usize>>,
        groups: &Both<NearCopies>,
        progress: &dyn Progress,
    ) -> (TrainedMiner<'a>, History) {
        progress.begin("Mining", 0);
        let (candidates, stores) = (self.candidates(eligible, groups), self.model.stores);
        let words = |side: Side, sentence: usize| stores[side].sentence(sentence).words;
        let matching = match self.ratio {
            Some(ratio) => match_by_ratio(candidates, ratio, eligible.as_ref().map(Vec::len), groups),
            None => match_sentences(document_ids(stores), groups, Some(&words), candidates, MATCHING),
        };
        let result = RoundResult::new(matching, HashSet::default(), self.model.learnt.len());
        let history = (vec![result.summary(&RoundResult::default())], Stop::Converged);
        (TrainedMiner { model: self.model, classifier: self.classifier, result }, history)
    }

    /// The scored pairs that are likely enough to matter, in the order of their sentences.
    fn candidates(&self, eligible: &Both<Vec<usize>>, groups: &Both<NearCopies>) -> Vec<Candidate> {
        let scorer =
            Scorer { model: &self.model, classifier: &self.classifier, groups, is_held_out: &|_| false };
        let Both { source: sources, target: targets } = eligible;
        if sources.len() * targets.len() <= SEARCH.max_exhaustive {
            let row = |&source: &usize| targets.iter().map(move |&target| Both::new(source, target));
            return scorer.score(sources.iter().flat_map(row).collect());
        }
        let min_log_ratio = (sources.len().max(targets.len()) as f32).ln() - SEARCH.max_shortfall;
        let can_matter =
            |one: &Candidate| self.ratio.is_none_or(|ratio| ratio.log_ratio(one.score) > min_log_ratio);
        let mut candidates = Vec::new();
        for side in Side::BOTH {
            let index = InvertedIndex::new(side, &self.model.stores[side], &eligible[side]);
            for queries in eligible[side.other()].chunks(SEARCH.queries_at_once) {
                let found = scorer.score(index.search(&self.model, queries)).into_iter();
                candidates.extend(found.filter(can_matter));
            }
        }
        candidates.par_sort_unstable_by_key(|candidate| candidate.pair);
        candidates.dedup_by_key(|candidate| candidate.pair);
        candidates
    }
}

/// Matches the candidates among so many `sentences` by their likelihood ratios.
fn match_by_ratio(
    mut candidates: Vec<Candidate>,
    ratio: &LikelihoodRatio,
    sentences: Both<usize>,
    groups: &Both<NearCopies>,
) -> Matching {
    // Near-copies must not share out one probability, so each two groups are one edge, by their best pair.
    let mut joined = HashSet::default();
    candidates.par_sort_unstable_by(Candidate::best_first);
    candidates.retain(|candidate| joined.insert(copy_groups(groups, candidate.pair)));
    let edge = |candidate: &Candidate| {
        let ends = copy_groups(groups, candidate.pair).map(|group| group as usize);
        (ends, ratio.log_ratio(candidate.score) - SEARCH.topic_discount)
    };
    let probabilities = posteriors(&candidates.iter().map(edge).collect::<Vec<Edge>>(), sentences);
    let matched = |(candidate, probability): (&Candidate, f32)| Match {
        pair: candidate.pair,
        margin: candidate.score,
        probability,
    };
    let mut matching = Matching::of_matches(candidates.iter().zip(probabilities).map(matched).collect());
    matching.keep_one_to_one();
    Matching { candidates, ..matching }
}
