//! One text's words, numbers and sentences, found with no index of a corpus.

use std::ops::Range;

use bicorp_text::{Analyzer, Number, NumberKind, NumberReader, is_han};

use super::parameters::WORDS;

/// The hash of a word's term, of its first letters or of one of its Chinese characters. It is the same on every
/// machine, so that a lexicon can be stored.
pub(super) type Key = u32;

/// What is hashed before a key's text, to keep equal texts apart. Stored lexicons depend on the values.
#[derive(Clone, Copy)]
enum KeyKind {
    Term = 0,
    StopWord = 1,
    Part = 2,
}

/// FNV-1a.
fn key(kind: KeyKind, text: &str) -> Key {
    [kind as u8]
        .iter()
        .chain(text.as_bytes())
        .fold(0x811c_9dc5, |hash, &byte| (hash ^ Key::from(byte)).wrapping_mul(0x0100_0193))
}

const MOST_PARTS: usize = 3;

pub(super) struct Word {
    pub span: Range<usize>,
    /// The key of its term, or of its value if it is a number, and then those of its parts.
    keys: [Key; 1 + MOST_PARTS],
    pub key_count: u8,
    pub is_stop: bool,
    /// Whether a sentence other than the first begins with it.
    pub starts_sentence: bool,
}

impl Word {
    pub fn term(&self) -> Key {
        self.keys[0]
    }
}

/// One side of a pair.
pub(super) struct Passage<'a> {
    pub text: &'a str,
    pub words: Vec<Word>,
    /// Every key of every word with that word's position, sorted.
    pub keys: Vec<(Key, u32)>,
    pub numbers: Vec<Number>,
    /// Whether a word such as `million` would have been taken into its number.
    pub knows_magnitudes: bool,
}

impl<'a> Passage<'a> {
    pub fn new(analyzer: &Analyzer, reader: &NumberReader, text: &'a str) -> Passage<'a> {
        let numbers = reader.read(text);
        let (mut words, mut keys) = (Vec::<Word>::new(), Vec::new());
        analyzer.find_words(text, |span| {
            let next_number = numbers.partition_point(|number| number.span.end <= span.start);
            let number = numbers.get(next_number).filter(|number| number.span.start <= span.start);
            let spelling = &text[span.clone()];
            let (term, is_stop) = match number.filter(|number| number.kind != NumberKind::InName) {
                // The later words of `2 150` or `2 million` belong to the first.
                Some(number) if number.span.start < span.start && !words.is_empty() => return,
                Some(number) => (number.key.to_string(), false),
                None => analyzer.term(spelling),
            };
            let parts = if is_stop || number.is_some() { Vec::new() } else { parts(&term) };
            let kind = if is_stop { KeyKind::StopWord } else { KeyKind::Term };
            let mut own_keys = [key(kind, &term); 1 + MOST_PARTS];
            own_keys[1..].iter_mut().zip(&parts).for_each(|(slot, part)| *slot = key(KeyKind::Part, part));
            keys.extend(own_keys[..=parts.len()].iter().map(|&key| (key, words.len() as u32)));
            let starts_sentence = words.last().is_some_and(|last| is_boundary(text, &last.span, &span));
            words.push(Word {
                span,
                keys: own_keys,
                key_count: 1 + parts.len() as u8,
                is_stop,
                starts_sentence,
            });
        });
        keys.sort_unstable();
        Passage { text, words, keys, numbers, knows_magnitudes: reader.knows_magnitudes() }
    }

    pub fn spelling(&self, word: &Word) -> &'a str {
        &self.text[word.span.clone()]
    }

    /// The positions of the words that have a key.
    #[inline]
    pub fn words_with(&self, key: Key) -> impl Iterator<Item = usize> {
        let from = &self.keys[self.keys.partition_point(|&(other, _)| other < key)..];
        from.iter().take_while(move |&&(other, _)| other == key).map(|&(_, word)| word as usize)
    }

    pub fn keys_of(&self, word: usize) -> impl Iterator<Item = Key> {
        self.words[word].keys.into_iter().take(self.words[word].key_count.into())
    }

    /// Where a word is, from 0 to 1.
    pub fn position(&self, word: usize) -> f32 {
        (word as f32 + 0.5) / self.words.len() as f32
    }

    /// The punctuation after the last word.
    pub fn ending(&self) -> &'a str {
        let bare = self.text.trim_end_matches(|c: char| !c.is_alphanumeric());
        &self.text[bare.len()..]
    }

    /// Whether it ends as a sentence or a clause does.
    pub fn is_closed(&self) -> bool {
        self.ending().contains(|c| is_terminator(c) || matches!(c, ':' | ';' | '：' | '；' | '」'))
    }

    pub fn sentence_count(&self) -> usize {
        1 + self.words.iter().filter(|word| word.starts_sentence).count()
    }
}

/// What a term shares with related ones: its Chinese characters, or else its first letters.
fn parts(term: &str) -> Vec<&str> {
    if term.contains(is_han) {
        return term.matches(is_han).take(MOST_PARTS).collect();
    }
    vec![&term[..term.char_indices().nth(WORDS.prefix_letters).map_or(term.len(), |(end, _)| end)]]
}

fn is_terminator(character: char) -> bool {
    matches!(
        character,
        '.' | '!' | '?' | '…' | '。' | '！' | '？' | '؟' | '۔' | '।' | '॥' | '።' | '։' | '။' | '។'
    )
}

/// Whether a sentence seems to end between two words. The classifier learns how far to trust this.
fn is_boundary(text: &str, last: &Range<usize>, next: &Range<usize>) -> bool {
    let (word, next_word) = (&text[last.clone()], &text[next.clone()]);
    // With `Analysis::Verbatim` the punctuation is part of the word.
    let bare = word.trim_end_matches(|c: char| !c.is_alphanumeric());
    let gap = &text[last.start + bare.len()..next.start];
    let Some(terminator) = gap.chars().find(|&c| is_terminator(c)) else { return false };
    let is_abbreviation = bare.starts_with(char::is_uppercase) && bare.chars().count() <= 2;
    let is_spaced = gap.contains(char::is_whitespace) && !next_word.starts_with(char::is_lowercase);
    !terminator.is_ascii() || (is_spaced && !is_abbreviation)
}
