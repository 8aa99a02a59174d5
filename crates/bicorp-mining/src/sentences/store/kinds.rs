//! The kind of each word, told from its spelling and its frequency.

use bicorp_index::{CorpusIndex, Sentence};
use bicorp_text::Vocabulary;

use super::keys::Keys;
use crate::sentences::parameters::VOCABULARY;

/// Words of different kinds survive translation at different rates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumCount)]
pub(crate) enum WordKind {
    Content,
    Name,
    Number,
    Function,
    Mark,
}

impl WordKind {
    /// Whether it is a content word, a name or a number.
    #[inline]
    pub fn is_lexical(self) -> bool {
        !matches!(self, WordKind::Function | WordKind::Mark)
    }
}

pub(crate) const KINDS: usize = <WordKind as strum::EnumCount>::COUNT;

/// Adds 1 for each capitalised occurrence of a term, and −1 for each other.
pub(super) fn count_capitals(index: &CorpusIndex, sentences: &[Sentence], surplus: &mut [i32]) {
    // A sentence's first word has a capital whatever it is.
    for token in sentences.iter().flat_map(|sentence| &index.sentence_forms(sentence)[1..]) {
        let form = &index.vocabulary().forms[token.id()];
        surplus[form.term as usize] += if form.text.starts_with(char::is_uppercase) { 1 } else { -1 };
    }
}

pub(super) fn term_kinds(
    index: &CorpusIndex,
    vocabulary: &Vocabulary,
    capitalised: &[i32],
    keys: &Keys,
) -> Vec<WordKind> {
    let kinds = vocabulary.terms.iter().enumerate().map(|(id, term)| {
        let is_frequent = keys.frequencies[id] > VOCABULARY.function_word_frequency
            && term.count as f32 > VOCABULARY.function_word_count;
        // A word that only other shards have is classed by its commonest spelling.
        let is_name_elsewhere = index.document_frequencies.get(id) == Some(&0)
            && vocabulary.forms[term.form as usize].text.starts_with(char::is_uppercase);
        match () {
            () if term.stem.starts_with(char::is_numeric) => WordKind::Number,
            () if term.is_stop || is_frequent => WordKind::Function,
            () if capitalised[id] > 0 || is_name_elsewhere => WordKind::Name,
            () => WordKind::Content,
        }
    });
    kinds.collect()
}
