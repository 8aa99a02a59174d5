//! An expression as a glossary shows it: its dictionary form, its variants and a sentence that uses it.

use std::ops::Range;

use bicorp_index::PartOfSpeech;
use serde::{Deserialize, Serialize};

use super::LemmaIndex;
use super::citation_form::CitationForm;
use super::expressions::{Expression, Occurrence};
use super::roles::Role;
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
    #[doc(hidden)]
    pub fn new(document: String, before: String, term: String, after: String) -> Citation {
        Citation { document, before, term, after }
    }

    /// The whole sentence.
    pub fn sentence(&self) -> String {
        format!("{}{}{}", self.before, self.term, self.after)
    }
}

impl LemmaIndex<'_> {
    pub fn usage(&self, expression: &Expression) -> Usage {
        let variants = self.variants(expression);
        let of_phrase = expression.is_phrase().then(|| self.citation_form(&variants)).flatten();
        let CitationForm { text, is_built } = of_phrase.unwrap_or_else(|| {
            let lemmas = || expression.lemmas.iter().map(|&lemma| &self.lemmas[lemma]);
            let text = lemmas().map(|lemma| &*lemma.text).collect::<Vec<_>>().join(" ");
            CitationForm { text, is_built: lemmas().any(|lemma| lemma.is_built) }
        });
        let folded = self.corpus_index.analyzer.fold(&text);
        let others =
            variants.into_iter().filter(|variant| variant.folded != folded).map(|variant| variant.text);
        let occurrences = expression.sample(SAMPLES.examples);
        let costs = occurrences.map(|occurrence| (self.example_cost(occurrence), occurrence));
        let example = costs.min_by(|one, other| one.0.total_cmp(&other.0)).map(|best| best.1);
        Usage {
            frequency: expression.count(),
            part_of_speech: self.part_of_speech(expression),
            variants: others.take(PRESENTATION.max_variants).collect(),
            example: example.map(|occurrence| self.citation(occurrence)),
            abbreviations: self
                .abbreviations_of(&expression.lemmas)
                .map(|short| short.text.clone())
                .collect(),
            is_built,
            text,
        }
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
        let words = positions.clone().take(PRESENTATION.cited_words);
        let unlike_prose = |at: usize| {
            let role = self.role_at(at);
            i32::from(role == Role::Symbol) + i32::from(!self.continues(at)) - i32::from(role.is_stop())
        };
        let share = words.clone().map(unlike_prose).sum::<i32>() as f32 / words.len() as f32;
        (positions.len() as f32 / PRESENTATION.example_words).ln().abs() + PRESENTATION.prose_weight * share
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
