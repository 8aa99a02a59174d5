//! Words and multi-word terms, and where they occur.

use std::cmp::Reverse;
use std::hint::black_box;
use std::ops::Range;

use foldhash::HashMap;
use rayon::prelude::*;

use super::roles::Role;
use super::{LemmaIndex, is_hyphen};
use crate::index::parameters::EXPRESSIONS;

/// The occurrences that are fetched at a time, whose words must stay in the cache until they are read.
const FETCHED: usize = 128;

/// The positions of one occurrence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Occurrence {
    start: u32,
    end: u32,
}

impl Occurrence {
    pub fn positions(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A word, or a run of content words with any linking words between them. So `vitesse du vent` and
/// `vitesses de vent` are one expression. A particle, such as the `up` of `follow-up`, counts as a content word.
#[derive(Clone, Debug, Default)]
pub(crate) struct Expression {
    pub lemmas: Vec<u32>,
    /// In ascending order.
    pub occurrences: Vec<Occurrence>,
}

impl Expression {
    pub fn count(&self) -> usize {
        self.occurrences.len()
    }

    pub fn is_phrase(&self) -> bool {
        self.lemmas.len() > 1
    }

    /// At most `count` occurrences, evenly spread over the corpus.
    pub fn sample(&self, count: usize) -> impl Iterator<Item = Occurrence> {
        self.occurrences.iter().copied().step_by(self.count().div_ceil(count).max(1))
    }
}

impl LemmaIndex<'_> {
    pub fn word(&self, lemma: u32) -> Expression {
        let occurrences =
            self.positions(lemma).iter().map(|&start| Occurrence { start, end: start + 1 }).collect();
        Expression { lemmas: vec![lemma], occurrences }
    }

    /// The lemmas that make a text an expression: its content words and particles, or else its only word.
    pub fn key(&self, text: &str) -> Option<Vec<u32>> {
        let mut lemmas = self.lemmas_in(text)?;
        if lemmas.len() > 1 && lemmas.iter().any(|&lemma| self.roles[lemma as usize].is_stop()) {
            let (mut follows_hyphen, mut end) = (Vec::new(), 0);
            self.corpus_index.analyzer.find_words(text, |word| {
                follows_hyphen.push(end > 0 && is_hyphen(&text[end..word.start]));
                end = word.end;
            });
            let roles: Vec<Role> = lemmas.iter().map(|&lemma| self.roles[lemma as usize]).collect();
            let mut is_kept =
                (0..).map(|at| !roles[at].is_stop() || is_particle(at, &follows_hyphen, |at| roles[at]));
            lemmas.retain(|_| is_kept.next() == Some(true));
        }
        (!lemmas.is_empty()).then_some(lemmas)
    }

    /// Whether the word at a position is a particle.
    #[inline]
    pub fn is_particle(&self, position: usize) -> bool {
        is_particle(position, &self.follows_hyphen, |at| self.role_at(at))
    }

    /// Brings the words of some occurrences into the processor's cache. These reads miss it, and in a loop of their
    /// own they wait together.
    #[inline]
    pub fn fetch(&self, occurrences: impl Iterator<Item = Occurrence>) {
        let last_words = occurrences.map(|occurrence| occurrence.end as usize - 1);
        black_box(
            last_words.fold(0, |bits, at| bits ^ self.forms[at].id() ^ usize::from(self.follows_hyphen[at])),
        );
    }

    /// The expression with these lemmas, whatever stop words come between them.
    pub fn find(&self, lemmas: &[u32]) -> Expression {
        let mut occurrences = lemmas.first().map_or_else(Vec::new, |&first| self.word(first).occurrences);
        if lemmas.len() > 1 && self.roles[lemmas[0] as usize].is_stop() {
            occurrences.retain(|occurrence| self.is_particle(occurrence.start as usize));
        }
        for &lemma in lemmas.iter().skip(1) {
            let longer = occurrences
                .iter()
                .filter_map(|&occurrence| self.extended(occurrence, |_, role| role.is_stop()));
            occurrences =
                longer.filter(|(next, _)| *next == lemma).map(|(_, occurrence)| occurrence).collect();
        }
        Expression { lemmas: lemmas.to_vec(), occurrences }
    }

    /// The lemma after an occurrence, and the occurrence extended to it. Words are skipped if `links` accepts
    /// their offset and role.
    fn extended(
        &self,
        occurrence: Occurrence,
        links: impl Fn(usize, Role) -> bool,
    ) -> Option<(u32, Occurrence)> {
        let end = occurrence.end as usize;
        let mut following =
            (end..=end + EXPRESSIONS.max_link_words).take_while(|&position| self.continues(position));
        let next = following.find(|&at| !links(at - end, self.role_at(at)) || self.is_particle(at))?;
        Some((self.lemma_at(next), Occurrence { start: occurrence.start, end: next as u32 + 1 }))
    }

    /// The words of the corpus, stop words too, most frequent first.
    pub fn words(&self) -> Vec<Expression> {
        let is_word =
            |&lemma: &u32| self.lemmas[lemma].count > 0 && self.roles[lemma as usize] != Role::Symbol;
        let mut lemmas: Vec<u32> = (0..self.lemmas.all.len() as u32).filter(is_word).collect();
        lemmas.sort_by_key(|&lemma| Reverse(self.lemmas[lemma].count));
        lemmas.iter().take(EXPRESSIONS.max_words).map(|&lemma| self.word(lemma)).collect()
    }

    /// The phrases with the shape of a term and at least `min_frequency` occurrences, most frequent first.
    fn phrases(&self, min_frequency: usize) -> Vec<Expression> {
        let min_frequency = min_frequency.max(1 + self.len() / EXPRESSIONS.tokens_per_occurrence);
        let particles = self.opening_particles();
        let starting_with = |lemma: u32| {
            let mut found = Vec::new();
            let first = match self.roles[lemma as usize] {
                Role::Content if self.lemmas[lemma].count as usize >= min_frequency => Some(self.word(lemma)),
                _ => particles.get(&lemma).cloned(),
            };
            first.inspect(|first| self.extend_phrase(first, min_frequency, &mut found));
            found
        };
        let mut phrases: Vec<Expression> =
            (0..self.lemmas.all.len() as u32).into_par_iter().flat_map_iter(starting_with).collect();
        phrases.par_sort_by_key(|phrase| (Reverse(phrase.count()), phrase.lemmas.len()));
        phrases.truncate(EXPRESSIONS.max_phrases);
        phrases
    }

    /// The stop words that open a hyphenated word, where they do.
    fn opening_particles(&self) -> HashMap<u32, Expression> {
        let mut particles = HashMap::<u32, Expression>::default();
        for at in (1..self.len()).filter(|&at| self.follows_hyphen[at]).map(|at| at - 1) {
            let (lemma, start) = (self.lemma_at(at), at as u32);
            if self.is_particle(at) && self.positions(lemma).binary_search(&start).is_ok() {
                let found = particles
                    .entry(lemma)
                    .or_insert_with(|| Expression { lemmas: vec![lemma], ..Expression::default() });
                found.occurrences.push(Occurrence { start, end: start + 1 });
            }
        }
        particles
    }

    /// The [`words`](Self::words) and the [`phrases`](Self::phrases), with a hyphenated `co-operation` counted as
    /// the word `cooperation` where that is no rarer.
    pub fn words_and_phrases(&self, min_frequency: usize) -> (Vec<Expression>, Vec<Expression>) {
        let (mut words, mut phrases) = rayon::join(|| self.words(), || self.phrases(min_frequency));
        let word_ids: HashMap<u32, usize> = words.iter().map(|word| word.lemmas[0]).zip(0..).collect();
        let solid_word = |phrase: &Expression| word_ids.get(&self.written_solid(phrase)?).copied();
        let mut solid_words = phrases.par_iter().map(solid_word).collect::<Vec<_>>().into_iter();
        phrases.retain(|phrase| {
            let Some(at) = solid_words.next().flatten() else { return true };
            let is_variant = words[at].count() >= phrase.count();
            if is_variant {
                words[at].occurrences.extend(&phrase.occurrences);
                words[at].occurrences.sort_unstable();
            }
            !is_variant
        });
        words.sort_by_key(|word| Reverse(word.count()));
        (words, phrases)
    }

    /// The lemma of a phrase's words written as one, if it is mostly hyphenated.
    fn written_solid(&self, phrase: &Expression) -> Option<u32> {
        let is_hyphenated =
            |occurrence: &&Occurrence| occurrence.positions().skip(1).any(|at| self.follows_hyphen[at]);
        if 2 * phrase.occurrences.iter().filter(is_hyphenated).count() <= phrase.count() {
            return None;
        }
        self.lemmas.find(&String::from_iter(phrase.lemmas.iter().map(|&lemma| &*self.lemmas[lemma].folded)))
    }

    /// Adds the frequent phrases that begin with `prefix`, depth first.
    fn extend_phrase(&self, prefix: &Expression, min_frequency: usize, found: &mut Vec<Expression>) {
        let links = |at: usize, role: Role| role == Role::Linker || (at > 0 && role == Role::Article);
        let fetched = prefix.occurrences.chunks(FETCHED).inspect(|some| self.fetch(some.iter().copied()));
        let longer = fetched.flatten().filter_map(|&occurrence| self.extended(occurrence, links));
        let is_term = |&(next, occurrence): &(u32, Occurrence)| {
            self.roles[next as usize] == Role::Content || self.is_particle(occurrence.end as usize - 1)
        };
        let mut longer: Vec<_> = longer.filter(is_term).collect();
        longer.sort_unstable();
        for group in longer.chunk_by(|one, other| one.0 == other.0) {
            let next = group[0].0;
            if group.len() >= min_frequency {
                let occurrences = group.iter().map(|&(_, occurrence)| occurrence).collect();
                let phrase = Expression { lemmas: [&prefix.lemmas[..], &[next]].concat(), occurrences };
                if phrase.lemmas.len() < EXPRESSIONS.max_phrase_words {
                    self.extend_phrase(&phrase, min_frequency, found);
                }
                // `work in` is only the start of `work in-hand`.
                let last = group[0].1.end as usize - 1;
                found.extend(
                    (self.roles[next as usize] == Role::Content || self.follows_hyphen[last])
                        .then_some(phrase),
                );
            }
        }
    }
}

/// Whether a word is a stop word that a hyphen ties to a content word on one side only: `follow-up`, `off-shore`.
/// Those of `state-of-the-art` only link, and the pronoun of `dit-il` is no part of a term.
#[inline]
fn is_particle(at: usize, follows_hyphen: &[bool], role: impl Fn(usize) -> Role) -> bool {
    let (is_suffix, is_prefix) = (follows_hyphen[at], follows_hyphen.get(at + 1) == Some(&true));
    is_suffix != is_prefix
        && matches!(role(at), Role::Stop | Role::Linker)
        && role(if is_suffix { at - 1 } else { at + 1 }) == Role::Content
}
