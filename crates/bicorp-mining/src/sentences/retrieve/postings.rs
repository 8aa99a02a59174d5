//! The posting lists of an inverted index, cut into bands so that a range of sentences needs no binary search.

use std::hint::black_box;
use std::ops::Range;

use crate::sentences::store::{PlacedKey, SentenceStore};

/// Postings are copied this many at a time, so that a short list takes no loop.
pub(super) const CHUNK: usize = 16;

pub(super) struct Postings {
    keys: usize,
    /// For each band, where each key's postings in it begin. A last row has their ends.
    starts: Vec<u32>,
    /// The positions of each key's sentences, ascending. A chunk of padding follows the last.
    positions: Vec<u32>,
}

impl Postings {
    /// A counting sort of the positions in `sentences` by key. A sentence lists a key once.
    pub fn new(store: &SentenceStore, sentences: &[u32], band_size: usize) -> Postings {
        // The order of the store is the quicker to read.
        let (mut in_order, keys) = (sentences.to_vec(), store.keys.len());
        in_order.sort_unstable();
        let mut next = vec![0; keys + 1];
        for_each_posting(store, &in_order, 0, |key, _| next[key + 1] += 1);
        (0..keys).for_each(|key| next[key + 1] += next[key]);

        let mut positions = vec![0; next[keys] as usize + CHUNK];
        let mut starts = next[..keys].to_vec();
        for (first, band) in (0..).step_by(band_size).zip(sentences.chunks(band_size)) {
            for_each_posting(store, band, first, |key, at| {
                positions[next[key] as usize] = at;
                next[key] += 1;
            });
            starts.extend(&next[..keys]);
        }
        Postings { keys, starts, positions }
    }

    /// Where a key's postings in some bands are.
    #[inline]
    pub fn of(&self, key: u32, bands: &Range<usize>) -> Range<usize> {
        let start = |band: usize| self.starts[band * self.keys + key as usize] as usize;
        start(bands.start)..start(bands.end)
    }

    /// Loads the postings at some places, so that their cache misses overlap.
    #[inline]
    pub fn prefetch(&self, places: impl Iterator<Item = usize>) {
        black_box(places.fold(0, |all, at| all ^ self.positions[at] ^ self.positions[at + CHUNK - 1]));
    }

    /// The postings from one place on, whatever their keys.
    #[inline]
    pub fn chunk(&self, start: usize) -> &[u32] {
        &self.positions[start..start + CHUNK]
    }
}

/// Calls `post` with each distinct key of each sentence, and the sentence's position, counted from `first`.
fn for_each_posting(store: &SentenceStore, sentences: &[u32], first: u32, mut post: impl FnMut(usize, u32)) {
    let (mut last_seen, mut keys) = (vec![u32::MAX; store.keys.len()], Vec::new());
    for (at, &sentence) in (first..).zip(sentences) {
        store.keys.of_passage(store.sentence(sentence as usize).words, &mut keys);
        for &PlacedKey { key, .. } in &keys {
            if std::mem::replace(&mut last_seen[key as usize], at) != at {
                post(key as usize, at);
            }
        }
    }
}
