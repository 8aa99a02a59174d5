//! Which words translate which, and what each word of a pair says for it.
//!
//! The counts of `linking` give p(t | k), the probability that a word with key k is translated by key t. Against
//! a side of n words that has t by chance with probability n f(t), a word's likelihood ratio is
//! 1 − Σₜ p(t | k) + Σ p(t | k) / (n f(t)), the second sum over the keys that are there.

use bicorp_base::{Both, Side};
use bicorp_math::ratio;
use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::chance::{Chance, Counts, SpellingLifts};
use super::linking::{link_counts, link_pairs};
use super::pair::Pair;
use super::parameters::WORDS;
use super::passage::Key;
use super::seeds::Seeds;
use super::table::keep_heaviest;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Lexicon {
    sides: Both<Vocabulary>,
    spelling: SpellingLifts,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Vocabulary {
    #[serde(serialize_with = "super::sorted::serialize")]
    keys: HashMap<Key, KeyStats>,
    /// The frequency of a key that was never seen.
    unseen: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct KeyStats {
    frequency: f32,
    /// Σₜ p(t | k).
    translated: f32,
    /// Each t, with p(t | k) / f(t).
    lifts: Vec<(Key, f32)>,
}

/// What one word says for a pair.
#[derive(Clone, Copy, Default)]
pub(super) struct WordEvidence {
    /// The log-likelihood ratio of a translation against an unrelated text.
    pub llr: f32,
    /// The probability that the lexicon finds its translation in a true pair.
    pub expected: f32,
    /// Where its likeliest translation is on the other side, from 0 to 1.
    pub partner: Option<f32>,
}

impl Lexicon {
    pub fn fit(seeds: &Seeds, chance: &Chance, pairs: &[&Pair]) -> Lexicon {
        let links = link_pairs(seeds, pairs);
        let sides = Both::in_parallel(|side| {
            let (own, other) = (&chance.counts[side], &chance.counts[side.other()]);
            let (trained, mut linked) = (Counts::new(pairs, side), link_counts(pairs, &links, side));
            let mut keys = HashMap::default();
            for &key in own.of_keys.keys().chain(seeds.keys(side)) {
                keys.entry(key).or_insert_with(|| {
                    let links = linked.remove(&key).unwrap_or_default();
                    let row = translations(trained.count(key), links, seeds.of(side, key), other);
                    KeyStats::new(own.frequency(own.count(key)), &row, other)
                });
            }
            Vocabulary { keys, unseen: own.frequency(0.0) }
        });
        Lexicon { sides, spelling: chance.spelling }
    }

    /// What each word of one side says for a pair.
    pub fn evidence(&self, pair: &Pair, side: Side) -> Vec<WordEvidence> {
        let (passage, other) = (&pair.sides[side], &pair.sides[side.other()]);
        let other_words = other.words.len().max(1) as f32;
        let mut sums = vec![WordSums::default(); passage.words.len()];
        for &(key, word) in &passage.keys {
            let Some(stats) = self.sides[side].keys.get(&key) else { continue };
            let sum = &mut sums[word as usize];
            let mut likelihood_ratio = 1.0 - stats.translated;
            for &(translation, lift) in &stats.lifts {
                for partner in other.words_with(translation) {
                    likelihood_ratio += lift / other_words;
                    sum.offer(lift / other_words, other.position(partner));
                }
            }
            sum.add_key(stats.translated, likelihood_ratio);
        }
        for link in &pair.look_alikes {
            let partner = link.words[side.other()];
            let chance = other_words * self.sides[side.other()].frequency(other.words[partner].term());
            let lift = link.weight.powi(2) * (1.0 / chance).min(WORDS.same_spelling_lift);
            let lift = lift.min(self.spelling.limit(link.weight));
            let sum = &mut sums[link.words[side]];
            sum.spelling_lift = sum.spelling_lift.max(lift);
            sum.offer(lift, other.position(partner));
        }
        sums.iter().map(WordSums::evidence).collect()
    }
}

impl Vocabulary {
    fn frequency(&self, key: Key) -> f32 {
        self.keys.get(&key).map_or(self.unseen, |stats| stats.frequency)
    }
}

impl KeyStats {
    fn new(frequency: f32, translations: &[(Key, f32)], other: &Counts) -> KeyStats {
        let lift = |&(key, probability): &(Key, f32)| (key, probability / other.frequency(other.count(key)));
        let translated = translations.iter().map(|(_, probability)| probability).sum();
        KeyStats { frequency, translated, lifts: translations.iter().map(lift).collect() }
    }
}

/// p(t | k) for a key that occurs `count` times, from its `links` and the translations `listed` in the dictionary.
fn translations(
    count: f32,
    mut links: Vec<(Key, f32)>,
    listed: &[(Key, f32)],
    other: &Counts,
) -> Vec<(Key, f32)> {
    // Of a word's listed translations, those that the bitext uses more are likelier.
    let prior = |&(key, weight): &(Key, f32)| weight * other.frequency(other.count(key)).sqrt();
    let total: f32 = listed.iter().map(prior).sum();
    let pseudocount = if total > 0.0 { WORDS.dictionary_count } else { 0.0 };
    let listed_links = pseudocount * WORDS.dictionary_recall;
    links.extend(listed.iter().map(|entry| (entry.0, listed_links * ratio(prior(entry), total))));
    keep_heaviest(&mut links, WORDS.translations);
    links.iter_mut().for_each(|(_, links)| *links /= count + pseudocount + WORDS.unlinked_count);
    links
}

/// A word's keys, each weighted by how often it is translated.
#[derive(Clone, Default)]
struct WordSums {
    weight: f32,
    likelihood_ratio: f32,
    expected: f32,
    spelling_lift: f32,
    best_lift: f32,
    partner: Option<f32>,
}

impl WordSums {
    fn add_key(&mut self, translated: f32, likelihood_ratio: f32) {
        self.weight += translated;
        self.likelihood_ratio += translated * likelihood_ratio;
        self.expected += translated * translated;
    }

    fn offer(&mut self, lift: f32, position: f32) {
        if lift > self.best_lift.max(1.0) {
            (self.best_lift, self.partner) = (lift, Some(position));
        }
    }

    fn evidence(&self) -> WordEvidence {
        let by_lexicon = if self.weight > 0.0 { self.likelihood_ratio / self.weight } else { 1.0 };
        let llr = (by_lexicon + self.spelling_lift).ln().clamp(-WORDS.max_llr, WORDS.max_llr);
        WordEvidence { llr, expected: ratio(self.expected, self.weight), partner: self.partner }
    }
}
