//! The words of a noun phrase that inflect together, and their nominative.
//!
//! In `командной строки окна` they are the head `строки` and its adjective. The genitive `окна` depends on them,
//! and keeps its form.

use std::ops::Range;

use bicorp_math::argmax;

use super::LemmaIndex;
use super::paradigms::{Cells, Grammar, MAX_GENDERS, Nominative, Reading, WordClass, respell};
use crate::index::parameters::{GENDER, SAMPLES};

/// A word of a phrase. One with hyphens inflects at its end.
#[derive(Clone, Copy)]
struct Word {
    position: usize,
    reading: Reading,
}

/// A phrase's head and the words that agree with it.
pub(super) struct Agreement {
    head: Word,
    modifiers: Vec<Word>,
    /// The cells that they may all be in.
    pub cells: Cells,
}

impl Agreement {
    fn of(head: Word) -> Agreement {
        Agreement { head, modifiers: Vec::new(), cells: head.reading.cells }
    }

    /// Takes in a word, if it agrees.
    fn add(&mut self, word: Word) -> bool {
        let agrees = self.cells.meets(word.reading.cells);
        if agrees {
            self.cells = self.cells & word.reading.cells;
            self.modifiers.push(word);
        }
        agrees
    }

    pub fn has_singular(&self) -> bool {
        self.head.reading.has_singular
    }
}

impl LemmaIndex<'_> {
    pub(super) fn reading_at(&self, position: usize) -> Option<Reading> {
        self.lemmas.readings[self.forms[position].id()]
    }

    /// Whether its language's table reads the word at a position as a verb.
    #[inline]
    pub fn is_verb_at(&self, position: usize) -> bool {
        self.reading_at(position).is_some_and(|word| word.class == WordClass::Verb)
    }

    /// How a phrase agrees, if it is a noun phrase.
    pub(super) fn agreement(&self, grammar: &Grammar, phrase: Range<usize>) -> Option<Agreement> {
        let words = self.leading_words(grammar, phrase.clone());
        let mut found = match grammar.has_agreeing_nouns {
            true => run_of_agreeing_words(grammar, &words),
            false => noun_with_adjectives(grammar, &words),
        }?;
        if grammar.has_agreeing_nouns && grammar.has_adjectives_after && !found.cells.meets(Cells::SINGULAR) {
            let last = found.modifiers.last().unwrap_or(&found.head).position;
            for word in (last + 1..phrase.end).filter_map(|position| self.plural_after_singular(position)) {
                found.add(word).then_some(())?;
            }
        }
        let is_confirmed = found.head.reading.is_confirmed || !found.modifiers.is_empty();
        (is_confirmed && !found.cells.is_empty()).then_some(found)
    }

    /// A plural that follows a singular, and so agrees with an earlier word: `problèmes de santé graves`.
    fn plural_after_singular(&self, position: usize) -> Option<Word> {
        let is_plural = |reading: &Reading| !reading.cells.meets(Cells::SINGULAR);
        let reading = self.reading_at(position).filter(is_plural)?;
        let before = (1..=position).rfind(|&at| !self.follows_hyphen[at])? - 1;
        let follows_singular =
            !self.role_at(before).is_stop() && !self.reading_at(before).as_ref().is_some_and(is_plural);
        let is_whole = self.follows_hyphen.get(position + 1) != Some(&true);
        (follows_singular && is_whole && reading.class != WordClass::Article)
            .then_some(Word { position, reading })
    }

    /// The words before a phrase's first linking word, where they are nouns or adjectives.
    fn leading_words(&self, grammar: &Grammar, phrase: Range<usize>) -> Vec<Option<Word>> {
        let (mut words, mut is_plain) = (Vec::new(), true);
        let is_tied = |at: usize| at + 1 < phrase.end && self.follows_hyphen[at + 1];
        for position in phrase.clone().take_while(|&at| is_tied(at) || !self.role_at(at).is_stop()) {
            if is_tied(position) {
                // Both parts of `arcs-boutants` inflect.
                is_plain &= grammar.has_capitals || !self.lemmas.is_inflected[self.forms[position].id()];
                continue;
            }
            let reading =
                self.reading_at(position).filter(|reading| is_plain && reading.class != WordClass::Verb);
            words.push(reading.map(|reading| Word { position, reading }));
            is_plain = true;
        }
        words
    }

    /// A phrase in the nominative. `written` is its text at `phrase`, in any casing.
    pub(super) fn nominative(
        &self,
        grammar: &Grammar,
        (phrase, written): (Range<usize>, &str),
        agreement: &Agreement,
        is_plural: bool,
    ) -> Option<String> {
        let (analyzer, mut spans) = (&self.corpus_index.analyzer, Vec::new());
        analyzer.find_words(written, |span| spans.push(span));
        let cell = Nominative { gender: self.gender(grammar, agreement), is_plural };
        let mut words = [&agreement.modifiers[..], &[agreement.head]].concat();
        words.sort_by_key(|word| word.position);
        let mut text = written.to_owned();
        for Word { position, reading } in words.iter().rev() {
            if !reading.cells.has(cell) || grammar.paradigms[reading.paradigm].has_bare_citation {
                let span = spans.get(position - phrase.start).filter(|_| spans.len() == phrase.len())?;
                let folded =
                    analyzer.fold(&self.corpus_index.vocabulary().forms[self.forms[*position].id()].text);
                let word =
                    respell(analyzer, &written[span.clone()], &grammar.inflect(&folded, reading, cell));
                text.replace_range(span.clone(), &word);
            }
        }
        Some(text)
    }

    /// Of the genders in which a phrase agrees, the one that its head most often has in the corpus.
    fn gender(&self, grammar: &Grammar, agreement: &Agreement) -> usize {
        let is_possible = |&gender: &usize| agreement.cells.meets(Cells::of_gender(gender));
        let possible: Vec<usize> = (0..grammar.genders).filter(is_possible).collect();
        if possible.len() == 1 || agreement.modifiers.is_empty() {
            return possible.first().copied().unwrap_or_default();
        }
        let noun = self.lemma_at(agreement.head.position);
        let mut votes = self.gender_votes(grammar, noun);
        // A compound has the gender of its last part.
        if grammar.paradigms[agreement.modifiers[0].reading.paradigm].has_bare_citation {
            let folded = &self.lemmas[noun].folded;
            let cuts = folded.char_indices().rev().skip(GENDER.min_part_letters - 1).map(|(at, _)| at);
            let parts = cuts.filter(|&at| at > 1).filter_map(|at| self.lemmas.find(&folded[at..]));
            let of_part = parts.last().map(|part| self.gender_votes(grammar, part)).unwrap_or_default();
            votes[argmax(&of_part)] += GENDER.part_votes.min(of_part[argmax(&of_part)]);
        }
        for (rank, &gender) in grammar.paradigms[agreement.head.reading.paradigm].genders.iter().enumerate() {
            votes[gender] += GENDER.paradigm_votes / (rank + 1) as f32;
        }
        possible[argmax(&possible.iter().map(|&gender| votes[gender]).collect::<Vec<_>>())]
    }

    /// How often the article and the adjective before a noun allow each gender.
    fn gender_votes(&self, grammar: &Grammar, noun: u32) -> [f32; MAX_GENDERS] {
        let mut votes = [0.0; MAX_GENDERS];
        let is_adverb = |word: &Reading, position: usize| {
            let is_bare =
                word.class == WordClass::Adjective && grammar.paradigms[word.paradigm].has_bare_citation;
            is_bare && (word.cells.is_empty() || !self.lemmas.is_inflected[self.forms[position].id()])
        };
        let positions = self.positions(noun);
        for &position in positions.iter().step_by(positions.len().div_ceil(SAMPLES.gender).max(1)) {
            let mut at = position as usize;
            // The article of `het corruptie-onderzoek` is that of its last part.
            if self.follows_hyphen.get(at + 1) == Some(&true) {
                continue;
            }
            let Some(mut cells) = self.reading_at(at).map(|reading| reading.cells) else { continue };
            while self.follows_hyphen[at] {
                at -= 1;
            }
            let mut is_shown = false;
            for class in [WordClass::Adjective, WordClass::Article] {
                let before = self.continues(at).then(|| self.reading_at(at - 1)).flatten();
                if let Some(before) =
                    before.filter(|before| before.class == class && !is_adverb(before, at - 1))
                {
                    (cells, at, is_shown) = (cells & before.cells, at - 1, true);
                }
            }
            for (gender, votes) in votes.iter_mut().enumerate().take(grammar.genders).filter(|_| is_shown) {
                let allows = |number: Cells| cells.meets(number & Cells::of_gender(gender));
                let plural = if allows(Cells::PLURAL) && cells.meets(Cells::SINGULAR) {
                    GENDER.plural_votes
                } else {
                    0.0
                };
                *votes += if allows(Cells::SINGULAR) { 1.0 } else { plural };
            }
        }
        votes
    }
}

