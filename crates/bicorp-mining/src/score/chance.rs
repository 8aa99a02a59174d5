//! What unrelated texts share by chance: frequent words, and words of similar spelling.

use bicorp_base::{Both, Side};
use bicorp_math::ratio;
use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::pair::Pair;
use super::parameters::WORDS;
use super::passage::Key;

/// It is estimated from all pairs, sound or not, so that it holds however few are accepted.
pub(super) struct Chance {
    pub counts: Both<Counts>,
    pub spelling: SpellingLifts,
}

impl Chance {
    pub fn new(pairs: &[&Pair], decoys: &[&Pair]) -> Chance {
        let counts = Both::in_parallel(|side| Counts::new(pairs, side));
        Chance { counts, spelling: SpellingLifts::new(pairs, decoys) }
    }
}

/// How often each key of one side occurs.
pub(super) struct Counts {
    pub of_keys: HashMap<Key, f32>,
    words: f32,
}

impl Counts {
    pub fn new(pairs: &[&Pair], side: Side) -> Counts {
        let mut of_keys = HashMap::default();
        for &(key, _) in pairs.iter().flat_map(|pair| &pair.sides[side].keys) {
            *of_keys.entry(key).or_default() += 1.0;
        }
        Counts { of_keys, words: pairs.iter().map(|pair| pair.sides[side].words.len()).sum::<usize>() as f32 }
    }

    pub fn count(&self, key: Key) -> f32 {
        self.of_keys.get(&key).copied().unwrap_or(0.0)
    }

    /// The frequency of a key with this count.
    pub fn frequency(&self, count: f32) -> f32 {
        (count + 0.5) / (self.words + WORDS.unseen_words)
    }
}

const BINS: usize = 5;

/// For each degree of likeness short of identity, the look-alikes that pairs have beyond those of decoys, over
/// those of decoys. Languages with few sounds have many by chance.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct SpellingLifts([f32; BINS]);

impl SpellingLifts {
    fn new(pairs: &[&Pair], decoys: &[&Pair]) -> SpellingLifts {
        let (found, by_chance) = (histogram(pairs), histogram(decoys));
        let scale = ratio(decoys.len() as f32, pairs.len() as f32);
        SpellingLifts(std::array::from_fn(|bin| {
            let prior = WORDS.same_spelling_lift * ((bin as f32 + 0.5) / BINS as f32).powi(2);
            ((scale * found[bin] - by_chance[bin]).max(0.0) + prior) / (by_chance[bin] + 1.0)
        }))
    }

    /// The most that a look-alike of this weight may add to a word's likelihood ratio.
    pub fn limit(&self, weight: f32) -> f32 {
        self.0.get(bin(weight)).copied().unwrap_or(f32::INFINITY)
    }
}

/// A weight of 1 is beyond the last bin.
fn bin(weight: f32) -> usize {
    (weight * BINS as f32) as usize
}

fn histogram(pairs: &[&Pair]) -> [f32; BINS] {
    let mut counts = [0.0; BINS];
    for link in pairs.iter().flat_map(|pair| &pair.look_alikes).filter(|link| bin(link.weight) < BINS) {
        counts[bin(link.weight)] += 1.0;
    }
    counts
}
