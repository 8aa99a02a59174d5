//! The ways in which an expression is written.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::LemmaIndex;
use super::expressions::{Expression, Occurrence};
use super::lemmas::usual_case;
use super::paradigms::{Cells, WordClass};
use crate::index::parameters::SAMPLES;

/// The occurrences of an expression that differ only in case.
pub(super) struct Variant {
    /// In its usual casing.
    pub text: String,
    pub folded: String,
    /// One of them.
    pub occurrence: Occurrence,
    pub count: u32,
    /// How many are a whole sentence, as a heading or a label is.
    pub headings: u32,
    /// How many follow an article that shows their number, and how many of those a singular one.
    pub after_articles: u32,
    pub after_singular_articles: u32,
    pub inflected_words: usize,
}

impl LemmaIndex<'_> {
    /// The variants among a sample of an expression's occurrences, most frequent first.
    pub(super) fn variants(&self, expression: &Expression) -> Vec<Variant> {
        // Occurrences with the same tokens are the same text, so only one of them is read.
        let token = |at: usize| (self.forms[at].id(), self.continues(at), self.follows_hyphen[at]);
        let key = |occurrence: &Occurrence| occurrence.positions().map(token);
        let mut sample: Vec<Occurrence> = expression.sample(SAMPLES.variants).collect();
        sample.sort_by(|one, other| key(one).cmp(key(other)));

        let mut found: BTreeMap<String, (Variant, BTreeMap<String, u32>)> = BTreeMap::new();
        for alike in sample.chunk_by(|one, next| key(one).eq(key(next))) {
            let text = self.text_of(alike[0]).replace('’', "'");
            let (variant, casings) = found
                .entry(self.corpus_index.analyzer.fold(&text))
                .or_insert_with_key(|folded| (self.variant(folded, alike[0]), BTreeMap::new()));
            *casings.entry(self.without_opening_capital(&text, alike[0]).into_owned()).or_default() +=
                alike.len() as u32;
            alike.iter().for_each(|&occurrence| self.count(variant, occurrence));
        }
        let cased = |(variant, casings): (Variant, BTreeMap<String, u32>)| {
            let casings: Vec<_> = casings.iter().map(|(text, &count)| (&**text, count)).collect();
            Variant { text: usual_case(&casings), ..variant }
        };
        let mut variants: Vec<Variant> = found.into_values().map(cased).collect();
        // Of two that are as frequent, the one with fewer words is the term, and the other has an article too.
        variants.sort_by_key(|variant| (Reverse(variant.count), variant.occurrence.positions().len()));
        variants
    }

    fn variant(&self, folded: &str, occurrence: Occurrence) -> Variant {
        let is_inflected = |&at: &usize| self.lemmas.is_inflected[self.forms[at].id()];
        Variant {
            text: String::new(),
            folded: folded.to_owned(),
            occurrence,
            count: 0,
            headings: 0,
            after_articles: 0,
            after_singular_articles: 0,
            inflected_words: occurrence.positions().filter(is_inflected).count(),
        }
    }

    fn count(&self, variant: &mut Variant, occurrence: Occurrence) {
        let positions = occurrence.positions();
        variant.count += 1;
        if !self.continues(positions.start) {
            let is_whole = || self.sentence_positions(self.sentence_at(positions.start)) == positions;
            variant.headings += u32::from(!self.continues(positions.end) && is_whole());
        } else if let Some(before) =
            self.reading_at(positions.start - 1).filter(|word| word.class == WordClass::Article)
        {
            let is_singular = !before.cells.meets(Cells::PLURAL);
            variant.after_articles += u32::from(is_singular || !before.cells.meets(Cells::SINGULAR));
            variant.after_singular_articles += u32::from(is_singular);
        }
    }

    /// A phrase without a capital that it has only for opening a sentence: `Bedingte Formatierung`.
    fn without_opening_capital<'t>(&self, text: &'t str, occurrence: Occurrence) -> Cow<'t, str> {
        let has_capital = |word: &str| word.contains(char::is_uppercase);
        let written = |at: usize| &*self.corpus_index.vocabulary().forms[self.forms[at].id()].text;
        let is_as_usual =
            |at: usize| has_capital(written(at)) == has_capital(&self.lemmas[self.lemma_at(at)].text);
        let (positions, mut letters) = (occurrence.positions(), text.chars());
        let is_opening = positions.len() > 1
            && !self.continues(positions.start)
            && !is_as_usual(positions.start)
            && !written(positions.start).chars().skip(1).any(char::is_uppercase)
            && positions.skip(1).all(is_as_usual);
        if !is_opening {
            return Cow::Borrowed(text);
        }
        // Folding knows the small letter of Turkish `I`.
        let first = self.corpus_index.analyzer.fold(&letters.next().into_iter().collect::<String>());
        Cow::Owned(first + letters.as_str())
    }
}