/// The head at one end, and the words beside it as long as they agree: `éoliennes flottantes`, `uudessa ikkunassa`.
fn run_of_agreeing_words(grammar: &Grammar, words: &[Option<Word>]) -> Option<Agreement> {
    let mut words = words.to_vec();
    if grammar.has_head_last {
        words.reverse();
    }
    let mut found = Agreement::of((*words.first()?)?);
    for word in words[1..].iter().map_while(|word| *word) {
        let is_dependent = word.reading.class == WordClass::Noun
            && (found.cells & word.reading.cells).without(grammar.genitive).is_empty();
        if is_dependent || !found.add(word) {
            break;
        }
    }
    // Before a head that comes last, any other word must be a genitive: `palauttaa arvon` is no noun phrase.
    let mut others = words.iter().skip(1 + found.modifiers.len()).filter(|_| grammar.has_head_last);
    others.all(|word| word.is_some_and(|word| word.reading.cells.meets(grammar.genitive))).then_some(found)
}

/// The first noun, with the adjectives before it and, in some languages, after it.
fn noun_with_adjectives(grammar: &Grammar, words: &[Option<Word>]) -> Option<Agreement> {
    let of_class =
        |at: usize, class| words.get(at).copied().flatten().filter(|word| word.reading.class == class);
    let adjective = |at: usize| of_class(at, WordClass::Adjective);
    let count =
        (0..words.len()).take_while(|&at| grammar.has_adjectives_before && adjective(at).is_some()).count();
    let headed_at = |at: usize| {
        let mut found = Agreement::of(words[at]?);
        // An adverb has no ending: `automatisch erstellter Index`.
        let mut before = (0..at).filter_map(adjective).filter(|word| !word.reading.cells.is_empty());
        before.all(|word| found.add(word)).then_some((at, found))
    };
    let mut substantives =
        (0..count).rev().filter(|&at| adjective(at).is_some_and(|word| word.reading.is_substantive));
    let noun = of_class(count, WordClass::Noun).and_then(|_| headed_at(count));
    let (head, mut found) = noun.or_else(|| substantives.find_map(headed_at))?;
    for at in (head + 1..words.len()).filter(|_| grammar.has_adjectives_after) {
        let Some(word) = adjective(at) else { break };
        let next = of_class(at + 1, WordClass::Noun);
        let is_of_dependent =
            next.is_some_and(|next| next.reading.cells.meets(word.reading.cells & grammar.genitive));
        if is_of_dependent || !found.add(word) {
            break;
        }
    }
    Some(found)
}
