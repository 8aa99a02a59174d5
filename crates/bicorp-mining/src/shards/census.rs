//! What only all shards together can tell: how common each word is, and which sentences and ids repeat.

use bicorp_base::{Both, Side, fingerprint};
use bicorp_index::Document;
use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};

use super::parameters::WORDS;
use crate::sentences::{HashedSentence, SentenceCounts, Status, statuses};

/// Spellings with their counts.
pub type Spellings = Vec<(String, u32)>;

/// Counts the commonest spellings of a side in bounded memory, by forgetting the rarest now and then.
#[derive(Default)]
pub struct SpellingCounter {
    counts: HashMap<String, u64>,
}

impl SpellingCounter {
    pub fn add(&mut self, shard: Spellings) {
        for (spelling, count) in shard {
            *self.counts.entry(spelling).or_default() += u64::from(count);
        }
        if self.counts.len() > 4 * WORDS.spellings {
            self.counts = self.take_commonest(2 * WORDS.spellings).into_iter().collect();
        }
    }

    /// The commonest first.
    pub fn finish(mut self) -> Spellings {
        let scale = self.counts.values().sum::<u64>().div_ceil(WORDS.max_tokens);
        let scaled = |(spelling, count): (String, u64)| (spelling, count.div_ceil(scale) as u32);
        self.take_commonest(WORDS.spellings).into_iter().map(scaled).collect()
    }

    fn take_commonest(&mut self, most: usize) -> Vec<(String, u64)> {
        let mut counts: Vec<_> = self.counts.drain().collect();
        counts.sort_unstable_by(|one, other| other.1.cmp(&one.1).then_with(|| one.0.cmp(&other.0)));
        counts.truncate(most);
        counts
    }
}

/// The hashes of some sentences of one shard, with their numbers there, and those of some of its ids.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Fingerprints {
    sentences: Vec<(u32, HashedSentence)>,
    ids: Vec<u64>,
}

impl Fingerprints {
    /// Equal hashes fall in the same one of so many buckets, so each bucket is settled on its own.
    pub const BUCKETS: usize = 256;

    pub(super) fn new(sentences: Vec<HashedSentence>, documents: &[Document]) -> Fingerprints {
        let ids = documents.iter().map(|document| fingerprint(&document.id) as u64).collect();
        Fingerprints { sentences: (0..).zip(sentences).collect(), ids }
    }

    pub fn into_buckets(self) -> Vec<Fingerprints> {
        let mut buckets = vec![Fingerprints::default(); Fingerprints::BUCKETS];
        let bucket = |hash: u64| hash as usize % Fingerprints::BUCKETS;
        self.sentences.into_iter().for_each(|one| buckets[bucket(one.1.0)].sentences.push(one));
        self.ids.into_iter().for_each(|id| buckets[bucket(id)].ids.push(id));
        buckets
    }
}

/// What repeats in some buckets.
#[derive(Default, Serialize, Deserialize)]
pub struct Repeats {
    pub sentences: Both<SentenceCounts>,
    pub has_repeated_ids: Both<bool>,
}

impl Repeats {
    /// Given the same buckets of every shard, also gives each shard's sentences that take no part.
    pub fn find(shards: &Both<Vec<Vec<Fingerprints>>>) -> (Repeats, Both<Vec<Vec<u32>>>) {
        let sentences = |side: Side| {
            let of_shard = shards[side].iter().enumerate();
            of_shard.flat_map(|(shard, buckets)| {
                buckets.iter().flat_map(|bucket| &bucket.sentences).map(move |&one| (shard, one))
            })
        };
        let statuses = statuses(&Both::from_fn(|side| sentences(side).map(|(_, one)| one.1).collect()));
        let mut dropped = shards.as_ref().map(|shards| vec![Vec::new(); shards.len()]);
        for side in Side::BOTH {
            for ((shard, (sentence, _)), &status) in sentences(side).zip(&statuses[side]) {
                if status != Status::Eligible {
                    dropped[side][shard].push(sentence);
                }
            }
        }
        let has_repeated_ids = shards.as_ref().map(|shards| {
            let mut seen = HashSet::default();
            shards.iter().flatten().flat_map(|bucket| &bucket.ids).any(|id| !seen.insert(id))
        });
        (
            Repeats { sentences: statuses.map(|statuses| SentenceCounts::of(&statuses)), has_repeated_ids },
            dropped,
        )
    }

    /// Adds those of other buckets.
    pub fn add(&mut self, other: &Repeats) {
        for side in Side::BOTH {
            let (own, more) = (&mut self.sentences[side], other.sentences[side]);
            own.total += more.total;
            own.duplicates += more.duplicates;
            own.copies += more.copies;
            own.excluded += more.excluded;
            own.too_long += more.too_long;
            self.has_repeated_ids[side] |= other.has_repeated_ids[side];
        }
    }
}
