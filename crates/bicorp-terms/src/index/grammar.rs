//! Closed-class word lists in place of a tagger: which words open a noun phrase, and which join its parts.

use bicorp_text::{Language, Resources};

/// What a word does in a noun phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// It can be a word of a term.
    Content,
    /// A number, a symbol or a lone letter.
    Symbol,
    /// `the`: it opens a noun phrase.
    Article,
    /// `of`: it joins the nouns of one term.
    Linker,
    /// `is`, `not`, `which`: it comes before a verb.
    Preverbal,
    /// Any other stop word.
    Stop,
}

impl Role {
    pub fn is_stop(self) -> bool {
        !matches!(self, Role::Content | Role::Symbol)
    }
}

/// The role of a folded word that its language lists.
pub(super) fn listed_role(language: &Language, word: &str) -> Option<Role> {
    let Resources { determiners, linkers, preverbals, .. } = language.resources();
    let lists = [(determiners, Role::Article), (linkers, Role::Linker), (preverbals, Role::Preverbal)];
    lists.into_iter().find(|(words, _)| words.contains(word)).map(|(_, role)| role)
}

/// A folded word's role. In a language that is not listed, every stop word may join the words of a term.
pub(super) fn role(language: &Language, word: &str, is_stop: bool) -> Role {
    // One character of Chinese or Japanese takes three bytes, and is a word.
    let is_word = word.starts_with(char::is_alphabetic) && (word.len() > 2 || word.chars().count() > 1);
    match listed_role(language, word) {
        Some(role) => role,
        None if is_stop && !language.resources().linkers.is_empty() => Role::Stop,
        None if is_stop => Role::Linker,
        None if is_word => Role::Content,
        None => Role::Symbol,
    }
}
