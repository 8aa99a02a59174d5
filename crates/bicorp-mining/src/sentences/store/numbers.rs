//! Numbers as words: one for each value, however it is written.

use bicorp_base::{Both, Side};
use bicorp_index::{CorpusIndex, Sentence};
use bicorp_text::{Analysis, Decimal, Number, NumberKind, NumberReader, Vocabulary};
use foldhash::HashMap;
use rayon::prelude::*;

/// What a text has in place of a value that its translation may give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Ambiguous {
    /// Another value: 1980 for 80.
    Value(Decimal),
    /// The name of a month.
    Term(u32),
}

#[derive(Default)]
struct Tally {
    values: HashMap<Decimal, u32>,
    readings: HashMap<(Ambiguous, Decimal), u32>,
}

impl Tally {
    fn add(&mut self, index: &CorpusIndex, text: &str, number: &Number) {
        let mut add_reading = |written, value| *self.readings.entry((written, value)).or_default() += 1;
        if is_word(text, number) {
            let others = number.readings.iter().chain(&number.parts).filter(|&&value| value != number.key);
            others.for_each(|&value| add_reading(Ambiguous::Value(number.key), value));
            *self.values.entry(number.key).or_default() += 1;
        } else if number.kind == NumberKind::Month {
            let (stem, is_stop) = index.analyzer.term(&text[number.span.clone()]);
            if let Some(term) = index.vocabulary().find(&stem, is_stop) {
                add_reading(Ambiguous::Term(term), number.key);
            }
        }
    }

    fn merged(mut self, other: Tally) -> Tally {
        other.values.into_iter().for_each(|(value, count)| *self.values.entry(value).or_default() += count);
        other.readings.into_iter().for_each(|(cell, count)| *self.readings.entry(cell).or_default() += count);
        self
    }
}

/// Digits in a name (`H1N1`) and the name of a month stay the terms that they are.
fn is_word(text: &str, number: &Number) -> bool {
    number.kind != NumberKind::InName && text[number.span.clone()].starts_with(char::is_numeric)
}

/// The values in one corpus. Their word ids follow the terms', in the order of `counts`.
pub(crate) struct Numbers {
    /// `None` if the analysis is verbatim.
    reader: Option<NumberReader>,
    first_word: u32,
    /// Each value with its occurrences, sorted.
    pub counts: Vec<(Decimal, u32)>,
    /// A word, another value that it may stand for, and the share of its occurrences that may.
    readings: Vec<(u32, Decimal, f32)>,
}

impl Numbers {
    /// The values in `sentences`, and in the `background` counts of another text.
    pub fn new(
        index: &CorpusIndex,
        vocabulary: &Vocabulary,
        sentences: &[Sentence],
        reader: NumberReader,
        background: &[(Decimal, u32)],
    ) -> Numbers {
        let reader = (index.analyzer.analysis() != Analysis::Verbatim).then_some(reader);
        let count = |mut tally: Tally, sentence: &Sentence| {
            let text = index.sentence_text(sentence);
            let numbers = reader.map(|reader| reader.read(text)).unwrap_or_default();
            numbers.iter().for_each(|number| tally.add(index, text, number));
            tally
        };
        let Tally { mut values, readings } =
            sentences.par_iter().fold(Tally::default, count).reduce(Tally::default, Tally::merged);
        let mut numbers = Numbers {
            reader,
            first_word: vocabulary.terms.len() as u32,
            counts: Vec::new(),
            readings: Vec::new(),
        };
        let share = |((written, value), count): ((Ambiguous, Decimal), u32)| {
            let occurrences = match written {
                Ambiguous::Value(key) => values[&key],
                Ambiguous::Term(term) => index.vocabulary().terms[term as usize].count,
            };
            (written, value, (count as f32 / occurrences as f32).min(1.0))
        };
        let mut readings: Vec<_> = readings.into_iter().map(share).collect();
        readings.sort_unstable_by_key(|&(written, value, _)| (written, value));
        background.iter().for_each(|&(value, count)| {
            let own = values.entry(value).or_default();
            *own = own.saturating_add(count);
        });
        // Of the numbers in other shards, only the spellings are known.
        for (value, count) in numbers.counts_of_spellings(&index.corpus.whole) {
            let own = values.entry(value).or_default();
            *own = count.max(*own);
        }
        numbers.counts = values.into_iter().collect();
        numbers.counts.sort_unstable();
        let word = |written: Ambiguous| match written {
            Ambiguous::Value(key) => numbers.word(key),
            Ambiguous::Term(term) => Some(term),
        };
        let readings = readings.into_iter();
        numbers.readings =
            readings.filter_map(|(written, value, share)| Some((word(written)?, value, share))).collect();
        numbers
    }

    fn counts_of_spellings(&self, spellings: &[(String, u32)]) -> HashMap<Decimal, u32> {
        let mut counts = HashMap::default();
        for (spelling, count) in spellings {
            self.read(spelling).iter().for_each(|number| *counts.entry(number.key).or_default() += count);
        }
        counts
    }

    /// The numbers of a text that are words of their own.
    #[inline]
    pub fn read(&self, text: &str) -> Vec<Number> {
        let reader = self.reader.filter(|_| text.contains(char::is_numeric));
        let mut numbers = reader.map(|reader| reader.read(text)).unwrap_or_default();
        numbers.retain(|number| is_word(text, number));
        numbers
    }

    /// A value's word id.
    #[inline]
    pub fn word(&self, value: Decimal) -> Option<u32> {
        let at = self.counts.binary_search_by_key(&value, |counted| counted.0).ok()?;
        Some(self.first_word + at as u32)
    }

    /// The word id of a spelling that is one number and nothing else.
    pub fn word_of_spelling(&self, spelling: &str) -> Option<u32> {
        match &self.read(spelling)[..] {
            [number] if number.span.len() == spelling.len() => self.word(number.key),
            _ => None,
        }
    }
}

/// Each value with itself at weight 1, and with its other readings at up to `reading_weight`.
pub(crate) fn number_links(numbers: Both<&Numbers>, reading_weight: f32) -> Vec<(Both<u32>, f32)> {
    let same = |&(value, _): &(Decimal, u32)| {
        Some((Both::new(numbers.source.word(value)?, numbers.target.word(value)?), 1.0))
    };
    let mut links: Vec<_> = numbers.source.counts.iter().filter_map(same).collect();
    for side in Side::BOTH {
        for &(word, value, share) in &numbers[side].readings {
            if let Some(other) = numbers[side.other()].word(value) {
                links.push((
                    Both::from_fn(|of| if of == side { word } else { other }),
                    reading_weight * share,
                ));
            }
        }
    }
    links
}
