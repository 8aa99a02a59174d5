//! The distinct spellings of some texts, and the terms that they reduce to.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use rayon::prelude::*;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::analyzer::Analyzer;

/// A word as it is spelt in the text.
#[derive(Debug)]
pub struct Form {
    pub text: Box<str>,
    pub term: u32,
    pub count: u32,
}

/// What the spellings of one stem, or of one stop word, have in common.
#[derive(Debug)]
pub struct Term {
    pub stem: Box<str>,
    pub is_stop: bool,
    pub count: u32,
    /// Its most frequent spelling.
    pub form: u32,
}

impl Term {
    /// The stem of `ones` must not become the stop word `on`.
    #[inline]
    fn key(&self) -> (&str, bool) {
        (&self.stem, self.is_stop)
    }
}

/// Forms and terms, numbered in the order that they first occur.
#[derive(Debug, Default)]
pub struct Vocabulary {
    pub forms: Vec<Form>,
    pub terms: Vec<Term>,
    /// The terms by their [`Term::key`].
    ids: HashTable<u32>,
    hasher: RandomState,
}

impl Vocabulary {
    /// Reduces each distinct spelling once, given how often it occurs.
    pub fn new(analyzer: &Analyzer, spellings: &[&str], counts: &[u32]) -> Vocabulary {
        let hasher = RandomState::default();
        let reduce = |&text: &&str| {
            let (stem, is_stop) = analyzer.term(text);
            let term = Term { stem: stem.into_boxed_str(), is_stop, count: 0, form: 0 };
            (Box::<str>::from(text), hasher.hash_one(term.key()), term)
        };
        let reduced: Vec<_> = spellings.par_iter().map(reduce).collect();
        let most = spellings.len();
        let (mut forms, mut terms) = (Vec::with_capacity(most), Vec::<Term>::with_capacity(most));
        let mut ids = HashTable::with_capacity(most);
        for ((text, hash, new), &count) in reduced.into_iter().zip(counts) {
            let form = forms.len() as u32;
            let known = ids.find(hash, |&id: &u32| terms[id as usize].key() == new.key()).copied();
            let id = known.unwrap_or_else(|| {
                terms.push(Term { form, ..new });
                let id = terms.len() as u32 - 1;
                *ids.insert_unique(hash, id, |&id| hasher.hash_one(terms[id as usize].key())).get()
            });
            forms.push(Form { text, term: id, count });
            let term = &mut terms[id as usize];
            term.count += count;
            // The later spelling in code-point order wins a tie, which favours lower case.
            let rank = |form: u32| (forms[form as usize].count, &forms[form as usize].text);
            if term.form != form && rank(form) > rank(term.form) {
                term.form = form;
            }
        }
        Vocabulary { forms, terms, ids, hasher }
    }

    #[inline]
    pub fn find(&self, stem: &str, is_stop: bool) -> Option<u32> {
        let key = (stem, is_stop);
        self.ids.find(self.hasher.hash_one(key), |&id| self.terms[id as usize].key() == key).copied()
    }

    /// The id here of each of another vocabulary's terms.
    pub fn ids_of(&self, other: &Vocabulary) -> Vec<Option<u32>> {
        other.terms.par_iter().map(|term| self.find(&term.stem, term.is_stop)).collect()
    }

    /// A term as a real word: its most frequent spelling.
    pub fn display(&self, term: usize) -> String {
        let text = &*self.forms[self.terms[term].form as usize].text;
        if is_nfc(text) { text.to_owned() } else { text.nfc().collect() }
    }

    /// Whether a term is a content word: not a stop word, a number or a lone letter of an alphabet.
    #[inline]
    pub fn is_content_word(&self, term: usize) -> bool {
        let Term { stem, is_stop, .. } = &self.terms[term];
        !is_stop && stem.starts_with(char::is_alphabetic) && (stem.len() > 2 || stem.chars().count() > 1)
    }
}
