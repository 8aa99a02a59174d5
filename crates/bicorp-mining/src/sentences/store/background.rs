//! The words of another text, with their counts. A store that is built on them knows how common a word is
//! even if its own text is one sentence.
//!
//! The names of the fields are keys of `mining.model`.

use std::cmp::Reverse;

use bicorp_index::CorpusIndex;
use bicorp_text::{Decimal, Vocabulary};
use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::SentenceStore;
use super::marks::MARKS;

/// Its keys are numbered through the terms, the numbers, the marks and the subwords.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Background {
    /// Each term's commonest spelling, its count, and its capitalised occurrences less its others. They are
    /// sorted, since the order of first occurrence would spell out sentences.
    terms: Vec<(String, u32, i32)>,
    /// Each value in plain digits, and its count.
    numbers: Vec<(String, u32)>,
    pub(super) marks: Vec<f64>,
    subwords: Vec<String>,
    /// The occurrences of the terms that were left out.
    pub(super) other_tokens: f64,
    /// The words that distinguish minimal pairs of sentences, the lower key first.
    contrasts: Vec<(u32, u32)>,
}

/// How much of a store a background keeps, besides the keys that are needed.
#[derive(Clone, Copy)]
pub(crate) struct BackgroundLimits {
    pub terms: usize,
    pub numbers: usize,
    pub contrasts: usize,
}

impl Background {
    /// A store's needed keys and its commonest words. Also gives the key here of each of the store's.
    pub fn of(
        store: &SentenceStore,
        is_needed: impl Fn(usize) -> bool,
        limits: BackgroundLimits,
    ) -> (Background, Vec<Option<u32>>) {
        let (vocabulary, frequencies) = (store.vocabulary(), &store.keys.frequencies);
        // Positive floats sort as their bits do.
        let frequency = |key: usize| frequencies[key].to_bits();
        let commonest = |mut keys: Vec<usize>, limit: usize| {
            keys.sort_by_key(|&key| Reverse((is_needed(key), frequency(key))));
            keys.truncate(limit.max(keys.partition_point(|&key| is_needed(key))));
            keys
        };
        let (first_number, first_mark) = (vocabulary.terms.len(), store.first_mark());
        let is_used = |&term: &usize| is_needed(term) || store.word_of_term(term as u32) == term as u32;
        let spelling = |term: usize| &*vocabulary.forms[vocabulary.terms[term].form as usize].text;
        let mut terms = commonest((0..first_number).filter(is_used).collect(), limits.terms);
        terms.sort_by_key(|&term| spelling(term));
        let mut numbers = commonest((first_number..first_mark).collect(), limits.numbers);
        numbers.sort_unstable();
        let mut subwords: Vec<_> = store.keys.subwords().filter(|&(key, _)| is_needed(key)).collect();
        subwords.sort_unstable_by_key(|&(_, subword)| subword);

        let kept = terms.iter().chain(&numbers).copied().chain(first_mark..first_mark + MARKS);
        let mut saved_keys = vec![None; store.keys.len()];
        (0..)
            .zip(kept.chain(subwords.iter().map(|subword| subword.0)))
            .for_each(|(id, key)| saved_keys[key] = Some(id));

        let mut contrasts = Vec::new();
        for &term in &terms {
            for &other in store.contrasts.row(term).columns {
                let keys = saved_keys[term].zip(saved_keys[other as usize]).filter(|keys| keys.0 < keys.1);
                contrasts
                    .extend(keys.map(|keys| (Reverse(frequency(term).min(frequency(other as usize))), keys)));
            }
        }
        contrasts.sort_unstable();
        let term = |&term: &usize| {
            (spelling(term).to_owned(), vocabulary.terms[term].count, store.capitalised[term])
        };
        let number = |&word: &usize| {
            let (value, count) = store.numbers.counts[word - first_number];
            (value.to_string(), count)
        };
        let left_out = (0..first_number).filter(|&term| saved_keys[term].is_none());
        let background = Background {
            terms: terms.iter().map(term).collect(),
            numbers: numbers.iter().map(number).collect(),
            marks: store.mark_counts.to_vec(),
            subwords: subwords.into_iter().map(|(_, subword)| subword.to_owned()).collect(),
            other_tokens: left_out.map(|term| f64::from(vocabulary.terms[term].count)).sum(),
            contrasts: contrasts.into_iter().take(limits.contrasts).map(|(_, keys)| keys).collect(),
        };
        (background, saved_keys)
    }

