//! Candidate retrieval: a sentence is translated into a weighted `query` on the `postings` of the other side. A
//! query reads a bounded number of them, rarest keys first, so its time is bounded at any size.

mod postings;
mod query;

use std::hint::select_unpredictable;

use bicorp_base::{Both, Side};
use bicorp_math::load_balanced;
use rayon::prelude::*;

use self::postings::Postings;
use self::query::{POINTS_PER_NAT, Query};
use super::model::Model;
use super::parameters::RETRIEVAL;
use super::store::{Passage, SentenceStore};
use crate::matching::Candidate;

/// Some sentences of one side, by their keys.
pub(super) struct InvertedIndex {
    side: Side,
    /// Shortest first, so that a length window is a slice of every posting list.
    sentences: Vec<u32>,
    log_lengths: Vec<f32>,
    /// Positions in `sentences`.
    postings: Postings,
}

impl InvertedIndex {
    pub fn new(side: Side, store: &SentenceStore, sentences: &[usize]) -> InvertedIndex {
        let characters = |&sentence: &u32| store.sentence(sentence as usize).characters;
        let mut sentences: Vec<u32> = sentences.iter().map(|&sentence| sentence as u32).collect();
        sentences.sort_by_cached_key(|sentence| characters(sentence) as u32);
        let log_lengths = sentences.iter().map(|sentence| characters(sentence).ln()).collect();
        InvertedIndex { side, postings: Postings::new(store, &sentences), sentences, log_lengths }
    }

    /// Pairs each of the `queries`, which are sentences of the other side, with its candidates.
    pub fn search(&self, model: &Model, queries: &[usize]) -> Vec<Both<usize>> {
        self.search_top(model, queries, RETRIEVAL.candidates)
    }

    /// The same, with `count` candidates each.
    pub fn search_top(&self, model: &Model, queries: &[usize], count: usize) -> Vec<Both<usize>> {
        self.searcher(model).search(queries, count).into_iter().map(|found| found.pair).collect()
    }

    /// Prepares any number of searches under one model. This takes time in proportion to the index.
    pub fn searcher<'a>(&'a self, model: &'a Model<'a>) -> Searcher<'a> {
        let null_costs: Vec<f32> = model.words[self.side].iter().map(|word| word.null_cost).collect();
        let penalty = |&sentence: &u32| {
            let words = model.stores[self.side].sentence(sentence as usize).words.iter();
            (POINTS_PER_NAT * word_penalty(words.map(|&word| null_costs[word as usize]))) as u16
        };
        let (least, most) = RETRIEVAL.postings_budget.into_inner();
        let budget = (self.sentences.len() / RETRIEVAL.sentences_per_posting).clamp(least, most);
        Searcher { index: self, model, penalties: self.sentences.par_iter().map(penalty).collect(), budget }
    }
}

/// What a sentence loses for its own words, in nats.
fn word_penalty(null_costs: impl Iterator<Item = f32>) -> f32 {
    RETRIEVAL.null_cost_weight * null_costs.sum::<f32>()
}

/// An index under one model.
pub(super) struct Searcher<'a> {
    index: &'a InvertedIndex,
    model: &'a Model<'a>,
    /// The word penalty of each sentence, in points.
    penalties: Vec<u16>,
    /// The postings that a query reads.
    budget: usize,
}

impl Searcher<'_> {
    /// The `count` best candidates of each query, best first.
    ///
    /// A candidate scores Σ ln(1 + odds) over the query's words, each by the best of its keys that the candidate
    /// has, less penalties for its length and for the words of both. That is divided by the root of the query's
    /// length, as the translation model's score is, so that candidates of different queries roughly compare.
    pub fn search(&self, queries: &[usize], count: usize) -> Vec<Candidate> {
        let (index, model, query_side) = (self.index, self.model, self.index.side.other());
        let search = |query: &mut Query, &sentence: &usize| {
            let passage = model.stores[query_side].sentence(sentence);
            let null_costs =
                passage.words.iter().map(|&word| model.words[query_side][word as usize].null_cost);
            let (penalty, root) = (word_penalty(null_costs), (passage.words.len() as f32).sqrt());
            self.leaders(query, passage, count).into_iter().map(move |(points, at)| {
                let found = index.sentences[at] as usize;
                let pair = Both::from_fn(|side| if side == query_side { sentence } else { found });
                Candidate::new(pair, (points as f32 / POINTS_PER_NAT - penalty) / root)
            })
        };
        let scratch = || Query::new(index.sentences.len(), model.stores[index.side].keys.len());
        load_balanced(queries.par_iter()).map_init(scratch, search).flatten_iter().collect()
    }

    /// The points and positions of the best sentences in a passage's length window, best first.
    fn leaders(&self, query: &mut Query, passage: Passage, count: usize) -> Vec<(i32, usize)> {
        let InvertedIndex { side, log_lengths, postings, .. } = self.index;
        let (centre, radius) = self.model.lengths.window(passage, *side);
        let shorter_than = |bound: f32| log_lengths.partition_point(|&length| length < bound);
        let window = shorter_than(centre - radius)..shorter_than(centre + radius);
        let (penalties, slope) = (&self.penalties[..], POINTS_PER_NAT * RETRIEVAL.length_penalty / radius);
        let (mut leaders, mut to_beat) = (Vec::with_capacity(count + 1), i32::MIN);
        query.translate(self.model, side.other(), passage);
        query.score(postings, &postings.bands(&window), self.budget, |at, points| {
            let points = select_unpredictable(points > 0, points as i32 - i32::from(penalties[at]), i32::MIN);
            if points > to_beat && window.contains(&at) {
                let points = points - (slope * (log_lengths[at] - centre).abs()) as i32;
                if points > to_beat {
                    to_beat = admit(&mut leaders, (points, at), count);
                }
            }
        });
        leaders
    }
}

/// Puts a sentence among the `count` leaders, after any with as many points. Gives the points that the next must beat.
fn admit(leaders: &mut Vec<(i32, usize)>, new: (i32, usize), count: usize) -> i32 {
    leaders.insert(leaders.iter().filter(|leader| leader.0 >= new.0).count(), new);
    leaders.truncate(count);
    leaders.last().filter(|_| leaders.len() == count).map_or(i32::MIN, |last| last.0)
}
