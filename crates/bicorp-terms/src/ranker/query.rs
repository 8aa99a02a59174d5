//! A term to translate. The source corpus need not have it, nor even its words.

use std::borrow::Cow;

use crate::index::LemmaIndex;
use crate::index::expressions::Expression;
use crate::problem::Problem;

pub(crate) struct Query<'a> {
    /// Without lemmas if a word has none.
    pub expression: Cow<'a, Expression>,
    /// Its content words.
    pub words: Vec<Word<'a>>,
    /// The candidates that the dictionary gives for it.
    pub listed: &'a [usize],
}

#[derive(Clone)]
pub(crate) struct Word<'a> {
    pub lemma: Option<u32>,
    pub folded: Cow<'a, str>,
}

impl<'a> Word<'a> {
    pub fn of_lemma(index: &'a LemmaIndex, lemma: u32) -> Word<'a> {
        Word { lemma: Some(lemma), folded: Cow::Borrowed(&index.lemmas[lemma].folded) }
    }
}

impl<'a> Query<'a> {
    pub fn new(problem: &'a Problem, expression: &'a Expression) -> Query<'a> {
        Query::of_expression(problem, Cow::Borrowed(expression))
    }

    fn of_expression(problem: &'a Problem, expression: Cow<'a, Expression>) -> Query<'a> {
        let words = expression.lemmas.iter().map(|&lemma| Word::of_lemma(&problem.sides.source, lemma));
        let listed = problem.listed(&expression.lemmas).unwrap_or_default();
        Query { words: words.collect(), listed, expression }
    }

    pub fn of_words(problem: &'a Problem, words: &[Word<'a>]) -> Query<'a> {
        match words.iter().map(|word| word.lemma).collect::<Option<Vec<u32>>>() {
            Some(lemmas) => Query::of_expression(problem, Cow::Owned(problem.sides.source.find(&lemmas))),
            None => Query { expression: Cow::default(), words: words.to_vec(), listed: &[] },
        }
    }

    /// A text that the problem was not built for.
    pub fn of_text(problem: &'a Problem, text: &str) -> Query<'a> {
        Query::of_words(problem, &words_of(&problem.sides.source, text))
    }

    pub fn is_phrase(&self) -> bool {
        self.words.len() > 1
    }

    /// Its lemma, if it is one word and has one.
    pub fn lemma(&self) -> Option<u32> {
        self.words.first().filter(|_| !self.is_phrase())?.lemma
    }
}

/// A text's content words. An inflection that the corpus lacks stands for the commonest spelling with its stem.
pub(crate) fn words_of<'a>(index: &'a LemmaIndex, text: &str) -> Vec<Word<'a>> {
    if let Some(key) = index.key(text) {
        return key.into_iter().map(|lemma| Word::of_lemma(index, lemma)).collect();
    }
    let (analyzer, vocabulary) = (&index.corpus_index.analyzer, index.corpus_index.vocabulary());
    let words = analyzer.words(text);
    let content = words.iter().filter(|word| !word.is_stop).filter_map(|word| {
        let folded = analyzer.fold(&text[word.span.clone()]);
        let by_stem = || {
            let term = &vocabulary.terms[vocabulary.find(&word.term, false)? as usize];
            Some(index.lemmas.of_form[term.form as usize])
        };
        match index.lemmas.find(&folded).or_else(by_stem) {
            Some(lemma) => (!index.roles[lemma as usize].is_stop()).then(|| Word::of_lemma(index, lemma)),
            None => Some(Word { lemma: None, folded: Cow::Owned(folded) }),
        }
    });
    content.collect()
}