    /// The number of its keys.
    pub fn len(&self) -> usize {
        self.terms.len() + self.numbers.len() + self.marks.len() + self.subwords.len()
    }

    pub fn spellings(&self) -> impl Iterator<Item = &str> {
        self.terms.iter().map(|term| &*term.0)
    }

    pub fn is_valid(&self) -> bool {
        let is_count = |count: &f64| (0.0..=f64::from(u32::MAX)).contains(count);
        let tokens: u64 = self.terms.iter().map(|term| u64::from(term.1)).sum();
        tokens <= i32::MAX as u64
            && self.terms.iter().all(|term| term.2.unsigned_abs() <= term.1)
            && self.numbers.iter().all(|number| parse_value(&number.0).is_some())
            && self.marks.len() <= MARKS
            && self.marks.iter().chain([&self.other_tokens]).all(is_count)
            && self
                .contrasts
                .iter()
                .all(|&(one, other)| (one.max(other) as usize) < self.terms.len() + self.numbers.len())
    }

    /// The terms of a corpus under their own ids, then those that only this text has, with the counts of
    /// both. Its forms are a spelling of each term of the corpus, then this text's.
    pub(super) fn added_to(&self, index: &CorpusIndex) -> Option<Vocabulary> {
        if self.terms.is_empty() {
            return None;
        }
        let Vocabulary { forms, terms, .. } = index.vocabulary();
        let own = terms.iter().map(|term| (&*forms[term.form as usize].text, term.count));
        let (spellings, counts): (Vec<&str>, Vec<u32>) =
            own.chain(self.terms.iter().map(|term| (&*term.0, term.1))).unzip();
        Some(Vocabulary::new(&index.analyzer, &spellings, &counts))
    }

    /// The id of each of its terms, in a vocabulary that they were added to.
    fn term_ids(&self, vocabulary: &Vocabulary) -> impl Iterator<Item = u32> {
        vocabulary.forms[vocabulary.forms.len() - self.terms.len()..].iter().map(|form| form.term)
    }

    /// Each term of such a vocabulary's capitalised occurrences here, less its others.
    pub(super) fn capitalised(&self, vocabulary: &Vocabulary) -> Vec<i32> {
        let mut surplus = vec![0; vocabulary.terms.len()];
        self.term_ids(vocabulary).zip(&self.terms).for_each(|(id, term)| surplus[id as usize] += term.2);
        surplus
    }

    pub(super) fn number_counts(&self) -> Vec<(Decimal, u32)> {
        self.numbers.iter().filter_map(|(value, count)| Some((parse_value(value)?, *count))).collect()
    }

    /// Its contrasts in both directions, as words of a store that was built on it.
    pub(super) fn contrasts_in(&self, store: &SentenceStore) -> Vec<(u32, u32)> {
        let keys = self.keys_in(store);
        let words =
            self.contrasts.iter().filter_map(|&(one, other)| keys[one as usize].zip(keys[other as usize]));
        words.flat_map(|(one, other)| [(one, other), (other, one)]).collect()
    }

    /// Each of its keys in a store that was built on it.
    pub fn keys_in(&self, store: &SentenceStore) -> Vec<Option<u32>> {
        let subwords: HashMap<&str, u32> =
            store.keys.subwords().map(|(key, text)| (text, key as u32)).collect();
        let mut keys: Vec<_> = self.term_ids(store.vocabulary()).map(Some).collect();
        keys.extend(self.numbers.iter().map(|number| store.numbers.word(parse_value(&number.0)?)));
        keys.extend((0..self.marks.len()).map(|mark| Some((store.first_mark() + mark) as u32)));
        keys.extend(self.subwords.iter().map(|subword| subwords.get(&**subword).copied()));
        keys
    }
}

/// Reads a value as [`Decimal`] shows it.
fn parse_value(text: &str) -> Option<Decimal> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let all = format!("0{whole}{fraction}");
    let significant = &all[..all.trim_end_matches('0').len().max(1)];
    let exponent = (all.len() - significant.len()) as i32 - fraction.len() as i32;
    Some(Decimal::new(significant.parse().ok()?, exponent))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_read_as_it_was_shown() {
        for (digits, exponent) in [(0, 0), (215, 1), (5, -2), (1234, -2), (7, 30)] {
            let value = Decimal::new(digits, exponent);
            assert_eq!(parse_value(&value.to_string()), Some(value));
        }
        assert_eq!(parse_value("1e3"), None);
    }
}
