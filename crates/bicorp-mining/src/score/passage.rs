//! One pair's words, numbers and sentences, found with no index of a corpus.

use std::ops::Range;

use bicorp_base::Both;
use bicorp_text::{Analyzer, Number, NumberKind, NumberReader, Spelling, is_han, romanize};

use super::parameters::WORDS;

/// The hash of a word's term, of its first letters or of one of its Chinese characters. It is the same on every
/// machine, so that a lexicon can be stored.
pub(super) type Key = u32;

/// FNV-1a. `kind` keeps terms and parts of words apart.
fn key(kind: u8, text: &str) -> Key {
    [kind]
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
    fn new(analyzer: &Analyzer, reader: &NumberReader, text: &'a str) -> Passage<'a> {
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
            let mut own_keys = [key(u8::from(is_stop), &term); 1 + MOST_PARTS];
            own_keys[1..].iter_mut().zip(&parts).for_each(|(slot, part)| *slot = key(2, part));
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

/// Two words, by position, and how much speaks for their link.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub words: Both<usize>,
    pub weight: f32,
}

pub(super) struct Pair<'a> {
    pub sides: Both<Passage<'a>>,
    /// The words that are spelt alike: numbers, names and cognates, with weights up to 1.
    pub look_alikes: Vec<Link>,
}

impl Pair<'_> {
    /// The mean number of words of the two sides.
    pub fn size(&self) -> f32 {
        (self.sides.source.words.len() + self.sides.target.words.len()).max(2) as f32 / 2.0
    }
}

/// Analyses the pairs of two languages.
pub(super) struct PairReader<'a> {
    pub analyzers: Both<&'a Analyzer>,
    numbers: Both<NumberReader>,
}

impl<'a> PairReader<'a> {
    pub fn new(analyzers: Both<&'a Analyzer>) -> PairReader<'a> {
        let languages = analyzers.map(Analyzer::language);
        let numbers =
            Both::from_fn(|side| NumberReader::paired_with(languages[side], languages[side.other()]));
        PairReader { analyzers, numbers }
    }

    pub fn passages<'t>(&self, texts: Both<&'t str>) -> Both<Passage<'t>> {
        Both::from_fn(|side| Passage::new(self.analyzers[side], &self.numbers[side], texts[side]))
    }

    pub fn pair<'t>(&self, texts: Both<&'t str>) -> Pair<'t> {
        let sides = self.passages(texts);
        Pair { look_alikes: look_alikes(sides.as_ref()), sides }
    }
}

/// A content word, prepared for comparison.
struct Spelt {
    position: usize,
    term: Key,
    letters: Vec<u8>,
    consonant_pairs: u64,
    spelling: Spelling,
}

impl Spelt {
    fn new(passage: &Passage, position: usize) -> Spelt {
        let word = &passage.words[position];
        let (text, term) = (passage.spelling(word), word.term());
        let letters = romanize(text);
        Spelt {
            position,
            term,
            consonant_pairs: consonant_pairs(&letters),
            letters,
            spelling: Spelling::new(text),
        }
    }

    fn likeness(&self, other: &Spelt) -> f32 {
        if self.term == other.term || (self.letters.len() > 2 && self.letters == other.letters) {
            return 1.0;
        }
        // The edit distance is slow, and most pairs of words have too few sounds in common to need it.
        let shared = (self.consonant_pairs & other.consonant_pairs).count_ones();
        if 2 * shared < self.consonant_pairs.count_ones().max(other.consonant_pairs.count_ones()).max(1) {
            return 0.0;
        }
        (self.spelling.similarity(&other.spelling) - WORDS.min_similarity) / (1.0 - WORDS.min_similarity)
    }
}

/// A bit for each pair of consonant classes that follow each other in a word. Its start is class 0.
fn consonant_pairs(letters: &[u8]) -> u64 {
    let class = |letter: &u8| match letter {
        b'b' | b'p' | b'f' | b'v' | b'w' => Some(1),
        b'd' | b't' => Some(2),
        b'c' | b'g' | b'j' | b'k' | b'q' | b's' | b'x' | b'z' => Some(3),
        b'l' | b'r' => Some(4),
        b'm' => Some(5),
        b'n' => Some(6),
        _ => None,
    };
    letters
        .iter()
        .filter_map(class)
        .fold((0, 0), |(bits, last), next| (bits | 1 << (8 * last + next), next))
        .0
}

fn look_alikes(sides: Both<&Passage>) -> Vec<Link> {
    let spelt = sides.map(|passage| {
        let content = (0..passage.words.len()).filter(|&at| !passage.words[at].is_stop);
        content.map(|at| Spelt::new(passage, at)).collect::<Vec<_>>()
    });
    let mut links = Vec::new();
    for source in &spelt.source {
        for target in &spelt.target {
            let weight = source.likeness(target);
            if weight > 0.0 {
                links.push(Link { words: Both::new(source.position, target.position), weight });
            }
        }
    }
    links
}
