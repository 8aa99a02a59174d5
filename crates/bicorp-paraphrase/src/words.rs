//! The words of some sentence pairs, in the forms that features compare.

use bicorp_base::{Error, Result};
use bicorp_index::SentencePairs;
use bicorp_text::{Analyzer, Tokens, Vocabulary};
use rayon::prelude::*;

/// Features compare each word of one sentence with each of the other, so their cost is quadratic.
const MAX_SENTENCE_WORDS: usize = 300;

/// One word of a sentence.
#[derive(Clone, Copy, Debug)]
pub(super) struct Word<'a> {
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
pub(super) type TokenizedPair<'a> = [Vec<Word<'a>>; 2];

/// The tokens of all pairs, over one vocabulary.
pub(super) struct TokenizedPairs {
    tokens: Tokens,
    /// Each form, folded.
    spellings: Vec<String>,
}

impl TokenizedPairs {
    pub fn new(given: &SentencePairs, analyzer: &Analyzer) -> Result<TokenizedPairs> {
        let pairs = given.pairs();
        let tokens = Tokens::new(analyzer, 2 * pairs.len(), |at| [&*pairs[at / 2].texts[at % 2]]);
        if let Some(at) = (0..2 * pairs.len()).find(|&at| tokens.forms(at).len() > MAX_SENTENCE_WORDS) {
            let (row, words) = (pairs[at / 2].row, tokens.forms(at).len());
            let what = format!("{}: a text of {words} words in row {row}", given.name);
            return Err(Error::too_large(what, MAX_SENTENCE_WORDS, "split it into sentences"));
        }
        let spellings = tokens.vocabulary.forms.par_iter().map(|form| analyzer.fold(&form.text)).collect();
        Ok(TokenizedPairs { tokens, spellings })
    }

    pub fn vocabulary(&self) -> &Vocabulary {
        &self.tokens.vocabulary
    }

    pub fn pair(&self, index: usize) -> TokenizedPair<'_> {
        let word = |position: usize, id: usize| {
            let form = &self.vocabulary().forms[id];
            let term = &self.vocabulary().terms[form.term as usize];
            Word {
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

/// Whether a sentence has a word with the same term.
pub(super) fn has_term(sentence: &[Word], word: &Word) -> bool {
    sentence.iter().any(|other| other.term == word.term)
}

/// Each sentence's words whose term the other lacks, each term once.
pub(super) fn unshared_words<'a>(pair: &TokenizedPair<'a>) -> TokenizedPair<'a> {
    [0, 1].map(|own| {
        let mut unshared: Vec<Word> = Vec::new();
        for word in &pair[own] {
            if !has_term(&pair[1 - own], word) && !has_term(&unshared, word) {
                unshared.push(*word);
            }
        }
        unshared
    })
}

/// Each word of the first sentence with each of the second.
pub(super) fn cross_product<'p, 'a>(
    [first, second]: &'p TokenizedPair<'a>,
) -> impl Iterator<Item = [&'p Word<'a>; 2]> + Clone {
    first.iter().flat_map(move |one| second.iter().map(move |other| [one, other]))
}

/// Two words in alphabetical order, as models name them.
pub(super) fn pair_name([one, other]: [&str; 2]) -> String {
    format!("{} {}", one.min(other), one.max(other))
}
