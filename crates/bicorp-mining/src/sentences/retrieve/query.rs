//! One query at a time: its translation, the postings that it reads, and the points that sentences get by them.
//!
//! Time here goes to cache misses and to branches that cannot be predicted. So each step is a loop of its own, in
//! which loads do not wait for each other, and an entry that is not wanted is written and then taken back.

use std::f32::consts::LN_2;
use std::hint::select_unpredictable;
use std::ops::Range;

use bicorp_base::Side;
use prefetch_index::prefetch_index;

use super::Profile;
use super::postings::{CHUNK, Postings};
use crate::sentences::model::Model;
use crate::sentences::parameters::RETRIEVAL;
use crate::sentences::store::{Passage, PlacedKey};

/// Scores are whole *points*, of which a doubling of the odds is worth 2³.
const FRACTION_BITS: u32 = 3;
const POINTS_PER_NAT: f32 = (1 << FRACTION_BITS) as f32 / LN_2;

/// A sentence's *tally* has its points in the lowest bits, then a bit for each query word that they are for, and then
/// the query's number. An earlier query's tally counts as empty, which spares a pass to clear it. The words take their
/// bits in turn, rarest first, so only in a long query do two share one.
const POINT_BITS: u32 = 11;
const WORD_BITS: u32 = 14;
const POINTS: u32 = (1 << POINT_BITS) - 1;
const WORDS: u32 = ((1 << WORD_BITS) - 1) << POINT_BITS;
const NEXT_QUERY: u32 = 1 << (POINT_BITS + WORD_BITS);
const MAX_POINTS_OF_WORD: u32 = POINTS / WORD_BITS;

/// A sentence's tally and profile are prefetched this many postings before their turn. In a large index neither is in
/// the cache.
const AHEAD: usize = 48;

/// ln(1 + odds) in points. The bits of a float are its logarithm, interpolated between powers of 2.
#[inline]
fn points(odds: f32) -> u32 {
    let doublings = (1.0 + odds).to_bits() - 1.0_f32.to_bits();
    (doublings >> (f32::MANTISSA_DIGITS - 1 - FRACTION_BITS)).min(MAX_POINTS_OF_WORD)
}

/// A key that a translation of the query may have, packed so that it sorts by its points.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct QueryKey(u64);

impl QueryKey {
    fn new(points: u32, word: u16, key: u32) -> QueryKey {
        QueryKey(u64::from(points) << 48 | u64::from(word) << 32 | u64::from(key))
    }

    fn points(self) -> u32 {
        (self.0 >> 48) as u32
    }

    /// The position of the query word that it translates.
    fn word(self) -> usize {
        usize::from((self.0 >> 32) as u16)
    }

    fn key(self) -> u32 {
        self.0 as u32
    }
}

/// One thread's scratch space.
#[derive(Default)]
pub(super) struct Query {
    own_keys: Vec<PlacedKey>,
    keys: Vec<QueryKey>,
    /// Whether each key of the index is among `lists`.
    is_chosen: Vec<bool>,
    /// The bit of each query word, or 0 until it has one.
    word_bits: Vec<u32>,
    /// The postings to read, each with the tally that it adds.
    lists: Vec<(Range<usize>, u32)>,
    /// The same, posting by posting.
    positions: Vec<u32>,
    additions: Vec<u32>,
    /// The tally of each sentence of the index, and this query's empty one.
    tallies: Vec<u32>,
    empty: u32,
}

impl Query {
    /// For an index of so many sentences and keys.
    pub fn new(sentences: usize, keys: usize) -> Query {
        Query { is_chosen: vec![false; keys], tallies: vec![0; sentences], ..Query::default() }
    }

    /// Query translation: finds the keys that the translation of a passage of `side` may have. A key's *odds* say how
    /// many times likelier that is to have it than another sentence.
    pub fn translate(&mut self, model: &Model, side: Side, passage: Passage) {
        let (links, per_word) = (&model.links[side], 2.0 / passage.words.len() as f32);
        model.stores[side].keys.of_passage(passage.words, &mut self.own_keys);
        let count = links.prefetch(&self.own_keys);
        self.keys.resize(count, QueryKey(0));
        let (keys, mut kept) = (&mut self.keys[..], 0);
        for own in &self.own_keys {
            for link in links.of(own.key) {
                let odds = link.lift * per_word;
                keys[kept] = QueryKey::new(points(odds), own.word as u16, link.key);
                kept += usize::from(odds > RETRIEVAL.min_odds);
            }
        }
        self.keys.truncate(kept);
        self.keys.sort_unstable();
        self.word_bits.clear();
        self.word_bits.resize(passage.words.len(), 0);
    }

