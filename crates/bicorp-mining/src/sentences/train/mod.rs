//! The default method, self-training: each round fits the translation model and the classifier to the pairs
//! that the last one found, then retrieves, scores and matches candidates.
//!
//! - `rounds`: the loop, and when it stops.
//! - `classifier`: the classifier and its training set.

mod classifier;
mod rounds;

use std::collections::BTreeSet;

use bicorp_base::{Both, Progress, Side};
use bicorp_math::{SparseRows, in_shares, spread};
use foldhash::HashSet;
use rayon::prelude::*;

use super::document_prior::match_sentences;
use super::model::{Linker, Model};
use super::parameters::{CLASSIFIER, MATCHING, RETRIEVAL};
use super::retrieve::InvertedIndex;
use super::store::{Passage, SentenceStore, document_ids, documents_of, passages};
use crate::calibration::DecoyModel;
use crate::matching::{Candidate, Matching, MatchingParameters};
pub(crate) use classifier::{Classifier, Examples};
pub(crate) use rounds::{History, RoundResult, self_train};
pub use rounds::{Round, Stop};

/// What stays the same in every round.
pub(super) struct Miner<'a> {
    pub stores: &'a Both<SentenceStore<'a>>,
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
    pub fn run(&self, progress: &dyn Progress) -> (TrainedMiner<'a>, History) {
        let indexes =
            Both::in_parallel(|side| InvertedIndex::new(side, &self.stores[side], &self.eligible[side]));
        let ((model, classifier), result, history) =
            self_train("Mining", progress, |number, last| self.round(number, &indexes, last));
        (TrainedMiner { model, classifier, result }, history)
    }

    fn round(
        &self,
        number: usize,
        indexes: &Both<InvertedIndex>,
        last: &RoundResult,
    ) -> ((Model<'a>, Classifier), RoundResult) {
        let (trained_on, RoundResult { matching: last, accepted, .. }) = (last.training_pairs(), last);
        let mut training_pairs = self.known.to_vec();
        training_pairs.extend(trained_on.iter().map(|&pair| passages(self.stores, pair)));
        let model = Model::with_tentative(
            self.stores,
            self.seeds,
            &training_pairs,
            self.known.len() + accepted.len(),
        );

        // The sides take turns to search, the smaller first. The last round's best candidates are kept.
        let smaller = if self.eligible.source.len() <= self.eligible.target.len() {
            Side::Source
        } else {
            Side::Target
        };
        let query_side = if number.is_multiple_of(2) { smaller } else { smaller.other() };
        let queries =
            if number < 2 { self.eligible[query_side].clone() } else { best_queries(last, query_side) };
        let (classifier, mut pairs) = rayon::join(
            || Classifier::train(&model, &self.examples(last, accepted)),
            || indexes[query_side.other()].search(&model, &queries),
        );
        pairs.extend(
            last.candidates
                .iter()
                .filter(|candidate| candidate.is_in_top(MATCHING.runners_up))
                .map(|candidate| candidate.pair),
        );
        pairs.extend(self.pairs_in_matched_documents(accepted));
        pairs.par_sort_unstable();
        pairs.dedup();

        let trained_on = trained_on.into_iter().collect();
        let matching = match_sentences(
            document_ids(self.stores),
            score(&model, &classifier, &pairs, &trained_on),
            matching_parameters(number),
        );
        let result = RoundResult::new(matching, trained_on, model.learnt.len());
        ((model, classifier), result)
    }

    /// Examples from the last matching, and from the user's parallel text, rightly and wrongly paired.
    fn examples(&self, last: &Matching, accepted: &[Both<usize>]) -> Examples<Both<Passage<'a>>> {
        let texts = |pairs: &[Both<usize>]| pairs.iter().map(|&pair| passages(self.stores, pair)).collect();
        let mut examples = Examples::choose(last, accepted).map(texts);
        examples.positives.extend(spread(self.known, CLASSIFIER.max_positives));
        let mismatched: Vec<_> =
            self.known.windows(2).map(|two| Both::new(two[0].source, two[1].target)).collect();
        let group = if last.candidates.iter().all(Candidate::is_match) {
            &mut examples.easy
        } else {
            &mut examples.hard
        };
        group.extend(spread(&mismatched, CLASSIFIER.max_positives));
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
pub(super) fn matching_parameters(round: usize) -> MatchingParameters {
    MatchingParameters { decoys: DecoyModel { near_misses: round > 0, ..MATCHING.decoys }, ..MATCHING }
}

/// The sentences of one side that have the best candidates.
fn best_queries(last: &Matching, side: Side) -> Vec<usize> {
    let firsts = last.candidates.iter().filter(|candidate| candidate.ranks[side] == 0);
    firsts.map(|candidate| candidate.pair[side]).take(RETRIEVAL.max_repeated_queries).collect()
}

/// Scores pairs, which must be sorted. Those that the model was `trained_on` are scored leave-one-out.
pub(super) fn score(
    model: &Model,
    classifier: &Classifier,
    pairs: &[Both<usize>],
    trained_on: &HashSet<Both<usize>>,
) -> Vec<Candidate> {
    let score_all = |linker: &mut Linker, same: &[Both<usize>]| {
        linker.set_source(model.stores.source.sentence(same[0].source).words);
        let score = |&pair: &Both<usize>| {
            let features = model.features(linker, passages(model.stores, pair), trained_on.contains(&pair));
            Candidate::new(pair, classifier.score(&features))
        };
        same.iter().map(score).collect::<Vec<_>>()
    };
    let by_source: Vec<_> = pairs.chunk_by(|one, next| one.source == next.source).collect();
    in_shares(by_source.into_par_iter()).map_init(|| model.linker(), score_all).flatten_iter().collect()
}
