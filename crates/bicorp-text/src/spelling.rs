//! Spelling similarity across languages and scripts, which finds numbers, names, cognates and transliterations.
//!
//! A word is romanised and phonetically normalised into a [`Spelling`]. A [`SpellingIndex`] retrieves words with
//! the same character n-grams, and [`Spelling::similarity`] compares two by a weighted edit distance.

use bicorp_base::{Both, Side};
use bicorp_math::neighbours::PrunedIndex;
use bicorp_math::{Accumulator, Scored, SparseRows, load_balanced};
use deunicode::deunicode;
use foldhash::HashMap;
use rayon::prelude::*;

use crate::vocabulary::Vocabulary;

/// The costs of edits, where inserting or deleting a consonant costs 1.
struct EditCosts {
    /// Inserting or deleting a vowel.
    vowel: f32,
    /// The same between the Latin script and another, which may add vowels, as Japanese does, or leave them
    /// out, as Arabic does.
    cross_script_vowel: f32,
    /// Substituting a vowel for a vowel, a consonant for one of its sound class, and any other letter.
    vowel_substitution: f32,
    same_class_substitution: f32,
    substitution: f32,
    /// The factor on letters past the end of the other word, since suffixes differ most.
    suffix_factor: f32,
    /// Added to every distance, so that short words must be more alike than long ones.
    offset: f32,
}

const COSTS: EditCosts = EditCosts {
    vowel: 0.6,
    cross_script_vowel: 0.35,
    vowel_substitution: 0.35,
    same_class_substitution: 0.5,
    substitution: 1.2,
    suffix_factor: 0.6,
    offset: 0.3,
};

/// How [`look_alikes`] pairs two vocabularies.
struct Cognates {
    /// Shorter words match by chance. Longer ones are noise, and cost their length squared.
    min_letters: usize,
    max_letters: usize,
    /// A word is compared with this many others, retrieved by this many of its rarest n-grams.
    candidates: usize,
    query_ngrams: usize,
    /// The words that are kept for each n-gram.
    max_postings: usize,
    /// A pair's weight is 0 up to this similarity and then grows with this power, since weak similarity is
    /// mostly chance.
    min_similarity: f32,
    weight_power: f32,
    /// The weights of `25` for `25th`, and of `1` for `1,000`.
    suffixed_number_weight: f32,
    partial_number_weight: f32,
}

const COGNATES: Cognates = Cognates {
    min_letters: 3,
    max_letters: 24,
    candidates: 10,
    query_ngrams: 10,
    max_postings: 100,
    min_similarity: 0.6,
    weight_power: 1.5,
    suffixed_number_weight: 0.5,
    partial_number_weight: 0.3,
};

/// The letters of a text that are compared.
const MAX_LETTERS: usize = 64;
/// The Latin letters and the word boundary.
const SYMBOLS: u32 = 27;
/// Trigrams of letters, and then of sound classes.
const NGRAMS: u32 = 2 * SYMBOLS.pow(3);

/// Pairs of terms, each with a weight from 0 to 1 for how alike they are.
pub fn look_alikes(vocabularies: Both<&Vocabulary>) -> Vec<(Both<u32>, f32)> {
    let mut pairs = same_symbols(vocabularies);
    let spellings = Both::in_parallel(|side| {
        vocabularies[side].terms.iter().map(|term| Spelling::of_stem(&term.stem)).collect::<Vec<_>>()
    });
    // The larger vocabulary gives the queries, so that each of its many forms gets its own candidates.
    let side = if spellings.source.len() > spellings.target.len() { Side::Source } else { Side::Target };
    let (queries, others) = (&spellings[side], &spellings[side.other()]);
    let (ngrams, index) =
        rayon::join(|| weighted_ngrams(queries), || SpellingIndex::new(others, COGNATES.max_postings));
    let cognates = |sums: &mut _, word: usize| {
        let found = index.0.candidates(ngrams.row(word), COGNATES.query_ngrams, COGNATES.candidates, sums);
        let pair = |other: &Scored| {
            let weight = cognate_weight(queries[word].similarity(&others[other.index]))?;
            Some((Both::from_fn(|of| if of == side { word } else { other.index } as u32), weight))
        };
        found.iter().filter_map(pair).collect::<Vec<_>>()
    };
    let words = load_balanced((0..queries.len()).into_par_iter());
    pairs.par_extend(words.map_init(|| index.accumulator(), cognates).flatten_iter());
    pairs
}

