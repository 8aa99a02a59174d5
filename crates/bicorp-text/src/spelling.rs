//! Words of two languages that are written or sound alike: numbers, names, cognates and transliterations.

use bicorp_base::{Both, Side};
use bicorp_math::neighbours::PrunedIndex;
use bicorp_math::{SparseRows, in_shares};
use deunicode::deunicode;
use foldhash::HashMap;
use rayon::prelude::*;

use crate::vocabulary::Vocabulary;

/// Longer "words" are debris, and cost their length squared.
const LONGEST_WORD: usize = 24;

/// A word is compared letter by letter with so many others, found by its rarest grams.
const CANDIDATES: usize = 10;
const SEARCHED_GRAMS: usize = 10;
const LONGEST_POSTING: usize = 100;

/// Likeness is worth nothing up to this, and then ever more, since weak likeness is mostly chance.
const LEAST_LIKENESS: f32 = 0.6;
const LIKENESS_POWER: f32 = 1.5;

/// The costs of edits, where adding or dropping a consonant costs 1.
const VOWEL_COST: f32 = 0.6;
const FOREIGN_VOWEL_COST: f32 = 0.35;
const OTHER_VOWEL_COST: f32 = 0.35;
const KINDRED_COST: f32 = 0.5;
const CHANGE_COST: f32 = 1.2;
const ENDING_SHARE: f32 = 0.6;
/// A cost that every pair bears, so that short words must be more alike than long ones.
const DOUBT: f32 = 0.3;

/// The weights of `25` for `25th`, and of `1` for `1,000`.
const SUFFIXED_NUMBER: f32 = 0.5;
const PART_OF_NUMBER: f32 = 0.3;