    /// Term-at-a-time scoring, best keys first, until the `budget` of postings is spent. Then calls `found` with the
    /// position, the profile and the score in nats of the sentences that have one of the rarest keys, or two of the
    /// query's words. It may be called again for one of them, with a score of 0.
    #[inline]
    pub(super) fn score(
        &mut self,
        postings: &Postings,
        profiles: &[Profile],
        bands: &Range<usize>,
        budget: usize,
        mut found: impl FnMut(u32, Profile, f32),
    ) {
        self.choose(postings, bands, budget);
        let count = self.gather(postings);
        self.empty = self.empty.checked_add(NEXT_QUERY).unwrap_or_else(|| {
            self.tallies.fill(0);
            0
        });
        let rare = self.lists.first().map_or(0, |first| first.0.len()).max(RETRIEVAL.rare_postings);
        let (tallies, positions, empty) =
            (&mut self.tallies[..], &mut self.positions[..count + AHEAD], self.empty);
        let mut promising = 0;
        for (read, &addition) in self.additions[..count].iter().enumerate() {
            prefetch_index(&*tallies, positions[read + AHEAD] as usize);
            let at = positions[read];
            let tally = tallies[at as usize].max(empty);
            let is_new_word = tally & addition & WORDS == 0;
            tallies[at as usize] = tally + select_unpredictable(is_new_word, addition, 0);
            positions[promising] = at;
            promising += usize::from(is_new_word & ((tally != empty) | (read < rare)));
        }
        for (&at, &later) in positions[..promising].iter().zip(&positions[AHEAD..]) {
            prefetch_index(profiles, later as usize);
            let points = std::mem::take(&mut tallies[at as usize]) & POINTS;
            found(at, profiles[at as usize], points as f32 * (1.0 / POINTS_PER_NAT));
        }
    }

    /// Chooses the lists to read, each key once. Of one that is too long for
    /// the budget it takes the middle, where lengths fit best.
    fn choose(&mut self, postings: &Postings, bands: &Range<usize>, budget: usize) {
        self.lists.resize(self.keys.len(), (0..0, 0));
        let (mut left, mut lists, mut next_bit) = (budget, 0, 0);
        for &key in self.keys.iter().rev() {
            let all = postings.of(key.key(), bands);
            let is_repeat = std::mem::replace(&mut self.is_chosen[key.key() as usize], true);
            let count = select_unpredictable(is_repeat, 0, all.len().min(left));
            let bit = &mut self.word_bits[key.word()];
            let is_first = *bit == 0;
            *bit = select_unpredictable(is_first, 1 << (POINT_BITS + next_bit % WORD_BITS), *bit);
            next_bit += u32::from(is_first);
            let start = all.start + (all.len() - count) / 2;
            self.lists[lists] = (start..start + count, *bit | key.points());
            lists += usize::from(count > 0);
            left -= count;
            if left == 0 {
                break;
            }
        }
        self.lists.truncate(lists);
        self.keys.iter().for_each(|key| self.is_chosen[key.key() as usize] = false);
    }

    /// Joins the lists, and gives the number of their postings. Each overwrites what the last one copied past its end.
    fn gather(&mut self, postings: &Postings) -> usize {
        postings.prefetch(self.lists.iter().map(|list| list.0.start));
        let count: usize = self.lists.iter().map(|list| list.0.len()).sum();
        let room = self.positions.len().max(count + CHUNK.max(AHEAD));
        self.positions.resize(room, 0);
        self.additions.resize(room, 0);
        let (positions, additions, mut end) = (&mut self.positions[..], &mut self.additions[..], 0);
        for (list, addition) in &self.lists {
            for offset in (0..list.len()).step_by(CHUNK) {
                positions[end + offset..][..CHUNK].copy_from_slice(postings.chunk(list.start + offset));
                additions[end + offset..][..CHUNK].fill(*addition);
            }
            end += list.len();
        }
        count
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_are_within_a_sixth_of_a_nat_and_all_words_fit_in_a_tally() {
        for odds in [0.0, 1.7, 2.0, 45.0, 1e3, 2e5_f32] {
            assert!((points(odds) as f32 / POINTS_PER_NAT - odds.ln_1p()).abs() < 1.0 / 6.0, "{odds}");
        }
        assert!(WORD_BITS * points(f32::MAX) <= POINTS);
    }
}