fn cognate_weight(similarity: f32) -> Option<f32> {
    let Cognates { min_similarity: min, weight_power: power, .. } = COGNATES;
    (similarity > min).then(|| ((similarity - min) / (1.0 - min)).powf(power))
}

/// Terms that are the same, or that hold the same number however it is punctuated.
pub fn same_symbols(vocabularies: Both<&Vocabulary>) -> Vec<(Both<u32>, f32)> {
    let symbols = |stem: &str| {
        if !stem.starts_with(char::is_numeric) {
            return vec![(stem.to_owned(), 1.0)];
        }
        let plain = deunicode(stem);
        let groups: Vec<&str> =
            plain.split(|c: char| !c.is_ascii_digit()).filter(|g| !g.is_empty()).collect();
        let whole = (
            groups.concat(),
            if plain.contains(char::is_alphabetic) { COGNATES.suffixed_number_weight } else { 1.0 },
        );
        // A space between thousands splits a number into words.
        let first = groups
            .first()
            .filter(|_| groups.len() > 1)
            .map(|&first| (first.to_owned(), COGNATES.partial_number_weight));
        [whole].into_iter().chain(first).collect()
    };
    let mut targets: HashMap<String, Vec<(u32, f32)>> = HashMap::default();
    for (id, term) in (0..).zip(&vocabularies.target.terms) {
        symbols(&term.stem)
            .into_iter()
            .for_each(|(symbol, weight)| targets.entry(symbol).or_default().push((id, weight)));
    }
    let mut pairs = Vec::new();
    for (id, term) in (0..).zip(&vocabularies.source.terms) {
        for (symbol, weight) in symbols(&term.stem) {
            let same = targets.get(&symbol).into_iter().flatten().filter(|other| weight.max(other.1) == 1.0);
            pairs.extend(same.map(|&(other, other_weight)| (Both::new(id, other), weight * other_weight)));
        }
    }
    pairs
}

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
    fn of_stem(stem: &str) -> Spelling {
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
        let mut row = [0.0_f32; MAX_LETTERS + 1];
        (0..other.len()).for_each(|at| row[at + 1] = row[at] + weight(other[at]));
        let size = row[other.len()].max(one.iter().map(|&letter| weight(letter)).sum());
        for (i, &a) in one.iter().enumerate() {
            let mut diagonal = row[0];
            row[0] += weight(a);
            let insertion = if i + 1 == one.len() { COSTS.suffix_factor } else { 1.0 };
            for (j, &b) in other.iter().enumerate() {
                let deletion = if j + 1 == other.len() { COSTS.suffix_factor } else { 1.0 };
                let best = (diagonal + substitution_cost(a, b))
                    .min(row[j + 1] + deletion * weight(a))
                    .min(row[j] + insertion * weight(b));
                diagonal = std::mem::replace(&mut row[j + 1], best);
            }
        }
        1.0 - (row[other.len()] + COSTS.offset) / size
    }
}

/// An inverted index of spellings by their n-grams.
pub struct SpellingIndex(PrunedIndex);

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
fn weighted_ngrams(words: &[Spelling]) -> SparseRows {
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

#[inline]
fn substitution_cost(one: u8, other: u8) -> f32 {
    if one == other {
        0.0
    } else if sound_class(one) != sound_class(other) {
        COSTS.substitution
    } else if is_vowel(one) {
        COSTS.vowel_substitution
    } else {
        COSTS.same_class_substitution
    }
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
