//! The irregular forms of a language, which no stemmer brings to their lemmas.

use foldhash::HashMap;

use crate::language::Rules;

/// All its words are folded.
#[derive(Default)]
pub(crate) struct IrregularForms {
    lemmas: Vec<String>,
    of_form: HashMap<String, usize>,
    /// The lemma's stem, for the stem of each form that is inflected in turn, as `women` is in `women's`.
    stems: HashMap<String, String>,
}

impl IrregularForms {
    pub fn new(
        rules: &Rules,
        fold: impl Fn(&str) -> String,
        stem: impl Fn(String) -> String,
    ) -> IrregularForms {
        let mut irregular = IrregularForms::default();
        for (number, paradigm) in rules.irregular.iter().enumerate() {
            let lemma = fold(&paradigm.lemma);
            for form in &paradigm.forms {
                irregular.of_form.entry(fold(form)).or_insert(number);
            }
            irregular
                .stems
                .extend(paradigm.inflected.iter().map(|form| (stem(fold(form)), stem(lemma.clone()))));
            irregular.lemmas.push(lemma);
        }
        rules.exceptions.iter().for_each(|word| _ = irregular.of_form.remove(&fold(word)));
        irregular.lemmas.iter().for_each(|lemma| _ = irregular.of_form.remove(lemma));
        irregular
    }

    pub fn lemma(&self, form: &str) -> Option<&str> {
        self.of_form.get(form).map(|&number| self.lemmas[number].as_str())
    }

    /// A stem itself, unless it is that of an irregular form.
    pub fn regular_stem(&self, stem: String) -> String {
        self.stems.get(&stem).cloned().unwrap_or(stem)
    }
}
