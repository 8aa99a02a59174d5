//! The work on a shard of each side, under a model that is the same in every block.

use std::ops::Range;

use bicorp_base::{Both, Result, Side};
use bicorp_index::{Corpus, CorpusPair, Dictionary};
use bicorp_math::SparseRows;
use bicorp_text::{Language, Segmentation};
use foldhash::HashSet;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::census::{Census, Place};
use super::standing::{Link, Standing};
use crate::cut::Cut;
use crate::sentences::align::beads;
use crate::sentences::evidence::MinedPair;
use crate::sentences::matching::{Contest, Winner};
use crate::sentences::model::{Model, seeds};
use crate::sentences::retrieve::Index;
use crate::sentences::store::{OwnedPassage, Pool, borrowed, essence, open, read_pair};
use crate::sentences::train::{Examples, Finds, Judge, Miner, Outcome, Stop, score};
use crate::sentences::{
    MineMethod, Mining, MiningSummary, count_kept, described, induced_lexicon, worth_keeping,
};

/// The texts that the next round learns from.
pub struct Sample {
    pub(super) taught: Vec<Both<usize>>,
    pub(super) lessons: Vec<Both<String>>,
    /// How many of the lessons, from the first, were accepted.
    pub(super) sure: usize,
    pub(super) examples: Examples<Both<String>>,
}

/// What is sent out to the blocks. The model of words follows from the lessons and the shared vocabulary.
#[derive(Default, Serialize, Deserialize)]
pub struct Teaching {
    pub(super) taught: Vec<Both<usize>>,
    lessons: Vec<Both<String>>,
    judge: Judge,
    dictionary: Option<Dictionary>,
}

impl Teaching {
    /// `analyse` makes a pair of the sample's texts, with the vocabulary of the whole corpora.
    pub fn fit(sample: Sample, analyse: impl FnOnce(Both<Corpus>) -> Result<CorpusPair>) -> Result<Teaching> {
        let Sample { taught, lessons, sure, examples } = sample;
        let all = || lessons.iter().chain(&examples.hard).chain(&examples.plain);
        let pair =
            analyse(Both::from_fn(|side| Corpus::from_texts("the sample", all().map(|texts| &texts[side]))))?;
        let pools = Pool::both(&pair, Segmentation::Lines);
        let model = Model::hopeful(&pools, &seeds(&pair, &pools), &borrowed(&read(&pools, &lessons)), sure);
        let judge = Judge::train(&model, &examples.map(|texts| read(&pools, texts)).map(borrowed));
        Ok(Teaching {
            taught,
            lessons,
            judge,
            dictionary: Some(induced_lexicon::dictionary(&pair, &model.learnt)),
        })
    }

    pub(super) fn learnt_words(&self) -> usize {
        self.dictionary.as_ref().map_or(0, |dictionary| dictionary.entries().len())
    }
}

fn read(pools: &Both<Pool>, pairs: &[Both<String>]) -> Vec<Both<OwnedPassage>> {
    pairs.par_iter().filter_map(|texts| read_pair(pools, texts.as_ref().map(String::as_str))).collect()
}

/// A pair, and the numbers of its sentences.
pub type Found = (Both<Range<usize>>, MinedPair);

pub struct Block<'a> {
    pair: &'a CorpusPair,
    places: &'a Both<Place>,
    teaching: &'a Teaching,
    pools: Both<Pool<'a>>,
}

