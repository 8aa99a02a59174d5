//! Candidate retrieval: a sentence is translated into a weighted query on an inverted index of the other
//! side. A query reads a fixed number of postings, so its time does not grow with the corpus.

use bicorp_base::{Both, Side};
use bicorp_math::{SparseRows, Top, in_shares};
use rayon::prelude::*;

use super::model::Model;
use super::parameters::RETRIEVAL;
use super::store::{Passage, SentenceStore};

/// Some sentences of one side, by their keys.
pub(super) struct InvertedIndex {
    side: Side,
    /// Shortest first, so that a length window is a slice of every posting list.
    sentences: Vec<usize>,
    log_lengths: Vec<f32>,
    /// Key × position in `sentences`.
    postings: SparseRows,
}

impl InvertedIndex {
    pub fn new(side: Side, store: &SentenceStore, sentences: &[usize]) -> InvertedIndex {
        let mut sentences = sentences.to_vec();
        sentences.sort_by_key(|&sentence| store.sentence(sentence).characters as usize);
        let log_lengths =
            sentences.iter().map(|&sentence| store.sentence(sentence).characters.ln()).collect();
        let keys = SparseRows::build(sentences.len(), store.keys.len(), |at, keys| {
            let words = store.sentence(sentences[at]).words.iter();
            words.flat_map(|&word| store.keys.all(word)).for_each(|&key| keys.add(key, 1.0));
        });
        InvertedIndex { side, sentences, log_lengths, postings: keys.transposed() }
    }

    /// Pairs each of the `queries`, which are sentences of the other side, with its candidates. A candidate
    /// scores Σ ln(1 + odds) over the query's keys that it has, less penalties for its length and for its own
    /// words.
    pub fn search(&self, model: &Model, queries: &[usize]) -> Vec<Both<usize>> {
        let penalty = |&sentence: &usize| {
            let words = model.stores[self.side].sentence(sentence).words.iter();
            RETRIEVAL.null_cost_weight
                * words.map(|&word| model.words[self.side][word as usize].null_cost).sum::<f32>()
        };
        let penalties: Vec<f32> = self.sentences.iter().map(penalty).collect();
        let scratch = || (vec![0.0; self.postings.height()], vec![0.0; self.sentences.len()]);
        let search = |(lifts, sums): &mut (Vec<f32>, Vec<f32>), &query: &usize| {
            let passage = model.stores[self.side.other()].sentence(query);
            let (centre, radius) = model.lengths.window(passage, self.side);
            let read = self.read(self.translate(model, passage, lifts), centre, radius, sums);
            let (mut best, slope) = (Top::new(RETRIEVAL.candidates), RETRIEVAL.length_penalty / radius);
            for at in read.into_iter().flatten().map(|&at| at as usize) {
                let score = std::mem::take(&mut sums[at]);
                if score > 0.0 {
                    best.offer(at, score - slope * (self.log_lengths[at] - centre).abs() - penalties[at]);
                }
            }
            let pair = move |found| {
                Both::from_fn(|side| if side == self.side { self.sentences[found] } else { query })
            };
            best.into_sorted().into_iter().map(move |found| pair(found.index))
        };
        in_shares(queries.par_iter()).map_init(scratch, search).flatten_iter().collect()
    }

    /// Query translation: the keys that a translation may have, with their odds, best first. `lifts` is
    /// scratch space, all zeros.
    fn translate(&self, model: &Model, passage: Passage, lifts: &mut [f32]) -> Vec<(u32, f32)> {
        let query_side = self.side.other();
        let per_word = 2.0 / passage.words.len() as f32;
        let own = passage.words.iter().flat_map(|&word| model.stores[query_side].keys.all(word));
        let mut keys = Vec::new();
        for link in own
            .flat_map(|&key| model.links[query_side].of(key))
            .filter(|link| link.lift * per_word > RETRIEVAL.min_odds)
        {
            let lift = &mut lifts[link.key as usize];
            if *lift == 0.0 {
                keys.push((link.key, 0.0));
            }
            *lift = lift.max(link.lift);
        }
        keys.iter_mut().for_each(|(key, odds)| *odds = std::mem::take(&mut lifts[*key as usize]) * per_word);
        keys.sort_unstable_by_key(|&(key, odds)| {
            std::cmp::Reverse(u64::from(odds.to_bits()) << 32 | u64::from(key))
        });
        keys
    }

    /// Term-at-a-time scoring within the length window. Adds to `sums`, and gives the postings that it read.
    fn read(&self, keys: Vec<(u32, f32)>, centre: f32, radius: f32, sums: &mut [f32]) -> Vec<&[u32]> {
        let bounds = [centre - radius, centre + radius]
            .map(|end| self.log_lengths.partition_point(|&at| at < end) as u32);
        let (mut read, mut left) = (Vec::with_capacity(keys.len()), RETRIEVAL.postings_budget);
        for (key, odds) in keys {
            let posting = self.postings.row(key as usize).columns;
            let [first, last] = bounds.map(|bound| posting.partition_point(|&at| at < bound));
            let count = left.min(last - first);
            let (entries, score) = (&posting[(first + last - count) / 2..][..count], (1.0 + odds).ln());
            entries.iter().for_each(|&at| sums[at as usize] += score);
            read.push(entries);
            left -= count;
            if left == 0 {
                break;
            }
        }
        read
    }
}
