//! Keys, the units that are linked across the texts: words by their beginnings, numbers by value, and marks.

use bicorp_index::CorpusIndex;
use bicorp_text::{Decimal, NumberReader};
use foldhash::HashMap;

use super::parameters::WORDS;
use crate::sentences::marks;

/// What is the same in any language.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Symbol {
    Number(Decimal),
    Mark(u32),
}

/// Keys are numbered words first, then symbols.
pub(super) struct Keys {
    pub of_terms: Vec<u32>,
    pub of_symbols: HashMap<Symbol, u32>,
    words: usize,
}

impl Keys {
    pub fn len(&self) -> usize {
        self.words + self.of_symbols.len()
    }
}

pub(super) struct KeyReader<'a> {
    index: &'a CorpusIndex,
    numbers: NumberReader,
    terms_of_forms: HashMap<&'a str, u32>,
    keys: Keys,
}

impl<'a> KeyReader<'a> {
    pub fn new(index: &'a CorpusIndex, other: &CorpusIndex) -> KeyReader<'a> {
        let (vocabulary, mut ids) = (index.vocabulary(), HashMap::default());
        let mut key = |stem: &'a str| {
            let end = stem.char_indices().nth(WORDS.key_letters).map_or(stem.len(), |(end, _)| end);
            let next = ids.len() as u32;
            *ids.entry(&stem[..end]).or_insert(next)
        };
        let of_terms = vocabulary.terms.iter().map(|term| key(&term.stem)).collect();
        KeyReader {
            index,
            numbers: NumberReader::paired_with(index.analyzer.language(), other.analyzer.language()),
            terms_of_forms: vocabulary.forms.iter().map(|form| (&*form.text, form.term)).collect(),
            keys: Keys { of_terms, of_symbols: HashMap::default(), words: ids.len() },
        }
    }

    /// Appends the keys of a sentence, in order.
    pub fn read(&mut self, text: &str, keys: &mut Vec<u32>) {
        let numbers = self.numbers.read(text);
        let is_in_number = |byte: usize| {
            let next = numbers.partition_point(|number| number.span.end <= byte);
            numbers.get(next).is_some_and(|number| number.span.start <= byte)
        };
        let mut found = Vec::new();
        self.index.analyzer.find_words(text, |word| {
            let is_number = is_in_number(word.start) && !text[word.clone()].starts_with(char::is_alphabetic);
            let term = self.terms_of_forms.get(&text[word.clone()]).filter(|_| !is_number);
            found.extend(term.map(|&term| (word.start, self.keys.of_terms[term as usize])));
        });
        let marks = text.char_indices().filter_map(|(at, character)| Some((at, mark(character)?)));
        let marks = marks.filter(|&(at, _)| !is_in_number(at)).map(|(at, mark)| (at, Symbol::Mark(mark)));
        for (at, symbol) in marks.chain(numbers.iter().map(|n| (n.span.start, Symbol::Number(n.key)))) {
            let next = self.keys.len() as u32;
            found.push((at, *self.keys.of_symbols.entry(symbol).or_insert(next)));
        }
        found.sort_unstable();
        keys.extend(found.into_iter().map(|(_, key)| key));
    }

    pub fn finish(self) -> Keys {
        self.keys
    }
}

/// The punctuation that mining counts, and signs that tell headings, captions and items of a list apart. Mining
/// numbers its marks from 0, so they stay below the code points of the others.
fn mark(character: char) -> Option<u32> {
    match character {
        _ if character.is_alphanumeric() => None,
        ')' | '）' | ']' => Some(')'.into()),
        _ if "§©®°/=+*&@#•$€£".contains(character) => Some(character.into()),
        _ => marks::of(character),
    }
}
