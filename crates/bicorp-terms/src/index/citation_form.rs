//! Chooses the form under which a phrase is listed.
//!
//! Each variant votes for its own nominative, where the language has a table of paradigms, and otherwise for
//! itself, less for each inflected word.

use std::collections::BTreeMap;

use super::LemmaIndex;
use super::agreement::Agreement;
use super::paradigms::Cells;
use super::variants::Variant;
use crate::index::parameters::PRESENTATION;

/// A dictionary form.
pub(super) struct CitationForm {
    pub text: String,
    /// Whether neither the corpus nor the dictionary has it.
    pub is_built: bool,
}

impl LemmaIndex<'_> {
    /// The form of a phrase with these variants, if it has any.
    pub(super) fn citation_form(&self, variants: &[Variant]) -> Option<CitationForm> {
        let fold = |text: &str| self.corpus_index.analyzer.fold(text);
        let agreements: Vec<Option<Agreement>> =
            variants.iter().map(|variant| self.agreement_of(variant)).collect();
        let is_plural = is_plural(variants, &agreements);
        // A dependent's case is no inflection of the term, so `имя поля` is not measured against `имя в поле`.
        let is_linked =
            |variant: &Variant| variant.occurrence.positions().any(|at| self.role_at(at).is_stop());
        let least_inflected = [false, true].map(|has_link| {
            let alike = variants.iter().filter(|&variant| is_linked(variant) == has_link);
            alike.map(|variant| variant.inflected_words).min().unwrap_or_default()
        });

        // By folded form: its votes, and the rank and the text of the first variant that voted for it.
        let mut votes: BTreeMap<String, (f32, usize, String)> = BTreeMap::new();
        for (rank, (variant, agreement)) in variants.iter().zip(&agreements).enumerate() {
            let nominative = |is_plural: bool| {
                let (grammar, agreement) = (self.lemmas.grammar.as_ref()?, agreement.as_ref()?);
                let phrase = (variant.occurrence.positions(), &*variant.text);
                self.nominative(grammar, phrase, agreement, is_plural || !agreement.has_singular())
            };
            let is_headword = |text: &String| self.phrase_headwords.contains(&fold(text));
            let usual = nominative(is_plural);
            // The dictionary knows better whether a term is plural.
            let listed = match usual.clone().filter(is_headword) {
                None if rank == 0 && !self.phrase_headwords.is_empty() => {
                    nominative(!is_plural).filter(is_headword)
                }
                listed => listed,
            };
            let mut weight = variant.count as f32 + PRESENTATION.heading_weight * variant.headings as f32;
            if usual.is_none() {
                let inflected = variant.inflected_words - least_inflected[usize::from(is_linked(variant))];
                weight /= PRESENTATION.inflection_ratio.powi(inflected as i32);
            }
            let text = listed.or(usual).unwrap_or_else(|| variant.text.clone());
            votes.entry(fold(&text)).or_insert((0.0, rank, text)).0 += weight;
        }

        let forms = votes.into_iter().map(|(folded, (votes, rank, text))| {
            let attested = variants.iter().find(|variant| variant.folded == folded);
            let is_headword = self.phrase_headwords.contains(&folded);
            let is_built = attested.is_none() && !is_headword;
            let weight = if is_built { 1.0 / PRESENTATION.attested_ratio } else { 1.0 };
            let weight = if is_headword { PRESENTATION.headword_ratio } else { weight };
            let text = attested.map_or(text, |variant| variant.text.clone());
            (votes * weight, rank, CitationForm { text, is_built })
        });
        forms.max_by(|one, other| one.0.total_cmp(&other.0).then(other.1.cmp(&one.1))).map(|best| best.2)
    }

    fn agreement_of(&self, variant: &Variant) -> Option<Agreement> {
        let mut found = self.agreement(self.lemmas.grammar.as_ref()?, variant.occurrence.positions())?;
        // `un cours d'eau` is no plural.
        if 2 * variant.after_singular_articles > variant.after_articles {
            found.cells = found.cells & Cells::SINGULAR;
        }
        (!found.cells.is_empty()).then_some(found)
    }
}

/// Whether a term is used in the plural so often, and in the singular so seldom, that the plural is the term:
/// `droits de l'homme`.
fn is_plural(variants: &[Variant], agreements: &[Option<Agreement>]) -> bool {
    let count = |is_counted: fn(Cells) -> bool| -> f32 {
        let all = variants.iter().zip(agreements);
        let counted = all.filter(|(_, found)| found.as_ref().is_some_and(|found| is_counted(found.cells)));
        counted.map(|(variant, _)| variant.count as f32).sum()
    };
    let plurals = count(|cells| !cells.meets(Cells::SINGULAR));
    let singulars = count(|cells| !cells.meets(Cells::PLURAL));
    let either = count(|_| true) - plurals - singulars;
    plurals >= PRESENTATION.min_plurals.max(either) && plurals > PRESENTATION.plural_ratio * singulars
}