/// Pairs of terms, each with a weight from 0 to 1 for how alike they are.
pub fn look_alikes(vocabularies: Both<&Vocabulary>) -> Vec<(Both<u32>, f32)> {
    let mut pairs = same_symbols(vocabularies);
    let spellings = Both::in_parallel(|side| {
        vocabularies[side].terms.iter().map(|term| Spelling::new(&term.stem)).collect::<Vec<_>>()
    });
    // The many forms of the larger vocabulary each get to choose.
    let asking = if spellings.source.len() > spellings.target.len() { Side::Source } else { Side::Target };
    let grams = weighted_grams(&spellings);
    let index = PrunedIndex::new(&grams[asking.other()], LONGEST_POSTING);
    let alike = |sums: &mut _, word: usize| {
        let found = index.candidates(grams[asking].row(word), SEARCHED_GRAMS, CANDIDATES, sums);
        let weigh = |other: usize| {
            let likeness = spellings[asking][word].similarity(&spellings[asking.other()][other]);

            let terms = Both::from_fn(|side| if side == asking { word } else { other } as u32);
            (likeness > LEAST_LIKENESS)
                .then(|| (terms, ((likeness - LEAST_LIKENESS) / (1.0 - LEAST_LIKENESS)).powf(LIKENESS_POWER)))
        };
        found.iter().filter_map(|other| weigh(other.index)).collect::<Vec<_>>()
    };
    let words = in_shares((0..spellings[asking].len()).into_par_iter());
    pairs.par_extend(words.map_init(|| index.accumulator(), alike).flatten_iter());
    pairs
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
        let whole =
            (groups.concat(), if plain.contains(char::is_alphabetic) { SUFFIXED_NUMBER } else { 1.0 });
        // A space between thousands parts a number into words.
        let first =
            groups.first().filter(|_| groups.len() > 1).map(|&first| (first.to_owned(), PART_OF_NUMBER));
        [whole].into_iter().chain(first).collect()
    };
    let mut targets: HashMap<String, Vec<(u32, f32)>> = HashMap::default();
    for (id, term) in (0..).zip(&vocabularies.target.terms) {
        symbols(&term.stem)
            .into_iter()
            .for_each(|(symbol, fit)| targets.entry(symbol).or_default().push((id, fit)));
    }
    let mut pairs = Vec::new();
    for (id, term) in (0..).zip(&vocabularies.source.terms) {
        for (symbol, fit) in symbols(&term.stem) {
            let same = targets.get(&symbol).into_iter().flatten().filter(|other| fit.max(other.1) == 1.0);
            pairs.extend(same.map(|&(other, other_fit)| (Both::new(id, other), fit * other_fit)));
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

/// A word in the letters a to z, without the differences of orthography that sound does not have.
pub struct Spelling {
    letters: Vec<u8>,
    is_latin: bool,
}

impl Spelling {
    pub fn new(stem: &str) -> Spelling {
        let is_latin = stem.chars().all(|c| c < '\u{250}');
        // Chinese writes foreign names with three characters or more; shorter words are its own.
        let is_native = stem.contains(is_han) && stem.chars().count() < 3;
        let mut plain =
            if is_native || stem.contains(char::is_numeric) { Vec::new() } else { romanize(stem) };
        plain.retain(u8::is_ascii_alphabetic);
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
        letters.dedup();
        if !(3..=LONGEST_WORD).contains(&letters.len()) {
            letters.clear();
        }
        Spelling { letters, is_latin }
    }

    /// Runs of three letters, and runs of three consonant sounds, each as a number.
    fn grams(&self) -> Vec<u32> {
        let sounds = self.letters.iter().filter(|&&letter| !is_vowel(letter)).map(|&letter| sound(letter));
        let runs = |letters: Vec<u8>, first: u32| {
            let padded: Vec<u32> =
                [0].into_iter().chain(letters.iter().map(|l| u32::from(l - b'a') + 1)).chain([0]).collect();
            padded
                .windows(3)
                .map(|run| first + (run[0] * SYMBOLS + run[1]) * SYMBOLS + run[2])
                .collect::<Vec<_>>()
        };
        [runs(self.letters.clone(), 0), runs(sounds.collect(), GRAMS / 2)].concat()
    }

    /// One minus the edit distance per letter, where vowels, kindred consonants and endings cost less.
    pub fn similarity(&self, other: &Spelling) -> f32 {
        // Other scripts add vowels, as Japanese does, or leave them out, as Arabic does.
        let vowel = if self.is_latin == other.is_latin { VOWEL_COST } else { FOREIGN_VOWEL_COST };

        let weight = |letter: u8| if is_vowel(letter) { vowel } else { 1.0 };
        let (one, other) = (&self.letters, &other.letters);
        let mut row = [0.0_f32; LONGEST_WORD + 1];
        (0..other.len()).for_each(|at| row[at + 1] = row[at] + weight(other[at]));
        let size = row[other.len()].max(one.iter().map(|&letter| weight(letter)).sum());
        for (i, &a) in one.iter().enumerate() {
            let mut diagonal = row[0];
            row[0] += weight(a);
            let insertion = if i + 1 == one.len() { ENDING_SHARE } else { 1.0 };
            for (j, &b) in other.iter().enumerate() {
                let deletion = if j + 1 == other.len() { ENDING_SHARE } else { 1.0 };
                let change = if a == b {
                    0.0
                } else if sound(a) == sound(b) {
                    if is_vowel(a) { OTHER_VOWEL_COST } else { KINDRED_COST }
                } else {
                    CHANGE_COST
                };
                let best = (diagonal + change)
                    .min(row[j + 1] + deletion * weight(a))
                    .min(row[j] + insertion * weight(b));
                diagonal = std::mem::replace(&mut row[j + 1], best);
            }
        }
        1.0 - (row[other.len()] + DOUBT) / size
    }
}

/// The Latin letters and the edge of a word.
const SYMBOLS: u32 = 27;
/// Runs of three letters, and then of three sounds.
const GRAMS: u32 = 2 * SYMBOLS.pow(3);

/// Each word's grams, weighted by their rarity, at length 1.
fn weighted_grams(spellings: &Both<Vec<Spelling>>) -> Both<SparseRows> {
    Both::in_parallel(|side| {
        let words = &spellings[side];
        let grams = SparseRows::build(words.len(), GRAMS as usize, |word, grams| {
            words[word].grams().into_iter().for_each(|gram| grams.add(gram, 1.0));
        });
        let counts = grams.column_counts();
        grams.map(|gram, _| (1.0 + words.len() as f32 / counts[gram] as f32).ln()).normalized()
    })
}

#[inline]
fn is_vowel(letter: u8) -> bool {
    sound(letter) == b'a'
}

/// The letter that stands for all that are often exchanged with this one. `h` and `w` go with the vowels.
#[inline]
fn sound(letter: u8) -> u8 {
    //abcdefghijklmnopqrstuvwxyz
    b"abstabkaaskrnnabkrstabasas"[usize::from(letter - b'a')]
}
