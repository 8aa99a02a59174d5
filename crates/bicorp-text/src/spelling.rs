//! Spelling similarity across languages and scripts, which finds numbers, names, cognates and transliterations.
//!
//! A word is romanised and phonetically normalised into a [`Spelling`]. A [`SpellingIndex`] retrieves words with
//! the same character n-grams, and [`Spelling::similarity`] compares two by a weighted edit distance.

use bicorp_math::neighbours::PrunedIndex;
use bicorp_math::{Accumulator, Scored, SparseRows};
use deunicode::deunicode;

use crate::parameters::{COGNATES, COSTS};

/// The letters of a text that are compared.
const MAX_LETTERS: usize = 64;
/// The Latin letters and the word boundary.
const SYMBOLS: u32 = 27;
/// Trigrams of letters, and then of sound classes.
const NGRAMS: u32 = 2 * SYMBOLS.pow(3);

/// Whether a character is a Chinese one.
#[inline]
pub fn is_han(character: char) -> bool {
    matches!(character, '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{323af}')
}

/// A text in the letters a to z and the digits, by the usual transliteration of its script.
pub fn romanize(text: &str) -> Vec<u8> {
    deunicode(text).bytes().filter(u8::is_ascii_alphanumeric).map(|byte| byte.to_ascii_lowercase()).collect()
}

/// A text romanised, without the differences of orthography that are not heard.
pub struct Spelling {
    letters: Vec<u8>,
    is_latin: bool,
}

impl Spelling {
    /// The spelling of a word or a phrase, without spaces or punctuation.
    pub fn new(text: &str) -> Spelling {
        Spelling::from_romanized(&romanize(text), is_latin(text))
    }

    fn from_romanized(plain: &[u8], is_latin: bool) -> Spelling {
        let mut letters = Vec::with_capacity(plain.len());
        for (at, &letter) in plain.iter().enumerate() {
            match (letter, plain.get(at + 1)) {
                (b'p', Some(b'h')) => letters.push(b'f'),
                (b'h', _) if at > 0 && !is_vowel(plain[at - 1]) => {}
                (b'c', Some(b'e' | b'i' | b'y' | b'h')) => letters.push(b'c'),
                (b'c' | b'q', _) => letters.push(b'k'),
                (b'x', _) => letters.extend(b"ks"),
                (b'y', _) => letters.push(b'i'),
                _ => letters.push(letter),
            }
        }
        letters.dedup_by(|one, other| one == other && one.is_ascii_alphabetic());
        letters.truncate(MAX_LETTERS);
        Spelling { letters, is_latin }
    }

    /// The same, but empty for a stem that cannot be a cognate.
    pub(crate) fn of_stem(stem: &str) -> Spelling {
        // Chinese writes foreign names with three characters or more; shorter words are its own.
        let is_native = stem.contains(is_han) && stem.chars().count() < 3;
        let mut plain =
            if is_native || stem.contains(char::is_numeric) { Vec::new() } else { romanize(stem) };
        plain.retain(u8::is_ascii_alphabetic);
        let mut spelling = Spelling::from_romanized(&plain, is_latin(stem));
        if !(COGNATES.min_letters..=COGNATES.max_letters).contains(&spelling.letters.len()) {
            spelling.letters.clear();
        }
        spelling
    }

    /// The trigrams of its letters, and those of its consonants' sound classes, each as a number.
    fn ngrams(&self) -> Vec<u32> {
        let letters = self.letters.iter().copied().filter(u8::is_ascii_alphabetic);
        let classes = letters.clone().filter(|&letter| !is_vowel(letter)).map(sound_class);
        let mut ngrams = trigrams(letters);
        ngrams.extend(trigrams(classes).iter().map(|trigram| NGRAMS / 2 + trigram));
        ngrams
    }

    /// 1 − (weighted Levenshtein distance + offset) / the cost of deleting the longer word. Vowels, consonants
    /// of one sound class and suffixes cost less. It is below 1, and may be below 0.
    pub fn similarity(&self, other: &Spelling) -> f32 {
        let vowel = if self.is_latin == other.is_latin { COSTS.vowel } else { COSTS.cross_script_vowel };
        let weight = |letter: u8| if is_vowel(letter) { vowel } else { 1.0 };
        let (one, other) = (&self.letters, &other.letters);
        let (mut row, mut columns) = ([0.0_f32; MAX_LETTERS + 1], [(0, 0.0); MAX_LETTERS]);
        for (at, &letter) in other.iter().enumerate() {
            (columns[at], row[at + 1]) = ((sound_class(letter), weight(letter)), row[at] + weight(letter));
        }
        let size = row[other.len()].max(one.iter().map(|&letter| weight(letter)).sum());
        // Unlike `f32::min`, this is one instruction.
        let min = |one: f32, other: f32| if one < other { one } else { other };
        for (i, &a) in one.iter().enumerate() {
            let (class, own_weight, substitutions) = (sound_class(a), weight(a), substitution_costs(a));
            let (mut diagonal, mut left) = (row[0], row[0] + own_weight);
            row[0] = left;
            let insertion = if i + 1 == one.len() { COSTS.suffix_factor } else { 1.0 };
            for (j, ((&b, column), cell)) in other.iter().zip(&columns).zip(&mut row[1..]).enumerate() {
                let deletion = if j + 1 == other.len() { COSTS.suffix_factor } else { 1.0 };
                let substitution = substitutions[usize::from(class == column.0) + usize::from(a == b)];
                let from_above = min(diagonal + substitution, *cell + deletion * own_weight);
                left = min(from_above, left + insertion * column.1);
                diagonal = std::mem::replace(cell, left);
            }
        }
        1.0 - (row[other.len()] + COSTS.offset) / size
    }
}

