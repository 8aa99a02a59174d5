//! The work on a shard of each side, under a model that is the same in every block.

use std::ops::Range;

use bicorp_base::{Both, Side};
use bicorp_index::{CorpusPair, NearCopies};
use bicorp_math::SparseRows;
use bicorp_text::{Language, Segmentation};
use foldhash::HashSet;

use super::snapshot::{TrainingSnapshot, read};
use super::state::{IterationState, ScoredIds};
use super::statistics::{CorpusStatistics, ShardLayout};
use crate::cut::Cut;
use crate::groups::GroupSizes;
use crate::matching::{Match, Matching, copy_groups};
use crate::sentences::align::beads;
use crate::sentences::candidates::{count_kept, filter_beads, with_evidence};
use crate::sentences::evidence::MinedPair;
use crate::sentences::model::{Model, seeds};
use crate::sentences::retrieve::InvertedIndex;
use crate::sentences::store::{SentenceStore, borrowed, deduplication_key, eligible};
use crate::sentences::train::{Miner, RoundResult, Scorer, Stop, TrainedMiner};
use crate::sentences::{MineMethod, Mining, MiningSummary};

/// A pair, and the numbers of its sentences.
pub type NumberedPair = (Both<Range<usize>>, MinedPair);

pub struct Block<'a> {
    pair: &'a CorpusPair,
    layouts: &'a Both<ShardLayout>,
    snapshot: &'a TrainingSnapshot,
    stores: Both<SentenceStore<'a>>,
    groups: Both<NearCopies>,
}

impl<'a> Block<'a> {
    /// `None` if the shards have changed since they were counted.
    pub fn new(
        pair: &'a CorpusPair,
        layouts: &'a Both<ShardLayout>,
        snapshot: &'a TrainingSnapshot,
        segmentation: Segmentation,
    ) -> Option<Block<'a>> {
        let stores = SentenceStore::both(pair, segmentation);
        let is_same = Side::BOTH.iter().all(|&side| stores[side].len() == layouts[side].statuses.len());
        let groups = Both::in_parallel(|side| pair.sides[side].sentence_copies(stores[side].sentences));
        is_same.then_some(Block { pair, layouts, snapshot, stores, groups })
    }

    /// Two sentences by their numbers here, if both are here.
    fn local(&self, pair: Both<usize>) -> Option<Both<usize>> {
        let here = |side: Side| {
            pair[side]
                .checked_sub(self.layouts[side].first_sentence)
                .filter(|&at| at < self.stores[side].len())
        };
        Some(Both::new(here(Side::Source)?, here(Side::Target)?))
    }

    fn trained_on(&self) -> Vec<Both<usize>> {
        self.snapshot.trained_on.iter().filter_map(|&pair| self.local(pair)).collect()
    }

    fn model(&self, seeds: &SparseRows) -> Model<'_> {
        Model::new(&self.stores, seeds, &borrowed(&read(&self.stores, &self.snapshot.training_texts)))
    }

    /// The candidates of every sentence, with their scores.
    pub fn search(&self) -> Vec<ScoredIds> {
        let (stores, trained_on) = (&self.stores, self.trained_on());
        let (seeds, eligible) =
            (seeds(self.pair, stores), self.layouts.as_ref().map(|layout| eligible(&layout.statuses)));
        let model = self.model(&seeds);
        let mut pairs =
            Miner { stores, groups: &self.groups, seeds: &seeds, eligible: &eligible, known: &[] }
                .pairs_in_matched_documents(&trained_on);
        pairs.extend(&trained_on);
        for side in Side::BOTH {
            pairs.extend(
                InvertedIndex::new(side, &stores[side], &eligible[side])
                    .search(&model, &eligible[side.other()]),
            );
        }
        let global = |pair: Both<usize>| Both::from_fn(|side| self.layouts[side].first_sentence + pair[side]);
        let trained: HashSet<_> = trained_on.iter().map(|&pair| copy_groups(&self.groups, pair)).collect();
        let is_held_out = &|pair| trained.contains(&copy_groups(&self.groups, pair));
        let scored = Scorer {
            model: &model,
            classifier: &self.snapshot.classifier,
            groups: &self.groups,
            is_held_out,
        }
        .score(pairs);
        scored.into_iter().map(|candidate| (global(candidate.pair), candidate.score)).collect()
    }

    /// The matches in this block and the beads around them, with their evidence.
    pub fn describe(&self, state: &IterationState) -> Vec<NumberedPair> {
        let stores = &self.stores;
        let model = self.model(&seeds(self.pair, stores));
        let here = |matched: &Match| Some(Match { pair: self.local(matched.pair)?, ..*matched });
        let matches = state.result.matching.matches.iter().filter_map(here).collect();
        let result = RoundResult::new(
            Matching { matches, ..Matching::default() },
            self.trained_on().into_iter().collect(),
            0,
        );
        let trained = TrainedMiner { model, classifier: self.snapshot.classifier.clone(), result };
        let statuses = self.layouts.as_ref().map(|layout| layout.statuses.clone());
        let beads = filter_beads(stores, &statuses, beads(&trained));
        let global = |sentences: &Both<Range<usize>>| {
            Both::from_fn(|side| {
                let first = self.layouts[side].first_sentence;
                first + sentences[side].start..first + sentences[side].end
            })
        };
        beads
            .iter()
            .map(|bead| global(&bead.sentences))
            .zip(with_evidence(&trained.model, &self.groups.as_ref().map(GroupSizes::new), &beads))
            .collect()
    }
}

/// The pairs of some blocks as one result, in which no sentence and no pair is repeated.
pub fn gather(
    mut found: Vec<NumberedPair>,
    languages: Both<Language>,
    statistics: &CorpusStatistics,
    state: &IterationState,
    snapshot: &TrainingSnapshot,
) -> Mining {
    found.sort_by(|one, other| other.1.score.total_cmp(&one.1.score));
    found.truncate(count_kept(found.iter().map(|found| found.1.score)));
    let (mut taken, mut seen) = (HashSet::default(), HashSet::default());
    found.retain(|(sentences, pair)| {
        let own =
            || Side::BOTH.into_iter().flat_map(|side| sentences[side].clone().map(move |at| (side, at)));
        let is_new = !own().any(|sentence| taken.contains(&sentence))
            && seen.insert(pair.sides.as_ref().map(|excerpt| deduplication_key(&excerpt.text)));
        taken.extend(own().filter(|_| is_new));
        is_new
    });
    let summary = MiningSummary {
        method: MineMethod::Bootstrap,
        languages,
        sentences: statistics.sentences,
        groups: statistics.sentence_groups.as_ref().map(|groups| GroupSizes::new(groups).counts()),
        rounds: state.rounds.clone(),
        stop: state.stop.unwrap_or(Stop::Limit),
        weighed_by_vectors: 0,
        cut: Cut::default(),
    };
    let candidates = found.into_iter().map(|(_, pair)| pair).collect();
    Mining { summary, candidates, dictionary: snapshot.dictionary.clone(), last_round: None }
}
