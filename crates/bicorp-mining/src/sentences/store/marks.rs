//! Punctuation and negation. Translations tend to keep both, so the miner counts them as words.

use bicorp_text::{Language, Vocabulary};

/// The ways to write each mark. Full stops are left out, since nearly every sentence has one.
const PUNCTUATION: [&str; 10] =
    ["?？؟", "!！", ":：", ";；؛", ",，、،", "(（[", "\"“”„«»「」『』", "—–", "%％٪", "…"];

/// The mark of a negated sentence.
pub(crate) const NEGATION: u32 = PUNCTUATION.len() as u32;
pub(crate) const MARKS: usize = PUNCTUATION.len() + 1;

#[inline]
pub(crate) fn of(character: char) -> Option<u32> {
    if character == ' ' {
        return None;
    }
    PUNCTUATION.iter().position(|ways| ways.contains(character)).map(|mark| mark as u32)
}

/// Whether each term of a corpus negates its sentence.
pub(crate) fn negations(language: &Language, vocabulary: &Vocabulary) -> Vec<bool> {
    let words = language.resources().negations;
    let negates = |stem: &str| words.contains(stem) || stem.ends_with("n't");
    vocabulary.terms.iter().map(|term| negates(&term.stem)).collect()
}
