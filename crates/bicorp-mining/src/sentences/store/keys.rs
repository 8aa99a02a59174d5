//! Keys, the units that the lexicon links: words, and the subwords that related terms share.
//!
//! A subword is a prefix of a word, or one Chinese character. Backing off to it lets a word use what is known
//! of its relatives, which matters most where a language has no stemmer.

use bicorp_base::Both;
use bicorp_math::SparseRows;
use bicorp_text::{Language, Vocabulary, is_han};
use foldhash::HashMap;
use rayon::prelude::*;

use super::marks::MARKS;
use super::word_counts::WordCounts;
use crate::sentences::parameters::VOCABULARY;

const SEVERAL: u32 = u32::MAX;

/// Keys are numbered words first, then subwords.
pub(crate) struct Keys {
    /// Each word's own key, then its subwords.
    of_words: SparseRows,
    /// Each word's only subword, or its own key if it has none, or `SEVERAL`. This is the quicker to read.
    only_subwords: Vec<u32>,
    /// Each key's smoothed relative frequency: its occurrences per running word.
    pub frequencies: Vec<f32>,
    /// The spelling of each subword.
    subwords: Vec<Box<str>>,
}

/// A key of a passage.
#[derive(Clone, Copy, Default)]
pub(crate) struct PlacedKey {
    pub key: u32,
    /// The position of the word that has it.
    pub word: u32,
}

impl Keys {
    pub fn new(language: &Language, vocabulary: &Vocabulary, words: &WordCounts) -> Keys {
        let terms = &vocabulary.terms;
        let letters =
            if language.stemmer().is_some() { VOCABULARY.stem_prefix } else { VOCABULARY.word_prefix };
        let subwords_of =
            |term: usize| if terms[term].is_stop { Vec::new() } else { subwords(&terms[term].stem, letters) };
        let mut term_counts: HashMap<&str, u32> = HashMap::default();
        (0..terms.len())
            .flat_map(subwords_of)
            .for_each(|subword| *term_counts.entry(subword).or_default() += 1);

        let first_subword = words.counts.len();
        let count = first_subword + term_counts.values().filter(|&&term_counts| term_counts > 1).count();
        let mut ids: HashMap<&str, u32> = HashMap::default();
        let mut of_words = SparseRows::new(count);
        for word in 0..first_subword {
            let mut keys = vec![word as u32];
            let subwords = if word < terms.len() { subwords_of(word) } else { Vec::new() };
            for subword in subwords.into_iter().filter(|subword| term_counts[subword] > 1) {
                let next = (first_subword + ids.len()) as u32;
                keys.push(*ids.entry(subword).or_insert(next));
            }
            keys.sort_unstable();
            keys.dedup();
            of_words.push(keys.into_iter().map(|key| (key, 1.0)));
        }
        let (mut counts, total) = (vec![0.0; count], words.total as f32);
        for (keys, &word_count) in of_words.rows().zip(&words.counts) {
            keys.columns.iter().for_each(|&key| counts[key as usize] += word_count as f32);
        }
        let marks = first_subword - MARKS..first_subword;
        let frequency = |(key, &count): (usize, &f32)| {
            let is_common = terms.get(key).map_or(marks.contains(&key), |term| term.is_stop);
            count.max(1.0)
                / (total
                    + if is_common {
                        VOCABULARY.smoothing_words_if_common
                    } else {
                        VOCABULARY.smoothing_words
                    })
        };
        let frequencies = counts.iter().enumerate().map(frequency).collect();
        let mut subwords = vec![Box::default(); ids.len()];
        ids.into_iter().for_each(|(subword, key)| subwords[key as usize - first_subword] = subword.into());
        let only_subword = |keys: &[u32]| if keys.len() > 2 { SEVERAL } else { keys[keys.len() - 1] };
        let only_subwords = of_words.rows().map(|keys| only_subword(keys.columns)).collect();
        Keys { of_words, only_subwords, frequencies, subwords }
    }

    /// Each subword's key and spelling.
    pub fn subwords(&self) -> impl Iterator<Item = (usize, &str)> {
        (self.of_words.height()..).zip(self.subwords.iter().map(|subword| &**subword))
    }

    pub fn len(&self) -> usize {
        self.frequencies.len()
    }

    /// A word's own key and its subwords.
    #[inline]
    pub fn all(&self, word: u32) -> &[u32] {
        self.of_words.row(word as usize).columns
    }

    /// Fills `keys` with all those of some words.
    #[inline]
    pub fn of_passage(&self, words: &[u32], keys: &mut Vec<PlacedKey>) {
        keys.resize(2 * words.len(), PlacedKey::default());
        let (room, mut count, mut has_several) = (&mut keys[..], 0, false);
        // No branch could predict whether a word has a subword, so one is written either way.
        for (word, &key) in (0..).zip(words) {
            let subword = self.only_subwords[key as usize];
            (room[count], room[count + 1]) = (PlacedKey { key, word }, PlacedKey { key: subword, word });
            count += 1 + usize::from(subword != key);
            has_several |= subword == SEVERAL;
        }
        keys.truncate(count);
        if has_several {
            keys.clear();
            for (word, &id) in (0..).zip(words) {
                keys.extend(self.all(id).iter().map(|&key| PlacedKey { key, word }));
            }
        }
    }

    /// A word's subwords, or its own key if it shares none.
    #[inline]
    fn backoff(&self, word: u32) -> &[u32] {
        let all = self.all(word);
        if all.len() > 1 { &all[1..] } else { all }
    }
}

/// The two words' own keys, then each pair of their subwords.
pub(crate) fn key_pairs(keys: Both<&Keys>, words: Both<u32>) -> impl Iterator<Item = Both<u32>> {
    let targets = keys.target.backoff(words.target);
    let backoff = keys
        .source
        .backoff(words.source)
        .iter()
        .flat_map(move |&source| targets.iter().map(move |&target| Both::new(source, target)));
    [words].into_iter().chain(backoff.filter(move |&subwords| subwords != words))
}

/// Source key × target key, with repeated cells added.
pub(crate) fn summed(mut cells: Vec<(Both<u32>, f32)>, keys: Both<&Keys>) -> SparseRows {
    cells.par_sort_by_key(|cell| cell.0);
    let runs = cells.chunk_by(|one, next| one.0 == next.0);
    let sums =
        runs.map(|run| (run[0].0.source, run[0].0.target, run.iter().map(|cell| cell.1).sum())).collect();
    SparseRows::from_cells(keys.source.len(), keys.target.len(), sums)
}

fn subwords(stem: &str, letters: usize) -> Vec<&str> {
    if stem.contains(is_han) {
        return stem.matches(is_han).collect();
    }
    if stem.starts_with(char::is_numeric) {
        return Vec::new();
    }
    vec![stem.char_indices().nth(letters).map_or(stem, |(end, _)| &stem[..end])]
}
