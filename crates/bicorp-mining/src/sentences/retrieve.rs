//! The few sentences that might translate a sentence, from an inverted index. A search reads a fixed
//! number of entries, so it costs the same however large the other corpus is.

use bicorp_base::{Both, Side};
use bicorp_math::{SparseRows, Top, in_shares};
use rayon::prelude::*;

use super::model::Model;
use super::store::{Passage, Pool};

/// The candidates that a search gives, and the entries that it reads, most telling keys first.
const CANDIDATES: usize = 8;
const ENTRIES: usize = 1500;
/// A key is looked up if a translation is this many times likelier than other sentences to hold it.
const LEAST_ODDS: f32 = 1.7;
/// What a sentence loses at the edge of the fitting lengths, in nats, and for each nat that its words
/// would lose if nothing explained them.
const EDGE_LOSS: f32 = 3.0;
const BURDEN_SHARE: f32 = 0.3;

/// Some sentences of one side, by the keys that they hold.
pub(super) struct Index {
    side: Side,
    /// Shortest first, so that those of a fitting length are next to each other in every posting list.
    sentences: Vec<usize>,
    log_lengths: Vec<f32>,
    /// Key × position in `sentences`.
    postings: SparseRows,
}

impl Index {
    pub fn new(side: Side, pool: &Pool, sentences: &[usize]) -> Index {
        let mut sentences = sentences.to_vec();
        sentences.sort_by_key(|&sentence| pool.sentence(sentence).characters as usize);
        let log_lengths = sentences.iter().map(|&sentence| pool.sentence(sentence).characters.ln()).collect();
        let keys = SparseRows::build(sentences.len(), pool.keys.len(), |at, keys| {
            let words = pool.sentence(sentences[at]).words.iter();
            words.flat_map(|&word| pool.keys.all(word)).for_each(|&key| keys.add(key, 1.0));
        });
        Index { side, sentences, log_lengths, postings: keys.transposed() }
    }

    /// Pairs each of the `queries`, which are sentences of the other side, with its candidates.
    pub fn search(&self, model: &Model, queries: &[usize]) -> Vec<Both<usize>> {
        let burden = |&sentence: &usize| {
            let words = model.pools[self.side].sentence(sentence).words.iter();
            BURDEN_SHARE * words.map(|&word| model.worth[self.side][word as usize].penalty).sum::<f32>()
        };
        let burdens: Vec<f32> = self.sentences.iter().map(burden).collect();
        let scratch = || (vec![0.0; self.postings.height()], vec![0.0; self.sentences.len()]);
        let search = |(lifts, sums): &mut (Vec<f32>, Vec<f32>), &query: &usize| {
            let passage = model.pools[self.side.other()].sentence(query);
            let (centre, reach) = model.lengths.fitting(passage, self.side);
            let read = self.read(self.translate(model, passage, lifts), centre, reach, sums);
            let (mut best, slope) = (Top::new(CANDIDATES), EDGE_LOSS / reach);
            for at in read.into_iter().flatten().map(|&at| at as usize) {
                let nats = std::mem::take(&mut sums[at]);
                if nats > 0.0 {
                    best.offer(at, nats - slope * (self.log_lengths[at] - centre).abs() - burdens[at]);
                }
            }
            let pair = move |found| {
                Both::from_fn(|side| if side == self.side { self.sentences[found] } else { query })
            };
            best.into_sorted().into_iter().map(move |found| pair(found.index))
        };
        in_shares(queries.par_iter()).map_init(scratch, search).flatten_iter().collect()
    }

    /// The keys that a translation of the passage may hold, with their odds, best first. `lifts` is zeros.
    fn translate(&self, model: &Model, passage: Passage, lifts: &mut [f32]) -> Vec<(u32, f32)> {
        let asking = self.side.other();
        let per_word = 2.0 / passage.words.len() as f32;
        let own = passage.words.iter().flat_map(|&word| model.pools[asking].keys.all(word));
        let mut keys = Vec::new();
        for link in
            own.flat_map(|&key| model.links[asking].of(key)).filter(|link| link.lift * per_word > LEAST_ODDS)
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

    /// Adds the keys' nats to the `sums` of the sentences that hold them, and gives the entries read.
    fn read(&self, keys: Vec<(u32, f32)>, centre: f32, reach: f32, sums: &mut [f32]) -> Vec<&[u32]> {
        let bounds = [centre - reach, centre + reach]
            .map(|end| self.log_lengths.partition_point(|&at| at < end) as u32);
        let (mut read, mut left) = (Vec::with_capacity(keys.len()), ENTRIES);
        for (key, odds) in keys {
            let posting = self.postings.row(key as usize).columns;
            let [first, last] = bounds.map(|bound| posting.partition_point(|&at| at < bound));
            let count = left.min(last - first);
            let (entries, nats) = (&posting[(first + last - count) / 2..][..count], (1.0 + odds).ln());
            entries.iter().for_each(|&at| sums[at as usize] += nats);
            read.push(entries);
            left -= count;
            if left == 0 {
                break;
            }
        }
        read
    }
}
