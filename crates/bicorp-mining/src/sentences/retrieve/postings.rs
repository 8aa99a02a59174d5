//! The posting lists of an inverted index, cut into bands so that a range of sentences needs no binary search.

use std::ops::Range;

use crate::sentences::store::{PlacedKey, SentenceStore};

/// The bands have equally many sentences. The starts of a key's bands fill one cache line.
const BANDS: usize = 16;

/// Postings are copied this many at a time, so that a short list takes no loop.
pub(super) const CHUNK: usize = 16;

pub(super) struct Postings {
    /// The sentences in each band.
    band_size: usize,
    /// Where each band of each key begins, and the last one's end.
    starts: Vec<u32>,
    /// The positions of each key's sentences, ascending. A chunk of padding follows the last.
    positions: Vec<u32>,
}

impl Postings {
    /// A counting sort of the positions in `sentences` by key. A sentence lists a key once.
    pub fn new(store: &SentenceStore, sentences: &[u32]) -> Postings {
        let mut next = vec![0; store.keys.len() + 1];
        for_each_posting(store, sentences, 0, |key, _| next[key + 1] += 1);
        (1..next.len()).for_each(|key| next[key] += next[key - 1]);

        let (band_size, total) = (sentences.len().div_ceil(BANDS).max(1), next[store.keys.len()]);
        let mut starts = vec![0; store.keys.len() * BANDS + 1];
        let (mut positions, mut bands) = (vec![0; total as usize + CHUNK], sentences.chunks(band_size));
        for band in 0..BANDS {
            starts[band..].iter_mut().step_by(BANDS).zip(&next).for_each(|(start, &next)| *start = next);
            let members = bands.next().unwrap_or_default();
            for_each_posting(store, members, (band * band_size) as u32, |key, at| {
                positions[next[key] as usize] = at;
                next[key] += 1;
            });
        }
        starts[store.keys.len() * BANDS] = total;
        Postings { band_size, starts, positions }
    }

    /// The bands that cover some positions.
    pub fn bands(&self, positions: &Range<usize>) -> Range<usize> {
        positions.start / self.band_size..positions.end.div_ceil(self.band_size)
    }

    /// Where a key's postings in some bands are.
    #[inline]
    pub fn of(&self, key: u32, bands: &Range<usize>) -> Range<usize> {
        let start = |band: usize| self.starts[key as usize * BANDS + band] as usize;
        start(bands.start)..start(bands.end)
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
