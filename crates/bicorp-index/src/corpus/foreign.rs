//! The text of a corpus that is in the other corpus's language.

use bicorp_math::mean;
use bicorp_text::{Analyzer, StopWordIdentifier, Token, Tokens, WordLanguage, is_foreign_passage};
use rayon::prelude::*;

use crate::parameters::FOREIGN;

/// Where a corpus has text in the other language. The default stands for next to none.
#[derive(Default)]
pub struct ForeignText {
    /// The share of sampled passages that are in the other language.
    pub share: f64,
    /// The language of each form.
    languages: Vec<WordLanguage>,
}

impl ForeignText {
    /// `tokens` were analysed by `own`.
    pub(crate) fn new(tokens: &Tokens, own: &Analyzer, other: &Analyzer) -> ForeignText {
        let Some(identifier) = StopWordIdentifier::new(own, other) else {
            return ForeignText::default();
        };
        let (forms, documents) = (&tokens.vocabulary.forms, 0..tokens.starts().len() - 1);
        let passages = documents.flat_map(|document| tokens.forms(document).chunks(FOREIGN.passage_words));
        let step = tokens.total().div_ceil(FOREIGN.passages * FOREIGN.passage_words).max(1);
        let language = |token: &Token| identifier.of(&forms[token.id()].text);
        let is_foreign = |passage: &[Token]| is_foreign_passage(passage.iter().map(language));
        let share = mean(passages.step_by(step).map(is_foreign).map(f64::from));
        if share < FOREIGN.min_share {
            return ForeignText::default();
        }
        ForeignText { share, languages: forms.par_iter().map(|form| identifier.of(&form.text)).collect() }
    }

    /// Whether a form is a stop word of the other language only.
    #[inline]
    pub(super) fn has_form(&self, form: usize) -> bool {
        self.languages.get(form) == Some(&WordLanguage::Other)
    }

    /// Whether a passage, given by its forms, is in the other language.
    pub fn has_passage(&self, forms: &[Token]) -> bool {
        is_foreign_passage(forms.iter().map_while(|form| self.languages.get(form.id()).copied()))
    }
}
