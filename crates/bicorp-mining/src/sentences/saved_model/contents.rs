//! What a saved model holds. The names of the fields are keys of `mining.model`.

use bicorp_base::{Both, Side};
use bicorp_math::SparseRows;
use bicorp_math::logistic::Logistic;
use bicorp_text::{Adaptation, Analysis, Language};
use serde::{Deserialize, Serialize};

use super::parameters::LIMITS;
use super::ratio::LikelihoodRatio;
use crate::score::Cleaner;
use crate::sentences::model::{LengthModel, LinkCounts, SoftCounts, Statistics};
use crate::sentences::store::{Background, SentenceStore, summed};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Contents {
    pub languages: Both<Language>,
    pub analysis: Analysis,
    /// The pairs that it was trained on.
    pub pairs: usize,
    #[serde(with = "by_names")]
    pub classifier: Logistic,
    pub ratio: LikelihoodRatio,
    pub stop_words: Both<Option<Vec<String>>>,
    pub lemmas: Both<Vec<(String, String)>>,
    #[serde(default)]
    pub adaptations: Both<Adaptation>,
    pub counts: SavedStatistics,
    pub dictionary: Vec<SavedEntry>,
    /// What `score` applies, and whether it was fitted with the sides the other way round.
    pub cleaner: Cleaner,
    pub is_cleaner_reversed: bool,
}

/// A source word or phrase, its translation and the weight.
pub(crate) type SavedEntry = (String, String, f32);

impl Contents {
    /// The same model from its target language to its source. The features are symmetric.
    pub fn reversed(self) -> Contents {
        Contents {
            languages: self.languages.swapped(),
            stop_words: self.stop_words.swapped(),
            lemmas: self.lemmas.swapped(),
            adaptations: self.adaptations.swapped(),
            counts: self.counts.reversed(),
            is_cleaner_reversed: !self.is_cleaner_reversed,
            dictionary: self
                .dictionary
                .into_iter()
                .map(|(source, target, weight)| (target, source, weight))
                .collect(),
            ..self
        }
    }

    pub fn is_valid(&self) -> bool {
        self.cleaner.is_valid()
            && self.ratio.is_valid()
            && self.counts.is_valid()
            && self.dictionary.iter().all(|entry| entry.2.is_finite() && entry.2 > 0.0)
    }
}

pub(crate) mod by_names {
    crate::named_weights::stored_by_names!(crate::sentences::features::Feature::names);
}

/// The translation model's [`Statistics`], by the keys of a vocabulary of its own.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SavedStatistics {
    lengths: LengthModel,
    monotonicity: f32,
    pub words: Both<Background>,
    /// The training pairs in which each key occurs.
    occurrences: Both<Vec<u32>>,
    /// A word, how often it was aligned in them, and how often it occurred.
    aligned: Both<Vec<(u32, f32, f32)>>,
    /// A source key, a target key, and the training pairs that link them.
    links: Vec<(u32, u32, u32)>,
}

impl SavedStatistics {
    pub fn of(stores: &Both<SentenceStore>, statistics: &Statistics) -> SavedStatistics {
        let LinkCounts { occurrences, links } = &statistics.link_counts;
        let Both { source, target } =
            Both::in_parallel(|side| Background::of(&stores[side], |key| occurrences[side][key] > 0, LIMITS));
        let (words, ids) = (Both::new(source.0, target.0), Both::new(source.1, target.1));
        let saved_occurrences = |side: Side| {
            let mut saved = vec![0; words[side].len()];
            for (id, &count) in ids[side].iter().zip(&occurrences[side]) {
                id.inspect(|&id| saved[id as usize] = count);
            }
            saved
        };
        let saved_aligned = |side: Side| {
            let seen =
                ids[side].iter().zip(&statistics.aligned[side]).filter(|(_, counts)| counts.trials > 0.0);
            let mut saved: Vec<_> = seen
                .filter_map(|(&id, counts)| Some((id?, hundredths(counts.successes), counts.trials)))
                .collect();
            saved.sort_unstable_by_key(|word| word.0);
            saved
        };
        let mut saved_links = Vec::new();
        for (&source, row) in ids.source.iter().zip(links.rows()) {
            let link =
                |(target, count): (u32, f32)| Some((source?, ids.target[target as usize]?, count as u32));
            saved_links.extend(row.iter().filter_map(link));
        }
        saved_links.sort_unstable();
        SavedStatistics {
            lengths: statistics.lengths,
            monotonicity: statistics.monotonicity,
            occurrences: Both::from_fn(saved_occurrences),
            aligned: Both::from_fn(saved_aligned),
            links: saved_links,
            words,
        }
    }

    /// The statistics by the keys of stores that were built on its `words`.
    pub fn in_keys_of(&self, stores: &Both<SentenceStore>) -> Statistics {
        let keys = Both::in_parallel(|side| self.words[side].keys_in(&stores[side]));
        let occurrences = Both::from_fn(|side| {
            let mut counts = vec![0_u32; stores[side].keys.len()];
            for (key, &count) in keys[side].iter().zip(&self.occurrences[side]) {
                key.inspect(|&key| counts[key as usize] = counts[key as usize].saturating_add(count));
            }
            counts
        });
        let aligned = Both::from_fn(|side| {
            let mut counts = vec![SoftCounts::default(); stores[side].kinds.len()];
            for &(word, successes, trials) in &self.aligned[side] {
                if let Some(own) = keys[side][word as usize].and_then(|word| counts.get_mut(word as usize)) {
                    *own = SoftCounts { successes: own.successes + successes, trials: own.trials + trials };
                }
            }
            counts
        });
        let cell = |&(source, target, count): &(u32, u32, u32)| {
            Some((Both::new(keys.source[source as usize]?, keys.target[target as usize]?), count as f32))
        };
        let links: SparseRows =
            summed(self.links.iter().filter_map(cell).collect(), stores.as_ref().map(|store| &store.keys));
        let link_counts = LinkCounts { occurrences, links };
        Statistics { link_counts, aligned, lengths: self.lengths, monotonicity: self.monotonicity }
    }

    fn reversed(self) -> SavedStatistics {
        SavedStatistics {
            lengths: self.lengths.reversed(),
            monotonicity: self.monotonicity,
            words: self.words.swapped(),
            occurrences: self.occurrences.swapped(),
            aligned: self.aligned.swapped(),
            links: self.links.into_iter().map(|(source, target, count)| (target, source, count)).collect(),
        }
    }

    pub fn is_valid(&self) -> bool {
        let is_key = |side: Side, key: u32| (key as usize) < self.words[side].len();
        let is_side_valid = |side: Side| {
            let is_counted = |&(word, successes, trials): &(u32, f32, f32)| {
                is_key(side, word) && trials.is_finite() && (0.0..=trials).contains(&successes)
            };
            self.words[side].is_valid()
                && self.occurrences[side].len() == self.words[side].len()
                && self.aligned[side].iter().all(is_counted)
        };
        Side::BOTH.into_iter().all(is_side_valid)
            && self.links.iter().all(|link| is_key(Side::Source, link.0) && is_key(Side::Target, link.1))
            && self.lengths.is_valid()
            && (0.0..=1.0).contains(&self.monotonicity)
    }
}

/// Rounds down to two decimals, which are short to write.
fn hundredths(value: f32) -> f32 {
    (value * 100.0).floor() / 100.0
}
