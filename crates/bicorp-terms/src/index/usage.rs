//! An expression as a glossary shows it: its dictionary form, its variants and a sentence that uses it.

use std::collections::BTreeMap;
use std::ops::Range;

use bicorp_index::PartOfSpeech;
use serde::{Deserialize, Serialize};

use super::Index;
use super::expressions::{Expression, Place};
use super::grammar::Role;
use super::lemmas::usual_case;

/// The occurrences that are read to choose a form, and to choose an example.
const READ_PLACES: usize = 500;
const EXAMPLE_PLACES: usize = 40;
/// An inflected word must make a phrase this many times as frequent to be shown, as in `human rights`.
const INFLECTION_HANDICAP: f32 = 8.0;
const MOST_VARIANTS: usize = 5;
/// The words of an ideal example, and the most that are cited on each side of a term.
const EXAMPLE_WORDS: f32 = 18.0;
const CITED_WORDS: usize = 40;

/// A term and its use in one corpus.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Usage {
    /// Its dictionary form, or the term as it was asked.
    pub text: String,
    /// Its occurrences in all variants.
    pub frequency: usize,
    /// The usual class of its head word, if the corpus is tagged.
    pub part_of_speech: Option<PartOfSpeech>,
    /// Its other spellings and inflections in the corpus, most frequent first.
    pub variants: Vec<String>,
    /// A sentence that uses it.
    pub example: Option<Citation>,
}

impl Usage {
    /// Calls it what the user does.
    pub(crate) fn rename(&mut self, text: &str) {
        self.variants.retain(|variant| variant != text);
        text.clone_into(&mut self.text);
    }
}

/// One occurrence of a term in its sentence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Citation {
    /// The id of its document.
    pub document: String,
    /// The sentence up to the term.
    pub before: String,
    /// The term as it is written there.
    pub term: String,
    /// The rest of the sentence.
    pub after: String,
}

impl Citation {
    /// The whole sentence.
    pub fn sentence(&self) -> String {
        format!("{}{}{}", self.before, self.term, self.after)
    }
}

/// The occurrences of an expression that differ only in case.
#[derive(Default)]
struct Variant {
    typed: BTreeMap<String, u32>,
    count: u32,
    inflected_words: usize,
}

impl Index<'_> {
    pub fn usage(&self, expression: &Expression) -> Usage {
        let mut variants = self.variants(expression);
        variants.sort_by_key(|variant| std::cmp::Reverse(variant.count));
        let shown = |variant: &Variant| {
            usual_case(&variant.typed.iter().map(|(text, &count)| (&**text, count)).collect::<Vec<_>>())
        };
        let weight = |variant: &Variant| {
            variant.count as f32 / INFLECTION_HANDICAP.powi(variant.inflected_words as i32)
        };
        let best = variants.iter().rev().max_by(|one, other| weight(one).total_cmp(&weight(other)));
        let text = match best.filter(|_| expression.is_phrase()) {
            Some(variant) => shown(variant),
            None => {
                expression.lemmas.iter().map(|&lemma| &*self.lemmas[lemma].text).collect::<Vec<_>>().join(" ")
            }
        };
        let fold = |text: &str| self.collection.analyzer.fold(text);
        let others = variants.iter().map(shown).filter(|variant| fold(variant) != fold(&text));
        let places = expression.spread(EXAMPLE_PLACES);
        let example = places.min_by(|&one, &other| self.awkwardness(one).total_cmp(&self.awkwardness(other)));
        Usage {
            frequency: expression.count(),
            part_of_speech: self.part_of_speech(expression),
            variants: others.take(MOST_VARIANTS).collect(),
            example: example.map(|place| self.citation(place)),
            text,
        }
    }

    fn variants(&self, expression: &Expression) -> Vec<Variant> {
        let mut variants: BTreeMap<String, Variant> = BTreeMap::new();
        for place in expression.spread(READ_PLACES) {
            let (positions, text) = (place.positions(), self.text_of(place).replace('’', "'"));
            let variant = variants.entry(self.collection.analyzer.fold(&text)).or_default();
            variant.count += 1;
            variant.inflected_words =
                positions.filter(|&at| self.lemmas.is_inflected[self.forms[at].id()]).count();
            *variant.typed.entry(text).or_default() += 1;
        }
        variants.into_values().collect()
    }

    /// What stands at a place.
    pub fn text_of(&self, place: Place) -> String {
        let Range { start, end } = place.positions();
        self.text(start, self.span(start).start..self.span(end - 1).end)
    }

    /// Some bytes of the title or text that holds a position, on one line.
    fn text(&self, position: usize, bytes: Range<usize>) -> String {
        let sentence = &self.sentences[self.sentence_at(position)];
        let mut line = String::new();
        for c in self.collection.part(sentence.document, sentence.in_title)[bytes].chars() {
            if !(c.is_whitespace() && line.ends_with(' ')) {
                line.push(if c.is_whitespace() { ' ' } else { c });
            }
        }
        line
    }

    /// How far a place's sentence is from a good example: one of middling length, and prose rather than a
    /// table or a heading.
    fn awkwardness(&self, place: Place) -> f32 {
        let positions = self.sentence_positions(self.sentence_at(place.positions().start));
        let share = |test: &dyn Fn(usize) -> bool| {
            let words = positions.clone().take(CITED_WORDS);
            words.clone().filter(|&at| test(at)).count() as f32 / words.len() as f32
        };
        let clutter = share(&|at| self.role_at(at) == Role::Symbol) + share(&|at| !self.runs_on(at));
        (positions.len() as f32 / EXAMPLE_WORDS).ln().abs()
            + 2.0 * (clutter - share(&|at| self.role_at(at).is_stop()))
    }

    pub fn citation(&self, place: Place) -> Citation {
        let Range { start, end } = place.positions();
        let number = self.sentence_at(start);
        let (sentence, words) = (&self.sentences[number], self.sentence_positions(number));
        let term = self.span(start).start..self.span(end - 1).end;
        let (lead, first) = match start - words.start > CITED_WORDS {
            true => ("… ", self.span(start - CITED_WORDS).start),
            false => ("", sentence.span.start.min(term.start)),
        };
        let (trail, last) = match words.end - end > CITED_WORDS {
            true => (" …", self.span(end + CITED_WORDS - 1).end),
            false => ("", sentence.span.end.max(term.end)),
        };
        Citation {
            document: self.collection.documents()[sentence.document].id.clone(),
            before: format!("{lead}{}", self.text(start, first..term.start)),
            after: format!("{}{trail}", self.text(start, term.end..last)),
            term: self.text(start, term),
        }
    }
}
