//! The words of one corpus in their dictionary forms.

use bicorp_index::CorpusIndex;
use bicorp_math::members;
use bicorp_text::Analyzer;
use foldhash::HashMap;
use rayon::prelude::*;
use unicode_normalization::UnicodeNormalization;

use super::grammar::{Role, listed_role};
use super::inflection::{WordForm, bases};
use super::joining::{join_absent, join_reduced};
use crate::index::parameters::PRESENTATION;

/// A word with all its inflections.
#[derive(Debug)]
pub(crate) struct Lemma {
    /// As a dictionary would print it.
    pub text: String,
    pub folded: String,
    /// Its stem in the corpus's vocabulary. Only a word that was asked for can lack one.
    pub term: Option<u32>,
    pub is_stop: bool,
    pub count: u32,
}

pub(crate) struct Lemmas {
    pub all: Vec<Lemma>,
    /// The lemma of each form of the corpus's vocabulary.
    pub of_form: Vec<u32>,
    /// Whether each form is an inflection.
    pub is_inflected: Vec<bool>,
    of_spelling: HashMap<String, u32>,
}

/// One word of the dictionary, and a unit of the other language that it translates to.
pub(super) struct Headword<'a> {
    pub text: &'a str,
    pub translation: u32,
}

/// Collects the distinct folded spellings.
#[derive(Default)]
struct FormCollector<'a> {
    ids: HashMap<String, usize>,
    spellings: Vec<WordForm>,
    /// The casings of each spelling, and their frequencies.
    casings: Vec<Vec<(&'a str, u32)>>,
}

impl<'a> FormCollector<'a> {
    fn add(&mut self, analyzer: &Analyzer, text: &'a str, count: u32) -> usize {
        let id = *self.ids.entry(analyzer.fold(text)).or_insert_with_key(|folded| {
            self.spellings.push(WordForm { folded: folded.clone(), ..WordForm::default() });
            self.casings.push(Vec::new());
            self.spellings.len() - 1
        });
        self.spellings[id].count += count;
        self.casings[id].push((text, count));
        id
    }
}

impl Lemmas {
    /// The lemmas of a corpus, and those of the words in `asked`.
    pub(super) fn new(index: &CorpusIndex, headwords: &[Headword], asked: &[&str]) -> Lemmas {
        let (analyzer, vocabulary) = (&index.analyzer, index.vocabulary());
        let mut collector = FormCollector::default();
        let forms: Vec<usize> =
            vocabulary.forms.iter().map(|form| collector.add(analyzer, &form.text, form.count)).collect();
        let is_article =
            |spelling: &WordForm| listed_role(analyzer.language(), &spelling.folded) == Some(Role::Article);
        let articles: Vec<bool> = collector.spellings.iter().map(is_article).collect();
        for document in 0..index.len() {
            for words in index.tokens.forms(document).windows(2) {
                collector.spellings[forms[words[1].id()]].after_articles +=
                    u32::from(articles[forms[words[0].id()]]);
            }
        }
        for Headword { text, translation } in headwords {
            analyzer.find_words(text, |word| {
                let id = collector.add(analyzer, &text[word], 0);
                collector.spellings[id].translations.push(*translation);
            });
        }
        let mut asked_ids = Vec::new();
        for text in asked {
            analyzer.find_words(text, |word| {
                let is_alone = word.len() == text.trim().len();
                let id = collector.add(analyzer, &text[word], 0);
                collector.spellings[id].is_asked |= is_alone;
                asked_ids.push(id);
            });
        }
        let mut tagged = Vec::new();
        for (&id, form) in forms.iter().zip(&vocabulary.forms) {
            tagged.extend(analyzer.lemma(&form.text).map(|lemma| (id, collector.add(analyzer, lemma, 0))));
        }
        let FormCollector { ids, spellings, casings } = collector;

        let mut terms = vec![None; spellings.len()];
        forms.iter().zip(&vocabulary.forms).for_each(|(&id, form)| terms[id] = Some(form.term));
        for (term, casings) in terms.iter_mut().zip(&casings).filter(|(term, _)| term.is_none()) {
            let (stem, is_stop) = analyzer.term(casings[0].0);
            *term = vocabulary.find(&stem, is_stop);
        }
        let stemless = vocabulary.terms.len();
        let stems: Vec<usize> =
            terms.iter().map(|term| term.map_or(stemless, |term| term as usize)).collect();
        let families = &members(&stems, stemless + 1)[..stemless];
        let mut bases = bases(&spellings, families);
        let reduced: Vec<_> = casings.par_iter().map(|casings| analyzer.base(casings[0].0)).collect();
        join_reduced(&mut bases, &spellings, &ids, &reduced);
        // A tagger's lemmas overrule the guesses.
        tagged.iter().for_each(|&(_, lemma)| bases[lemma] = lemma);
        tagged.iter().for_each(|&(form, lemma)| bases[form] = lemma);
        for id in asked_ids {
            terms[id].inspect(|&term| join_absent(&mut bases, &spellings, id, &families[term as usize]));
        }

        let (mut all, mut of_base) = (Vec::new(), vec![None; spellings.len()]);
        let mut lemma_of = |(spelling, &base): (&WordForm, &usize)| {
            let id = *of_base[base].get_or_insert_with(|| {
                let is_stop = terms[base].is_some_and(|term| vocabulary.terms[term as usize].is_stop);
                let (text, folded) = (usual_case(&casings[base]), spellings[base].folded.clone());
                all.push(Lemma { text, folded, term: terms[base], is_stop, count: 0 });
                all.len() as u32 - 1
            });
            all[id as usize].count += spelling.count;
            id
        };
        let lemmas: Vec<u32> = spellings.iter().zip(&bases).map(&mut lemma_of).collect();
        Lemmas {
            all,
            of_form: forms.iter().map(|&id| lemmas[id]).collect(),
            is_inflected: forms.iter().map(|&id| bases[id] != id).collect(),
            of_spelling: ids.into_iter().map(|(folded, id)| (folded, lemmas[id])).collect(),
        }
    }

    /// The lemma of a folded spelling.
    pub fn find(&self, folded: &str) -> Option<u32> {
        self.of_spelling.get(folded).copied()
    }
}

impl std::ops::Index<u32> for Lemmas {
    type Output = Lemma;

    fn index(&self, lemma: u32) -> &Lemma {
        &self.all[lemma as usize]
    }
}

/// The casing for a glossary. Lower case is favoured, since headings capitalise any word.
pub(super) fn usual_case(casings: &[(&str, u32)]) -> String {
    let weight = |&(text, count): &(&str, u32)| {
        let is_lower = !text.chars().any(char::is_uppercase);
        (u64::from(count) * u64::from(if is_lower { PRESENTATION.capitals_ratio } else { 1 }), is_lower)
    };
    casings
        .iter()
        .rev()
        .max_by_key(|casings| weight(casings))
        .map_or_else(String::new, |(text, _)| text.nfc().collect())
}
