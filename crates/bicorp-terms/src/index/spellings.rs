//! The distinct folded spellings of a corpus, its dictionary and the words that were asked for.

use bicorp_index::CorpusIndex;
use bicorp_text::Analyzer;
use foldhash::HashMap;
use rayon::prelude::*;

use super::inflection::WordForm;
use super::roles::{Role, Roles};

/// One word of the dictionary, and a unit of the other language that it translates to.
pub(super) struct Headword<'a> {
    pub text: &'a str,
    pub translation: u32,
}

#[derive(Default)]
pub(super) struct Spellings<'a> {
    pub ids: HashMap<String, usize>,
    pub all: Vec<WordForm>,
    /// The casings of each spelling, and their frequencies.
    pub casings: Vec<Vec<(&'a str, u32)>>,
    /// The spelling of each form of the corpus's vocabulary.
    pub of_form: Vec<usize>,
    /// The stem of each spelling in that vocabulary.
    pub terms: Vec<Option<u32>>,
    pub asked: Vec<usize>,
    /// Spellings, each with the lemma that a tagger or a table gives it.
    pub tagged: Vec<(usize, usize)>,
}

impl<'a> Spellings<'a> {
    pub fn new(
        index: &'a CorpusIndex,
        roles: &Roles,
        headwords: &[Headword<'a>],
        asked: &[&'a str],
    ) -> Spellings<'a> {
        let (analyzer, vocabulary) = (&index.analyzer, index.vocabulary());
        let mut spellings = Spellings::default();
        spellings.ids.reserve(vocabulary.forms.len());
        let folded: Vec<String> = vocabulary.forms.par_iter().map(|form| analyzer.fold(&form.text)).collect();
        for (form, folded) in vocabulary.forms.iter().zip(folded) {
            let id = spellings.add(folded, &form.text, form.count);
            spellings.terms[id] = Some(form.term);
            spellings.of_form.push(id);
        }
        spellings.count_articles(index, roles);
        for &Headword { text, translation } in headwords {
            spellings.add_words(analyzer, text, |spellings, id, _| {
                spellings.all[id].translations.push(translation)
            });
        }
        for text in asked {
            spellings.add_words(analyzer, text, |spellings, id, word| {
                spellings.all[id].is_asked |= word.len() == text.trim().len();
                spellings.asked.push(id);
            });
        }
        for (at, form) in vocabulary.forms.iter().enumerate() {
            if let Some(lemma) = analyzer.lemma(&form.text) {
                let id = spellings.add(analyzer.fold(lemma), lemma, 0);
                spellings.all[id].is_given = true;
                spellings.tagged.push((spellings.of_form[at], id));
            }
        }
        let Spellings { all, casings, terms, .. } = &mut spellings;
        all.par_iter_mut().zip(terms).zip(casings).for_each(|((spelling, term), casings)| {
            if term.is_none() {
                let (stem, is_stop) = analyzer.term(casings[0].0);
                *term = vocabulary.find(&stem, is_stop);
            }
            let is_capitals =
                |text: &str| text.contains(char::is_uppercase) && !text.contains(char::is_lowercase);
            spelling.is_acronym = casings.iter().all(|casing| is_capitals(casing.0));
            spelling.is_stop = term.is_some_and(|term| vocabulary.terms[term as usize].is_stop);
        });
        spellings
    }

    fn add(&mut self, folded: String, text: &'a str, count: u32) -> usize {
        let id = *self.ids.entry(folded).or_insert_with_key(|folded| {
            self.all.push(WordForm { folded: folded.clone(), ..WordForm::default() });
            self.casings.push(Vec::new());
            self.terms.push(None);
            self.all.len() - 1
        });
        self.all[id].count += count;
        self.all[id].lower_case_count += if text.starts_with(char::is_lowercase) { count } else { 0 };
        if count > 0 || self.casings[id].last() != Some(&(text, 0)) {
            self.casings[id].push((text, count));
        }
        id
    }

    /// Adds the words of a text, and calls `added` with each.
    fn add_words(
        &mut self,
        analyzer: &Analyzer,
        text: &'a str,
        mut added: impl FnMut(&mut Self, usize, &str),
    ) {
        analyzer.find_words(text, |word| {
            let id = self.add(analyzer.fold(&text[word.clone()]), &text[word.clone()], 0);
            added(self, id, &text[word]);
        });
    }

    fn count_articles(&mut self, index: &CorpusIndex, roles: &Roles) {
        let is_article = |&id: &usize| roles.of(&self.all[id].folded, false) == Role::Article;
        let is_article: Vec<bool> = self.of_form.iter().map(is_article).collect();
        let mut counts = vec![0; self.of_form.len()];
        for document in 0..index.len() {
            for words in index.tokens.forms(document).windows(2) {
                counts[words[1].id()] += u32::from(is_article[words[0].id()]);
            }
        }
        self.of_form.iter().zip(counts).for_each(|(&id, count)| self.all[id].after_articles += count);
    }
}
