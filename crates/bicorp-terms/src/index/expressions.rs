//! Words and multi-word terms, and where they occur.

use std::cmp::Reverse;
use std::ops::Range;

use foldhash::HashMap;
use rayon::prelude::*;

use super::Index;
use super::grammar::Role;

/// The most content words of a term that is looked for unasked, and the most stop words in a row inside it.
const LONGEST_PHRASE: usize = 4;
const LONGEST_LINK: usize = 2;
/// The most frequent words and phrases of a corpus that are kept, which bounds time and memory.
const MOST_WORDS: usize = 100_000;
const MOST_PHRASES: usize = 100_000;
/// A phrase must occur once more for each this many running words, or chance phrases would swamp the rest.
const WORDS_PER_OCCURRENCE: usize = 1_000_000;

/// The positions of one occurrence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    start: u32,
    end: u32,
}

impl Place {
    pub fn positions(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A word, or a run of content words with any linking words between them. So `vitesse du vent` and
/// `vitesses de vent` are one expression.
#[derive(Clone, Debug, Default)]
pub(crate) struct Expression {
    pub lemmas: Vec<u32>,
    /// In ascending order.
    pub places: Vec<Place>,
}

impl Expression {
    pub fn count(&self) -> usize {
        self.places.len()
    }

    pub fn is_phrase(&self) -> bool {
        self.lemmas.len() > 1
    }

    /// At most `count` places, spread over the corpus.
    pub fn spread(&self, count: usize) -> impl Iterator<Item = Place> {
        self.places.iter().copied().step_by(self.count().div_ceil(count).max(1))
    }
}

impl Index<'_> {
    pub fn word(&self, lemma: u32) -> Expression {
        let places = self.positions(lemma).iter().map(|&start| Place { start, end: start + 1 }).collect();
        Expression { lemmas: vec![lemma], places }
    }

    /// The lemmas that make a text an expression: its content words, or else its only word.
    pub fn key(&self, text: &str) -> Option<Vec<u32>> {
        let mut lemmas = self.lemmas_in(text)?;
        if lemmas.len() > 1 {
            lemmas.retain(|&lemma| !self.roles[lemma as usize].is_stop());
        }
        (!lemmas.is_empty()).then_some(lemmas)
    }

    /// The expression with these lemmas, whatever stop words come between them.
    pub fn find(&self, lemmas: &[u32]) -> Expression {
        let mut places = lemmas.first().map_or_else(Vec::new, |&first| self.word(first).places);
        for &lemma in lemmas.iter().skip(1) {
            let longer = places.iter().filter_map(|&place| self.extended(place, |_, role| role.is_stop()));
            places = longer.filter(|(next, _)| *next == lemma).map(|(_, place)| place).collect();
        }
        Expression { lemmas: lemmas.to_vec(), places }
    }

    /// The next word after a place and the place with it, past the words that `links` accepts by their
    /// number in the row and their role.
    fn extended(&self, place: Place, links: impl Fn(usize, Role) -> bool) -> Option<(u32, Place)> {
        let end = place.end as usize;
        let mut following = (end..=end + LONGEST_LINK).take_while(|&position| self.runs_on(position));
        let next = following.find(|&position| !links(position - end, self.role_at(position)))?;
        Some((self.lemma_at(next), Place { start: place.start, end: next as u32 + 1 }))
    }

    /// The words of the corpus, stop words too, most frequent first.
    pub fn words(&self) -> Vec<Expression> {
        let is_word =
            |&lemma: &u32| self.lemmas[lemma].count > 0 && self.roles[lemma as usize] != Role::Symbol;
        let mut lemmas: Vec<u32> = (0..self.lemmas.all.len() as u32).filter(is_word).collect();
        lemmas.sort_by_key(|&lemma| Reverse(self.lemmas[lemma].count));
        lemmas.iter().take(MOST_WORDS).map(|&lemma| self.word(lemma)).collect()
    }

    /// The runs of words that have the shape of a term and occur at least `fewest` times, most frequent first.
    fn phrases(&self, fewest: usize) -> Vec<Expression> {
        let fewest = fewest.max(1 + self.len() / WORDS_PER_OCCURRENCE);
        let starting_with = |lemma: u32| {
            let mut found = Vec::new();
            if self.roles[lemma as usize] == Role::Content {
                self.grow(&self.word(lemma), fewest, &mut found);
            }
            found
        };
        let mut phrases: Vec<Expression> =
            (0..self.lemmas.all.len() as u32).into_par_iter().flat_map_iter(starting_with).collect();
        phrases.sort_by_key(|phrase| (Reverse(phrase.count()), phrase.lemmas.len()));
        phrases.truncate(MOST_PHRASES);
        phrases
    }

    /// The [`words`](Self::words) and the [`phrases`](Self::phrases), with a hyphenated `co-operation` counted as
    /// the word `cooperation` where that is no rarer.
    pub fn words_and_phrases(&self, fewest: usize) -> (Vec<Expression>, Vec<Expression>) {
        let (mut words, mut phrases) = (self.words(), self.phrases(fewest));
        let numbers: HashMap<u32, usize> = words.iter().map(|word| word.lemmas[0]).zip(0..).collect();
        phrases.retain(|phrase| {
            let solid: String = phrase.lemmas.iter().map(|&lemma| &*self.lemmas[lemma].folded).collect();
            let Some(&number) = self.lemmas.find(&solid).and_then(|lemma| numbers.get(&lemma)) else {
                return true;
            };
            let hyphenated = phrase.places.iter().filter(|place| self.text_of(**place).contains('-')).count();
            let is_variant = 2 * hyphenated > phrase.count() && words[number].count() >= phrase.count();
            if is_variant {
                words[number].places.extend(&phrase.places);
                words[number].places.sort_unstable();
            }
            !is_variant
        });
        words.sort_by_key(|word| Reverse(word.count()));
        (words, phrases)
    }

    fn grow(&self, stem: &Expression, fewest: usize, found: &mut Vec<Expression>) {
        let links = |number: usize, role: Role| role == Role::Linker || (number > 0 && role == Role::Article);
        let mut longer: Vec<_> =
            stem.places.iter().filter_map(|&place| self.extended(place, links)).collect();
        longer.sort_unstable();
        for group in longer.chunk_by(|one, other| one.0 == other.0) {
            let next = group[0].0;
            if group.len() >= fewest && self.roles[next as usize] == Role::Content {
                let places = group.iter().map(|&(_, place)| place).collect();
                let phrase = Expression { lemmas: [&stem.lemmas[..], &[next]].concat(), places };
                if phrase.lemmas.len() < LONGEST_PHRASE {
                    self.grow(&phrase, fewest, found);
                }
                found.push(phrase);
            }
        }
    }
}