/// An inverted index of spellings by their n-grams.
pub struct SpellingIndex(pub(crate) PrunedIndex);

impl SpellingIndex {
    /// Each n-gram keeps the `max_postings` words in which it weighs most.
    pub fn new(words: &[Spelling], max_postings: usize) -> SpellingIndex {
        SpellingIndex(PrunedIndex::new(&weighted_ngrams(words), max_postings))
    }

    /// Scratch space for searches, one for each thread.
    pub fn accumulator(&self) -> Accumulator {
        self.0.accumulator()
    }

    /// The `count` words of whose n-grams, by weight, a query has most.
    pub fn nearest(&self, query: &Spelling, count: usize, sums: &mut Accumulator) -> Vec<Scored> {
        let mut ngrams = query.ngrams();
        ngrams.sort_unstable();
        ngrams.dedup();
        let mut vector = SparseRows::new(NGRAMS as usize);
        vector.push(ngrams.iter().map(|&ngram| (ngram, 1.0)));
        self.0.candidates(vector.row(0), ngrams.len(), count, sums)
    }
}

/// Each word's n-grams, weighted by idf = ln(1 + words / words with the n-gram), at length 1.
pub(crate) fn weighted_ngrams(words: &[Spelling]) -> SparseRows {
    let ngrams = SparseRows::build(words.len(), NGRAMS as usize, |word, sums| {
        words[word].ngrams().into_iter().for_each(|ngram| sums.add(ngram, 1.0));
    });
    let counts = ngrams.column_counts();
    ngrams.map(|ngram, _| (1.0 + words.len() as f32 / counts[ngram] as f32).ln()).normalized()
}

/// The trigrams of some letters between two word boundaries.
fn trigrams(letters: impl Iterator<Item = u8>) -> Vec<u32> {
    let symbols = letters.map(|letter| u32::from(letter - b'a') + 1);
    let padded: Vec<u32> = [0].into_iter().chain(symbols).chain([0]).collect();
    padded.windows(3).map(|run| (run[0] * SYMBOLS + run[1]) * SYMBOLS + run[2]).collect()
}

fn is_latin(text: &str) -> bool {
    text.chars().all(|c| c < '\u{250}')
}

/// What it costs to replace a letter by one of another class, by another of its class, and by itself.
#[inline]
fn substitution_costs(letter: u8) -> [f32; 3] {
    let within_class =
        if is_vowel(letter) { COSTS.vowel_substitution } else { COSTS.same_class_substitution };
    [COSTS.substitution, within_class, 0.0]
}

#[inline]
fn is_vowel(letter: u8) -> bool {
    sound_class(letter) == b'a'
}

/// The letter that stands for all that are often exchanged with this one, as in Soundex. `h` and `w` go with
/// the vowels, and a digit stands for itself.
#[inline]
fn sound_class(letter: u8) -> u8 {
    //                       abcdefghijklmnopqrstuvwxyz
    const CLASSES: &[u8] = b"abstabkaaskrnnabkrstabasas";
    CLASSES.get(usize::from(letter.wrapping_sub(b'a'))).copied().unwrap_or(letter)
}

#[cfg(test)]
mod tests {
    use bicorp_math::assert_near;

    use super::*;

    fn similarity(one: &str, other: &str) -> f32 {
        Spelling::new(one).similarity(&Spelling::new(other))
    }

    #[test]
    fn edits_cost_by_sound() {
        // Both are `foto`, which costs 3.2 to delete.
        assert_near(similarity("photo", "foto"), 1.0 - 0.3 / 3.2);
        assert_near(similarity("photo", "fodo"), 1.0 - 0.8 / 3.2);
        assert_near(similarity("mp3", "mp4"), 1.0 - 1.5 / 3.0);
        assert_near(similarity(&"bk".repeat(99), &"bk".repeat(40)), 1.0 - 0.3 / 64.0);
    }

    #[test]
    fn the_index_finds_transliterations() {
        let index = SpellingIndex::new(&["ветер", "турбина", "2"].map(Spelling::new), 10);
        assert_eq!(index.nearest(&Spelling::new("turbine"), 1, &mut index.accumulator())[0].index, 1);
    }
}
