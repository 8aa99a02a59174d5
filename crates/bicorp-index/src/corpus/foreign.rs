//! The text of a corpus that is in the other corpus's language.

use bicorp_math::mean;
use bicorp_text::{StopWordIdentifier, Token, WordLanguage, are_foreign};
use rayon::prelude::*;

use super::index::CorpusIndex;

/// The share is judged on this many runs of this many words.
const SAMPLED_RUNS: usize = 1000;
const RUN_WORDS: usize = 20;

/// A smaller share is mostly quotations and chance, as English `war` and `die` are German stop words.
const LEAST_SHARE: f64 = 0.05;

/// The default is that of a corpus with next to none.
#[derive(Default)]
pub struct Foreign {
    pub share: f64,
    /// That of each form.
    tongues: Vec<WordLanguage>,
}

impl Foreign {
    pub fn new(own: &CorpusIndex, other: &CorpusIndex) -> Foreign {
        let Some(tongues) = StopWordIdentifier::new(&own.analyzer, &other.analyzer) else {
            return Foreign::default();
        };
        let forms = &own.vocabulary().forms;
        let runs = (0..own.len()).flat_map(|document| own.tokens.forms(document).chunks(RUN_WORDS));
        let step = own.tokens.total().div_ceil(SAMPLED_RUNS * RUN_WORDS).max(1);
        let is_foreign =
            |run: &[Token]| are_foreign(run.iter().map(|token| tongues.of(&forms[token.id()].text)));
        let share = mean(runs.step_by(step).map(is_foreign).map(f64::from));
        if share < LEAST_SHARE {
            return Foreign::default();
        }
        Foreign { share, tongues: forms.par_iter().map(|form| tongues.of(&form.text)).collect() }
    }

    /// Whether a form is a stop word of the other language only.
    pub fn has_form(&self, form: usize) -> bool {
        self.tongues.get(form) == Some(&WordLanguage::Other)
    }

    /// Whether a passage, given by its forms, is in the other language.
    pub fn has_passage(&self, forms: &[Token]) -> bool {
        are_foreign(forms.iter().map_while(|form| self.tongues.get(form.id()).copied()))
    }
}
