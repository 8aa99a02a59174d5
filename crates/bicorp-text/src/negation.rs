//! The words that negate a sentence.

use crate::language::Language;
use crate::vocabulary::Vocabulary;

/// Whether each term of a corpus negates its sentence.
pub fn negations(language: &Language, vocabulary: &Vocabulary) -> Vec<bool> {
    let words = language.resources().negations;
    let negates = |stem: &str| words.contains(stem) || stem.ends_with("n't");
    vocabulary.terms.iter().map(|term| negates(&term.stem)).collect()
}