impl<'a> Block<'a> {
    /// `None` if the shards are not as they were surveyed.
    pub fn new(
        pair: &'a CorpusPair,
        places: &'a Both<Place>,
        teaching: &'a Teaching,
        segmentation: Segmentation,
    ) -> Option<Block<'a>> {
        let pools = Pool::both(pair, segmentation);
        let is_same = Side::BOTH.iter().all(|&side| pools[side].len() == places[side].statuses.len());
        is_same.then_some(Block { pair, places, teaching, pools })
    }

    /// Two sentences by their numbers here, if both are here.
    fn local(&self, pair: Both<usize>) -> Option<Both<usize>> {
        let here = |side: Side| {
            pair[side].checked_sub(self.places[side].first_sentence).filter(|&at| at < self.pools[side].len())
        };
        Some(Both::new(here(Side::Source)?, here(Side::Target)?))
    }

    fn taught(&self) -> Vec<Both<usize>> {
        self.teaching.taught.iter().filter_map(|&pair| self.local(pair)).collect()
    }

    fn model(&self, seeds: &SparseRows) -> Model<'_> {
        Model::new(&self.pools, seeds, &borrowed(&read(&self.pools, &self.teaching.lessons)))
    }

    /// The candidates of every sentence, judged.
    pub fn search(&self) -> Vec<Link> {
        let (pools, taught) = (&self.pools, self.taught());
        let (seeds, open) =
            (seeds(self.pair, pools), self.places.as_ref().map(|place| open(&place.statuses)));
        let model = self.model(&seeds);
        let mut pairs = Miner { pools, seeds: &seeds, open: &open, known: &[] }.document_mates(&taught);
        pairs.extend(&taught);
        for side in Side::BOTH {
            pairs.extend(Index::new(side, &pools[side], &open[side]).search(&model, &open[side.other()]));
        }
        pairs.par_sort_unstable();
        pairs.dedup();
        let global = |pair: Both<usize>| Both::from_fn(|side| self.places[side].first_sentence + pair[side]);
        let judged = score(&model, &self.teaching.judge, &pairs, &taught.into_iter().collect());
        judged.into_iter().map(|candidate| (global(candidate.pair), candidate.score)).collect()
    }

    /// The winners that lie here and the passages around them, with their evidence.
    pub fn describe(&self, standing: &Standing) -> Vec<Found> {
        let pools = &self.pools;
        let model = self.model(&seeds(self.pair, pools));
        let here = |winner: &Winner| Some(Winner { pair: self.local(winner.pair)?, ..*winner });
        let winners = standing.finds.contest.winners.iter().filter_map(here).collect();
        let finds =
            Finds::new(Contest { candidates: Vec::new(), winners }, self.taught().into_iter().collect(), 0);
        let outcome = Outcome { model, judge: self.teaching.judge.clone(), finds };
        let statuses = self.places.as_ref().map(|place| place.statuses.clone());
        let beads = worth_keeping(pools, &statuses, beads(&outcome));
        let global = |sentences: &Both<Range<usize>>| {
            Both::from_fn(|side| {
                let first = self.places[side].first_sentence;
                first + sentences[side].start..first + sentences[side].end
            })
        };
        beads.iter().map(|bead| global(&bead.sentences)).zip(described(&outcome.model, &beads)).collect()
    }
}

/// The pairs of some blocks as one result, in which no sentence and no pair is repeated.
pub fn gather(
    mut found: Vec<Found>,
    languages: Both<Language>,
    census: &Census,
    standing: &Standing,
    teaching: &Teaching,
) -> Mining {
    found.sort_by(|one, other| other.1.score.total_cmp(&one.1.score));
    found.truncate(count_kept(found.iter().map(|found| found.1.score)));
    let (mut taken, mut seen) = (HashSet::default(), HashSet::default());
    found.retain(|(sentences, pair)| {
        let own =
            || Side::BOTH.into_iter().flat_map(|side| sentences[side].clone().map(move |at| (side, at)));
        let is_new = !own().any(|sentence| taken.contains(&sentence))
            && seen.insert(pair.sides.as_ref().map(|excerpt| essence(&excerpt.text)));
        taken.extend(own().filter(|_| is_new));
        is_new
    });
    let summary = MiningSummary {
        method: MineMethod::Bootstrap,
        languages,
        sentences: census.sentences,
        rounds: standing.rounds.clone(),
        stop: standing.stop.unwrap_or(Stop::Limit),
        weighed_by_vectors: 0,
        cut: Cut::default(),
    };
    let candidates = found.into_iter().map(|(_, pair)| pair).collect();
    Mining { summary, candidates, dictionary: teaching.dictionary.clone() }
}
