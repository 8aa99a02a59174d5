//! Which words translate which, and what each word of a pair says for it.
//!
//! The words of the training pairs are linked by competitive linking (Melamed) on Dice coefficients, the dictionary
//! and spelling. Link counts give p(t | k), the probability that a word with key k is translated by key t. Against
//! a side of n words that has t by chance with probability n f(t), a word's likelihood ratio is
//! 1 − Σₜ p(t | k) + Σ p(t | k) / (n f(t)), the second sum over the keys that are there.

use bicorp_base::{Both, Side};
use bicorp_index::Entry;
use bicorp_math::{SparseRows, ratio};
use foldhash::HashMap;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::chance::{Chance, Counts, SpellingLifts};
use super::parameters::WORDS;
use super::passage::{Key, Link, Pair, PairReader, Passage};

/// For each key, keys of the other language with weights.
type Table = HashMap<Key, Vec<(Key, f32)>>;

/// The dictionary, in keys and in both directions.
pub(super) struct Seeds(Both<Table>);

impl Seeds {
    pub fn new(reader: &PairReader, dictionary: &[Entry]) -> Seeds {
        let usable = dictionary.par_iter().filter(|entry| entry.weight > 0.0);
        let keys = |entry: &Entry| {
            let passages = reader.passages(entry.words.as_ref().map(String::as_str));
            (passages.as_ref().map(entry_keys), entry.weight)
        };
        let mut tables = Both::<Table>::from_fn(|_| Table::default());
        for (keys, weight) in usable.map(keys).collect::<Vec<_>>() {
            let share = weight / (keys.source.len() * keys.target.len()) as f32;
            for side in Side::BOTH {
                for &key in &keys[side] {
                    tables[side]
                        .entry(key)
                        .or_default()
                        .extend(keys[side.other()].iter().map(|&other| (other, share)));
                }
            }
        }
        for row in tables.source.values_mut().chain(tables.target.values_mut()) {
            keep_heaviest(row, WORDS.translations);
        }
        Seeds(tables)
    }
}

/// The keys of one side of an entry. A phrase's stop words are left out.
fn entry_keys(passage: &Passage) -> Vec<Key> {
    let counts = |word: usize| passage.words.len() == 1 || !passage.words[word].is_stop;
    if (0..passage.words.len()).filter(|&word| counts(word)).count() > WORDS.max_phrase_words {
        return Vec::new();
    }
    passage.keys.iter().filter(|(_, word)| counts(*word as usize)).map(|&(key, _)| key).collect()
}

