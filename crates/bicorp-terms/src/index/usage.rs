//! An expression as a glossary shows it: its dictionary form, its variants and a sentence that uses it.

use std::collections::BTreeMap;
use std::ops::Range;

use bicorp_index::PartOfSpeech;
use serde::{Deserialize, Serialize};

use super::LemmaIndex;
use super::expressions::{Expression, Occurrence};
use super::grammar::Role;
use super::lemmas::usual_case;
use crate::index::parameters::{PRESENTATION, SAMPLES};

/// A term and its use in one corpus.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Usage {
    /// Its dictionary form, or the term as it was asked.
    pub text: String,
    /// Its occurrences in all variants.
    pub frequency: usize,
    /// The usual part of speech of its head word, if the corpus is tagged.
    pub part_of_speech: Option<PartOfSpeech>,
    /// Its other spellings and inflections in the corpus, most frequent first.
    pub variants: Vec<String>,
    /// A sentence that uses it.
    pub example: Option<Citation>,
    /// The abbreviations that the corpus defines for it, the most often defined first.
    #[serde(default)]
    pub abbreviations: Vec<String>,
    /// Whether `text` was built by rules of grammar, since the corpus has only other inflections.
    #[serde(default)]
    pub is_built: bool,
}

impl Usage {
    /// Shows it under the user's own spelling.
    pub(crate) fn rename(&mut self, text: &str) {
        self.variants.retain(|variant| variant != text);
        text.clone_into(&mut self.text);
        self.is_built = false;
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
    casings: BTreeMap<String, u32>,
    count: u32,
    words: usize,
    inflected_words: usize,
}

impl LemmaIndex<'_> {
    pub fn usage(&self, expression: &Expression) -> Usage {
        let mut variants = self.variants(expression);
        // Of two that are as frequent, the one with fewer words is the term, and the other has an article too.
        variants.sort_by_key(|variant| (std::cmp::Reverse(variant.count), variant.words));
        let shown = |variant: &Variant| {
            usual_case(&variant.casings.iter().map(|(text, &count)| (&**text, count)).collect::<Vec<_>>())
        };
        let weight = |variant: &Variant| {
            variant.count as f32 / PRESENTATION.inflection_ratio.powi(variant.inflected_words as i32)
        };
        let best = variants.iter().rev().max_by(|one, other| weight(one).total_cmp(&weight(other)));
        let text = match best.filter(|_| expression.is_phrase()) {
            Some(variant) => shown(variant),
            None => {
                expression.lemmas.iter().map(|&lemma| &*self.lemmas[lemma].text).collect::<Vec<_>>().join(" ")
            }
        };
        let fold = |text: &str| self.corpus_index.analyzer.fold(text);
        let others = variants.iter().map(shown).filter(|variant| fold(variant) != fold(&text));
        let occurrences = expression.sample(SAMPLES.examples);
        let example =
            occurrences.min_by(|&one, &other| self.example_cost(one).total_cmp(&self.example_cost(other)));
        Usage {
            frequency: expression.count(),
            part_of_speech: self.part_of_speech(expression),
            variants: others.take(PRESENTATION.max_variants).collect(),
            example: example.map(|occurrence| self.citation(occurrence)),
            abbreviations: self
                .abbreviations_of(&expression.lemmas)
                .map(|short| short.text.clone())
                .collect(),
            is_built: false,
            text,
        }
    }

    fn variants(&self, expression: &Expression) -> Vec<Variant> {
        let mut variants: BTreeMap<String, Variant> = BTreeMap::new();
        for occurrence in expression.sample(SAMPLES.variants) {
            let (positions, text) = (occurrence.positions(), self.text_of(occurrence).replace('’', "'"));
            let variant = variants.entry(self.corpus_index.analyzer.fold(&text)).or_default();
            variant.count += 1;
            variant.words = positions.len();
            variant.inflected_words =
                positions.filter(|&at| self.lemmas.is_inflected[self.forms[at].id()]).count();
            *variant.casings.entry(text).or_default() += 1;
        }
        variants.into_values().collect()
    }

    /// The text of an occurrence.
    pub fn text_of(&self, occurrence: Occurrence) -> String {
        let Range { start, end } = occurrence.positions();
        self.text(start, self.span(start).start..self.span(end - 1).end)
    }

    /// Some bytes of the title or text that holds a position, on one line.
    fn text(&self, position: usize, bytes: Range<usize>) -> String {
        let sentence = &self.sentences[self.sentence_at(position)];
        let mut line = String::new();
        for c in self.corpus_index.part(sentence.document, sentence.in_title)[bytes].chars() {
            if !(c.is_whitespace() && line.ends_with(' ')) {
                line.push(if c.is_whitespace() { ' ' } else { c });
            }
        }
        line
    }

    /// How far an occurrence's sentence is from a good example: one of middling length, and prose rather than a
    /// table or a heading.
    fn example_cost(&self, occurrence: Occurrence) -> f32 {
        let positions = self.sentence_positions(self.sentence_at(occurrence.positions().start));
        let share = |test: &dyn Fn(usize) -> bool| {
            let words = positions.clone().take(PRESENTATION.cited_words);
            words.clone().filter(|&at| test(at)).count() as f32 / words.len() as f32
        };
        let symbols_and_breaks =
            share(&|at| self.role_at(at) == Role::Symbol) + share(&|at| !self.continues(at));
        (positions.len() as f32 / PRESENTATION.example_words).ln().abs()
            + PRESENTATION.prose_weight * (symbols_and_breaks - share(&|at| self.role_at(at).is_stop()))
    }

    pub fn citation(&self, occurrence: Occurrence) -> Citation {
        let Range { start, end } = occurrence.positions();
        let number = self.sentence_at(start);
        let (sentence, words) = (&self.sentences[number], self.sentence_positions(number));
        let term = self.span(start).start..self.span(end - 1).end;
        let (lead, first) = match start - words.start > PRESENTATION.cited_words {
            true => ("… ", self.span(start - PRESENTATION.cited_words).start),
            false => ("", sentence.span.start.min(term.start)),
        };
        let (trail, last) = match words.end - end > PRESENTATION.cited_words {
            true => (" …", self.span(end + PRESENTATION.cited_words - 1).end),
            false => ("", sentence.span.end.max(term.end)),
        };
        Citation {
            document: self.corpus_index.documents()[sentence.document].id.clone(),
            before: format!("{lead}{}", self.text(start, first..term.start)),
            after: format!("{}{trail}", self.text(start, term.end..last)),
            term: self.text(start, term),
        }
    }
}
