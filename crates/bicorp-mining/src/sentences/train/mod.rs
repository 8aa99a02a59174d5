//! The default method, self-training: each round fits the translation model and the classifier to the pairs
//! that the last one found, then retrieves, scores and matches candidates.
//!
//! - `rounds`: the loop, and when it stops.
//! - `training_set`: the pairs that a round is trained on.
//! - `classifier`, `scorer`: the classifier and its examples, and the scores that it gives.
//! - `search`, `schedule`: the pairs that a round compares, and how much it searches for them.
//! - `focus`: the sentences of a very large corpus that search once more, and deeper.

mod classifier;
mod focus;
mod rounds;
mod schedule;
mod scorer;
mod search;
mod training_set;

use std::collections::BTreeSet;

use bicorp_base::{Both, Progress, Side};
use bicorp_index::NearCopies;
use bicorp_math::{SparseRows, evenly_spaced};
use foldhash::HashSet;
use rayon::prelude::*;

use self::rounds::self_train_for;
use self::search::Search;
use super::document_prior::match_sentences;
use super::model::{Model, Statistics};
use super::parameters::{CLASSIFIER, MATCHING, RETRIEVAL};
use super::store::{Passage, SentenceStore, document_ids, documents_of, passages};
use crate::calibration::DecoyModel;
use crate::matching::{Candidate, Matching, MatchingParameters, copy_groups};
pub(crate) use classifier::{Classifier, Examples};
pub(crate) use rounds::{History, RoundResult, self_train};
pub use rounds::{Round, Stop};
pub(crate) use scorer::Scorer;
pub(crate) use training_set::TrainingSet;

/// What stays the same in every round.
pub(super) struct Miner<'a> {
    pub stores: &'a Both<SentenceStore<'a>>,
    pub groups: &'a Both<NearCopies>,
    pub seeds: &'a SparseRows,
    /// The sentences that take part, in order.
    pub eligible: &'a Both<Vec<usize>>,
    /// The user's parallel text.
    pub known: &'a [Both<Passage<'a>>],
}

/// What a round learnt, and what it found with that.
pub(super) struct TrainedMiner<'a> {
    pub model: Model<'a>,
    pub classifier: Classifier,
    pub result: RoundResult,
}

impl<'a> Miner<'a> {
    pub fn run(&self, progress: &dyn Progress) -> (TrainedMiner<'a>, History, Statistics) {
        let mut search = Search::new(self.stores, self.eligible);
        let ((model, classifier, statistics), result, history) =
            self_train_for(search.min_rounds(), "Mining", progress, |number, last| {
                self.round(number, &mut search, last)
            });
        (TrainedMiner { model, classifier, result }, history, statistics)
    }

    fn round(
        &self,
        number: usize,
        search: &mut Search,
        last: &RoundResult,
    ) -> ((Model<'a>, Classifier, Statistics), RoundResult) {
        let training = TrainingSet::after(last, self.groups, self.known.len());
        let mut texts = self.known.to_vec();
        texts.extend(training.pairs.iter().map(|&pair| passages(self.stores, pair)));
        let ((model, statistics), examples) = rayon::join(
            || Model::with_tentative(self.stores, self.seeds, &texts, self.known.len() + training.accepted),
            || self.examples(&last.matching, &training),
        );
        let classifier = Classifier::train(&model, &examples);

        let trained_groups: HashSet<_> =
            training.pairs.iter().map(|&pair| copy_groups(self.groups, pair)).collect();
        let is_held_out = |pair: Both<usize>| trained_groups.contains(&copy_groups(self.groups, pair));
        let scorer =
            Scorer { model: &model, classifier: &classifier, groups: self.groups, is_held_out: &is_held_out };
        let mut pairs = search.pairs(number, &scorer, &last.matching, &last.accepted);
        pairs.extend(self.pairs_in_matched_documents(&last.accepted));
        let candidates = scorer.score(pairs);

        let held_out =
            candidates.par_iter().map(|candidate| candidate.pair).filter(|&pair| is_held_out(pair));
        let trained_on = held_out.chain(training.pairs).collect();
        let words = |side: Side, sentence: usize| self.stores[side].sentence(sentence).words;
        let matching = match_sentences(
            document_ids(self.stores),
            self.groups,
            Some(&words),
            candidates,
            matching_parameters(number),
        );
        let result = RoundResult::new(matching, trained_on, model.learnt.len());
        ((model, classifier, statistics), result)
    }

    /// Examples from the last matching, and from the user's parallel text, rightly and wrongly paired.
    fn examples(&self, last: &Matching, training: &TrainingSet) -> Examples<Both<Passage<'a>>> {
        let texts = |pairs: &[Both<usize>]| pairs.iter().map(|&pair| passages(self.stores, pair)).collect();
        let mut examples = Examples::choose(last, training, self.eligible.as_ref().map(Vec::len)).map(texts);
        examples.positives.extend(evenly_spaced(self.known, CLASSIFIER.max_positives));
        let mismatched: Vec<_> =
            self.known.windows(2).map(|two| Both::new(two[0].source, two[1].target)).collect();
        let group = if last.candidates.iter().all(Candidate::is_match) {
            &mut examples.easy
        } else {
            &mut examples.hard
        };
        group.extend(evenly_spaced(&mismatched, CLASSIFIER.max_positives));
        examples
    }

    /// Find-one-get-more (Fung and Cheung 2004): all pairs of the unpaired sentences of two documents that
    /// share a translation.
    pub fn pairs_in_matched_documents(&self, accepted: &[Both<usize>]) -> Vec<Both<usize>> {
        let paired = Both::from_fn(|side| accepted.iter().map(|pair| pair[side]).collect::<HashSet<_>>());
        let mut pairs = Vec::new();
        for documents in accepted.iter().map(|&pair| documents_of(self.stores, pair)).collect::<BTreeSet<_>>()
        {
            let within = Both::from_fn(|side| {
                let (eligible, sentences) = (&self.eligible[side], &self.stores[side].sentences);
                let before =
                    |document: usize| eligible.partition_point(|&at| sentences[at].document < document);
                &eligible[before(documents[side])..before(documents[side] + 1)]
            });
            let unpaired = |side: Side| {
                within[side].iter().filter(|at| !paired[side].contains(at)).copied().collect::<Vec<_>>()
            };
            if within.source.len() * within.target.len() <= RETRIEVAL.max_pairs_in_documents {
                let targets = unpaired(Side::Target);
                for source in unpaired(Side::Source) {
                    pairs.extend(targets.iter().map(|&target| Both::new(source, target)));
                }
            }
        }
        pairs
    }
}

/// An untrained classifier cannot tell near misses from translations, so round 0 does not model them.
fn matching_parameters(round: usize) -> MatchingParameters {
    let max_near_misses = if round == 0 { 0.0 } else { MATCHING.decoys.max_near_misses };
    MatchingParameters { decoys: DecoyModel { max_near_misses, ..MATCHING.decoys }, ..MATCHING }
}
