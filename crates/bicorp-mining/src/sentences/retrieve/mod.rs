//! Candidate retrieval: a sentence is translated into a weighted `query` on the `postings` of the other side. A
//! query reads a bounded number of them, rarest keys first, so its time is bounded at any size.

mod postings;
mod query;

use std::ops::Range;

use bicorp_base::{Both, Side};
use bicorp_math::load_balanced;
use rayon::prelude::*;

use self::postings::Postings;
use self::query::Query;
use super::model::Model;
use super::parameters::RETRIEVAL;
use super::store::{Passage, SentenceStore};
use crate::matching::Candidate;

/// The bands of length, which have equally many sentences.
const BANDS: usize = 16;

/// Queries are taken in groups whose lengths are within about a fifth of each other.
const QUERY_GROUPS_PER_NAT: f32 = 5.0;

/// Some sentences of one side, by their keys.
pub(super) struct InvertedIndex {
    side: Side,
    /// Shortest first, so that a length window is a slice of every posting list.
    sentences: Vec<u32>,
    /// The log length of each band's first sentence.
    shortest: Vec<f32>,
    /// Positions in `sentences`.
    postings: Postings,
}

impl InvertedIndex {
    pub fn new(side: Side, store: &SentenceStore, sentences: &[usize]) -> InvertedIndex {
        let characters = |&sentence: &u32| store.sentence(sentence as usize).characters;
        let mut sentences: Vec<u32> = sentences.iter().map(|&sentence| sentence as u32).collect();
        sentences.sort_by_cached_key(|sentence| characters(sentence) as u32);
        let band_size = sentences.len().div_ceil(BANDS).max(1);
        let shortest = sentences.iter().step_by(band_size).map(|first| characters(first).ln()).collect();
        InvertedIndex { side, postings: Postings::new(store, &sentences, band_size), sentences, shortest }
    }

    /// Pairs each of the `queries`, which are sentences of the other side, with its candidates.
    pub fn search(&self, model: &Model, queries: &[usize]) -> Vec<Both<usize>> {
        let found = self.searcher(model, 1.0).search(queries, RETRIEVAL.candidates);
        found.into_iter().map(|candidate| candidate.pair).collect()
    }

    /// Prepares searches under one model, which read this `share` of the usual postings.
    pub fn searcher<'a>(&'a self, model: &'a Model<'a>, share: f32) -> Searcher<'a> {
        let (store, words) = (&model.stores[self.side], &model.words[self.side]);
        let null_costs: Vec<f32> = words.iter().map(|word| word.null_cost).collect();
        let profile = |sentence: usize| {
            let passage = store.sentence(sentence);
            let penalty = word_penalty(passage.words.iter().map(|&word| null_costs[word as usize]));
            Profile::new(penalty, passage.characters.ln())
        };
        // The order of the store is the quicker to read.
        let profiles: Vec<Profile> = (0..store.len()).into_par_iter().map(profile).collect();
        let (least, most) = RETRIEVAL.postings_budget.into_inner();
        let usual = (self.sentences.len() / RETRIEVAL.sentences_per_posting).clamp(least, most);
        Searcher {
            index: self,
            model,
            profiles: self.sentences.iter().map(|&sentence| profiles[sentence as usize]).collect(),
            budget: (share * usual as f32) as usize,
        }
    }

    /// The bands that hold the sentences within a radius of a log length.
    fn bands(&self, centre: f32, radius: f32) -> Range<usize> {
        self.shortest.partition_point(|&first| first < centre - radius).saturating_sub(1)
            ..self.shortest.partition_point(|&first| first <= centre + radius)
    }
}

/// What a sentence loses for its own words, in nats.
fn word_penalty(null_costs: impl Iterator<Item = f32>) -> f32 {
    RETRIEVAL.null_cost_weight * null_costs.sum::<f32>()
}

/// A sentence's word penalty and log length, in fixed point so that more of them stay in the cache.
#[derive(Clone, Copy)]
struct Profile([u16; 2]);

impl Profile {
    const STEP: f32 = 1.0 / 256.0;

    fn new(penalty: f32, log_length: f32) -> Profile {
        Profile([penalty, log_length].map(|value| (value / Profile::STEP + 0.5) as u16))
    }

    #[inline]
    fn values(self) -> (f32, f32) {
        (f32::from(self.0[0]) * Profile::STEP, f32::from(self.0[1]) * Profile::STEP)
    }
}

/// An index under one model.
pub(super) struct Searcher<'a> {
    index: &'a InvertedIndex,
    model: &'a Model<'a>,
    profiles: Vec<Profile>,
    /// The postings that a query reads.
    budget: usize,
}

impl Searcher<'_> {
    /// The `count` best candidates of each query, together and best first.
    ///
    /// A candidate scores Σ ln(1 + odds) over the query's words, each by the best of its keys that the candidate
    /// has, less penalties for its length and for the words of both. That is divided by the root of the query's
    /// length, as the translation model's score is, so that candidates of different queries roughly compare.
    pub fn search(&self, queries: &[usize], count: usize) -> Vec<Candidate> {
        let (index, model, query_side) = (self.index, self.model, self.index.side.other());
        let store = &model.stores[query_side];
        // Queries of about one length read the same bands, and neighbours the same words, which stay in the cache.
        let mut queries = queries.to_vec();
        let group =
            |sentence: usize| (QUERY_GROUPS_PER_NAT * store.sentence(sentence).characters.ln()) as u32;
        queries.sort_by_cached_key(|&sentence| (group(sentence), sentence));
        let search = |query: &mut Query, &sentence: &usize| {
            let passage = store.sentence(sentence);
            let null_costs =
                passage.words.iter().map(|&word| model.words[query_side][word as usize].null_cost);
            let (penalty, root) = (word_penalty(null_costs), (passage.words.len() as f32).sqrt());
            self.leaders(query, passage, count).into_iter().map(move |(score, at)| {
                let found = index.sentences[at as usize] as usize;
                let pair = Both::from_fn(|side| if side == query_side { sentence } else { found });
                Candidate::new(pair, (score - penalty) / root)
            })
        };
        let scratch = || Query::new(index.sentences.len(), model.stores[index.side].keys.len());
        load_balanced(queries.par_iter()).map_init(scratch, search).flatten_iter().collect()
    }

    /// The scores and positions of the best sentences in a passage's length window, best first.
    fn leaders(&self, query: &mut Query, passage: Passage, count: usize) -> Vec<(f32, u32)> {
        let index = self.index;
        let (centre, radius) = self.model.lengths.window(passage, index.side);
        let (bands, slope) = (index.bands(centre, radius), RETRIEVAL.length_penalty / radius);
        let (mut leaders, mut to_beat) = (Vec::with_capacity(count + 1), f32::MIN);
        query.translate(self.model, index.side.other(), passage);
        query.score(&index.postings, &self.profiles, &bands, self.budget, |at, profile, of_words| {
            let (penalty, log_length) = profile.values();
            let distance = (log_length - centre).abs();
            let score = of_words - penalty - slope * distance;
            if score > to_beat && distance <= radius && of_words > 0.0 {
                to_beat = admit(&mut leaders, (score, at), count);
            }
        });
        leaders
    }
}

/// Puts a sentence among the `count` leaders, after any that score as much. Gives the score that the next must beat.
fn admit(leaders: &mut Vec<(f32, u32)>, new: (f32, u32), count: usize) -> f32 {
    leaders.insert(leaders.iter().filter(|leader| leader.0 >= new.0).count(), new);
    leaders.truncate(count);
    leaders.last().filter(|_| leaders.len() == count).map_or(f32::MIN, |last| last.0)
}
