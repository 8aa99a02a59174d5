//! The translations that are known before any pair is read.

use bicorp_base::{Both, Side};
use bicorp_index::Entry;
use rayon::prelude::*;

use super::pair::PairReader;
use super::parameters::WORDS;
use super::passage::{Key, Passage};
use super::table::{Table, keep_heaviest};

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

    /// The keys of one side that have an entry, in no order.
    pub fn keys(&self, side: Side) -> impl Iterator<Item = &Key> {
        self.0[side].keys()
    }

    /// A key's translations, heaviest first.
    pub fn of(&self, side: Side, key: Key) -> &[(Key, f32)] {
        self.0[side].get(&key).map_or(&[], Vec::as_slice)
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