/// Sums the weights of equal keys and keeps the `count` heaviest.
fn keep_heaviest(row: &mut Vec<(Key, f32)>, count: usize) {
    row.sort_by_key(|&(key, _)| key);
    row.dedup_by(|next, kept| {
        kept.1 += if next.0 == kept.0 { next.1 } else { 0.0 };
        next.0 == kept.0
    });
    row.sort_by(|one, other| other.1.total_cmp(&one.1));
    row.truncate(count);
}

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
        let candidates = associations(seeds, pairs);
        let links: Vec<Vec<Link>> =
            pairs.par_iter().map(|pair| competitive_links(&candidates, pair)).collect();
        let sides = Both::in_parallel(|side| {
            let (own, other) = (&chance.counts[side], &chance.counts[side.other()]);
            let (trained, mut linked) = (Counts::new(pairs, side), link_counts(pairs, &links, side));
            let mut keys = HashMap::default();
            for &key in own.of_keys.keys().chain(seeds.0[side].keys()) {
                keys.entry(key).or_insert_with(|| {
                    let listed = seeds.0[side].get(&key).map_or(&[][..], Vec::as_slice);
                    let row = translations(
                        trained.count(key),
                        linked.remove(&key).unwrap_or_default(),
                        listed,
                        other,
                    );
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

/// For each source key, the target keys that it may be linked to: those of the dictionary, and those with the best
/// Dice coefficient beyond chance, 2 (n(s, t) − n(s) n(t) / N − discount) / (n(s) + n(t)), counted in pairs.
fn associations(seeds: &Seeds, pairs: &[&Pair]) -> Table {
    let Both { source: (sources, source_keys), target: (targets, target_keys) } =
        Both::in_parallel(|side| incidence(pairs, side));
    let (postings, target_counts) = (sources.transposed(), targets.column_counts());
    let row = |(together, seen): &mut (Vec<u32>, Vec<u32>), source: usize| {
        let containing = postings.row(source);
        for (target, _) in containing.iter().flat_map(|(pair, _)| targets.row(pair as usize).iter()) {
            if together[target as usize] == 0 {
                seen.push(target);
            }
            together[target as usize] += 1;
        }
        let mut row = Vec::new();
        for target in seen.drain(..).map(|target| target as usize) {
            let both = std::mem::take(&mut together[target]) as f32;
            let (one, other) = (containing.iter().len() as f32, target_counts[target] as f32);
            let dice = 2.0 * (both - one * other / pairs.len() as f32 - WORDS.discount) / (one + other);
            if both > 1.0 && dice > WORDS.min_association {
                row.push((target_keys[target], dice));
            }
        }
        keep_heaviest(&mut row, WORDS.candidates);
        let listed = seeds.0.source.get(&source_keys[source]).into_iter().flatten();
        row.extend(listed.map(|&(key, _)| (key, WORDS.seed_association)));
        keep_heaviest(&mut row, usize::MAX);
        (source_keys[source], row)
    };
    let scratch = || (vec![0; target_keys.len()], Vec::new());
    (0..source_keys.len()).into_par_iter().map_init(scratch, row).collect()
}

/// Pair × key, and the key of each column.
fn incidence(pairs: &[&Pair], side: Side) -> (SparseRows, Vec<Key>) {
    let mut columns: Vec<Key> =
        pairs.iter().flat_map(|pair| &pair.sides[side].keys).map(|&(key, _)| key).collect();
    columns.sort_unstable();
    columns.dedup();
    let ids: HashMap<Key, u32> = columns.iter().copied().zip(0..).collect();
    let mut rows = SparseRows::new(columns.len());
    for pair in pairs {
        let distinct = pair.sides[side].keys.chunk_by(|one, next| one.0 == next.0);
        rows.push(distinct.map(|same| (ids[&same[0].0], 1.0)));
    }
    (rows, columns)
}

/// Links words one to one, the strongest association first.
fn competitive_links(candidates: &Table, pair: &Pair) -> Vec<Link> {
    let Both { source, target } = &pair.sides;
    let by_spelling = |link: &Link| Link { weight: link.weight * WORDS.seed_association, ..*link };
    let mut links: Vec<Link> = pair.look_alikes.iter().map(by_spelling).collect();
    for &(key, word) in &source.keys {
        for &(translation, weight) in &candidates[&key] {
            let link = |partner| Link { words: Both::new(word as usize, partner), weight };
            links.extend(target.words_with(translation).map(link));
        }
    }
    for link in &mut links {
        let distance = (source.position(link.words.source) - target.position(link.words.target)).abs();
        link.weight *= 1.0 - WORDS.distortion * distance;
    }
    links.sort_by(|one, other| other.weight.total_cmp(&one.weight));
    let mut is_taken = pair.sides.as_ref().map(|passage| vec![false; passage.words.len()]);
    links.retain(|link| {
        let is_free = Side::BOTH.iter().all(|&side| !is_taken[side][link.words[side]]);
        Side::BOTH.into_iter().for_each(|side| is_taken[side][link.words[side]] |= is_free);
        is_free
    });
    links.shrink_to_fit();
    links
}

/// For each key of a side, its discounted links to each key of the other. A word's keys share its link.
fn link_counts(pairs: &[&Pair], links: &[Vec<Link>], side: Side) -> Table {
    // The sum of the shares, and their number.
    let mut cells: HashMap<(Key, Key), (f32, f32)> = HashMap::default();
    for (pair, links) in pairs.iter().zip(links) {
        let (passage, other) = (&pair.sides[side], &pair.sides[side.other()]);
        for link in links {
            let partner = link.words[side.other()];
            for key in passage.keys_of(link.words[side]) {
                for translation in other.keys_of(partner) {
                    let cell = cells.entry((key, translation)).or_default();
                    *cell = (cell.0 + 1.0 / f32::from(other.words[partner].key_count), cell.1 + 1.0);
                }
            }
        }
    }
    let mut table = Table::default();
    for ((key, translation), (shares, count)) in cells {
        table.entry(key).or_default().push((translation, shares * (1.0 - WORDS.discount / count)));
    }
    table
}
