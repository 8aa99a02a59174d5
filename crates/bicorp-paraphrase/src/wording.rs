//! The words of some sentence pairs, in the forms that features compare.

use bicorp_base::{Error, Result};
use bicorp_index::SentencePairs;
use bicorp_text::{Analyzer, Tokens, Vocabulary};
use rayon::prelude::*;

/// Each word of one sentence is compared with each of the other, so a pair of books would take for ever.
const LONGEST_SENTENCE: usize = 300;

/// One word of a sentence.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wording<'a> {
    /// Its spelling, with case folded.
    pub spelling: &'a str,
    pub stem: &'a str,
    pub term: u32,
    pub is_stop: bool,
    pub is_number: bool,
    /// Whether it has a capital though it does not begin the sentence.
    pub is_name: bool,
}

/// The words of two sentences.
pub(super) type WordedPair<'a> = [Vec<Wording<'a>>; 2];

/// Analysed pairs.
pub(super) struct WordedPairs {
    tokens: Tokens,
    /// Each form, folded.
    spellings: Vec<String>,
}

impl WordedPairs {
    pub fn new(given: &SentencePairs, analyzer: &Analyzer) -> Result<WordedPairs> {
        let pairs = given.pairs();
        let tokens = Tokens::new(analyzer, 2 * pairs.len(), |at| [&*pairs[at / 2].texts[at % 2]]);
        if let Some(at) = (0..2 * pairs.len()).find(|&at| tokens.forms(at).len() > LONGEST_SENTENCE) {
            let (row, words) = (pairs[at / 2].row, tokens.forms(at).len());
            let what = format!("{}: a text of {words} words in row {row}", given.name);
            return Err(Error::too_large(what, LONGEST_SENTENCE, "split it into sentences"));
        }
        let spellings = tokens.vocabulary.forms.par_iter().map(|form| analyzer.fold(&form.text)).collect();
        Ok(WordedPairs { tokens, spellings })
    }

    pub fn vocabulary(&self) -> &Vocabulary {
        &self.tokens.vocabulary
    }

    pub fn pair(&self, index: usize) -> WordedPair<'_> {
        let word = |position: usize, id: usize| {
            let form = &self.vocabulary().forms[id];
            let term = &self.vocabulary().terms[form.term as usize];
            Wording {
                spelling: &self.spellings[id],
                stem: &term.stem,
                term: form.term,
                is_stop: term.is_stop,
                is_number: form.text.contains(char::is_numeric),
                is_name: position > 0 && form.text.starts_with(char::is_uppercase),
            }
        };
        [2 * index, 2 * index + 1].map(|text| {
            self.tokens.forms(text).iter().enumerate().map(|(at, token)| word(at, token.id())).collect()
        })
    }
}

pub(super) fn holds(sentence: &[Wording], word: &Wording) -> bool {
    sentence.iter().any(|held| held.term == word.term)
}

/// What is left of each sentence without the terms that the other has too, each term once.
pub(super) fn residues<'a>(pair: &WordedPair<'a>) -> WordedPair<'a> {
    [0, 1].map(|own| {
        let mut left: Vec<Wording> = Vec::new();
        for word in &pair[own] {
            if !holds(&pair[1 - own], word) && !holds(&left, word) {
                left.push(*word);
            }
        }
        left
    })
}

/// Each word of the first sentence with each of the second.
pub(super) fn crossed<'p, 'a>(
    [first, second]: &'p WordedPair<'a>,
) -> impl Iterator<Item = [&'p Wording<'a>; 2]> + Clone {
    first.iter().flat_map(move |one| second.iter().map(move |other| [one, other]))
}

/// Two words in alphabetical order, as models name them.
pub(super) fn pair_name([one, other]: [&str; 2]) -> String {
    format!("{} {}", one.min(other), one.max(other))
}
