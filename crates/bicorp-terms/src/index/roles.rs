//! Closed-class word lists in place of a tagger: which words open a noun phrase, and which join its parts.

use bicorp_text::{Language, Resources};
use foldhash::HashMap;

use super::paradigms::Grammar;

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

/// The words that a language lists, folded.
pub(super) struct Roles {
    listed: HashMap<&'static str, Role>,
    /// Where none are listed, every stop word may join the words of a term.
    has_linkers: bool,
}

impl Roles {
    pub fn new(language: &Language, grammar: Option<&Grammar>) -> Roles {
        let Resources { determiners, linkers, preverbals, .. } = language.resources();
        let further = grammar.and_then(|grammar| grammar.links.as_ref());
        let mut listed: HashMap<_, _> =
            further.into_iter().flatten().map(|&word| (word, Role::Linker)).collect();
        for (words, role) in
            [(preverbals, Role::Preverbal), (linkers, Role::Linker), (determiners, Role::Article)]
        {
            listed.extend(words.iter().map(|word| (word, role)));
        }
        Roles { listed, has_linkers: further.is_some() || !linkers.is_empty() }
    }

    /// A folded word's role.
    pub fn of(&self, word: &str, is_stop: bool) -> Role {
        // One character of Chinese or Japanese takes three bytes, and is a word.
        let is_word = word.starts_with(char::is_alphabetic) && (word.len() > 2 || word.chars().count() > 1);
        match self.listed.get(word) {
            Some(&role) => role,
            None if is_stop && self.has_linkers => Role::Stop,
            None if is_stop => Role::Linker,
            None if is_word => Role::Content,
            None => Role::Symbol,
        }
    }
}
