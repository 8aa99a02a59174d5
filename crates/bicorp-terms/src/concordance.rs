//! `concordance`: a term and its translations in their sentences.

use bicorp_base::{Both, Error, Progress, Result, check_positive};
use bicorp_index::{CorpusPair, Decision};
use bicorp_text::Segmentation;
use serde::Serialize;

use crate::decisions::prepare;
use crate::glossary::{GlossaryEntry, Standing};
use crate::index::LemmaIndex;
use crate::index::expressions::Expression;
use crate::index::usage::{Citation, Usage};
use crate::problem::Problem;
use crate::ranker::Ranker;
use crate::ranker::query::words_of;

/// How much of a concordance to show.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ConcordanceOptions {
    /// The most citations of the term, and of each translation.
    pub lines: usize,
    /// The most translations.
    pub candidates: usize,
    /// Earlier decisions, as for `terms`.
    pub decisions: Vec<Decision>,
    /// How documents are cut into sentences.
    pub segmentation: Segmentation,
    /// Translations to show. If there are any, none is searched for, which takes most of the time.
    pub translations: Vec<String>,
}

impl Default for ConcordanceOptions {
    fn default() -> Self {
        ConcordanceOptions {
            lines: 8,
            candidates: 3,
            decisions: Vec::new(),
            segmentation: Segmentation::default(),
            translations: Vec::new(),
        }
    }
}

impl ConcordanceOptions {
    pub(crate) fn validate(&self) -> Result<()> {
        check_positive("the number of lines", self.lines)?;
        check_positive("the number of candidates", self.candidates)
    }
}

/// A source term and its translations, each in use.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Concordance {
    /// The term.
    pub source: TermLines,
    /// Its translations, best first.
    pub translations: Vec<TermLines>,
}

/// Citations of one term, spread over its corpus.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TermLines {
    /// The term, its frequency and its variants.
    #[serde(flatten)]
    pub usage: Usage,
    /// For a translation, the probability that it is right.
    pub confidence: Option<f32>,
    /// For a translation, whether it was accepted, listed or only proposed.
    pub standing: Option<Standing>,
    /// In the order of the corpus.
    pub lines: Vec<Citation>,
}

/// Shows a term of the source corpus, in any inflection, and its likeliest translations. For many terms, fit a
/// [`TermRanker`](crate::TermRanker) once.
///
/// # Errors
/// If a corpus lacks the term or a given translation, a count is 0, or the decisions were made for other
/// languages.
pub fn concordance(
    pair: &CorpusPair,
    term: &str,
    options: &ConcordanceOptions,
    progress: &dyn Progress,
) -> Result<Concordance> {
    options.validate()?;
    let decisions = prepare(pair, &options.decisions)?;
    let problem = Problem::new(pair, &[term], &decisions, options.segmentation);
    cite(&problem, term, options, || {
        Ranker::fit(&problem, progress).entry(&problem, term, &decisions, options.candidates)
    })
}

/// `translate` is called only if the term occurs and the options give no translation.
pub(crate) fn cite(
    problem: &Problem,
    term: &str,
    options: &ConcordanceOptions,
    translate: impl FnOnce() -> GlossaryEntry,
) -> Result<Concordance> {
    let Both { source, target } = &problem.sides;
    let lines = |index: &LemmaIndex, found: &Expression| {
        found.sample(options.lines).map(|occurrence| index.citation(occurrence)).collect()
    };
    let attested = |index: &LemmaIndex, text: &str| match find(index, text) {
        found if found.count() == 0 => {
            Err(Error::term_not_found(text.to_owned(), index.corpus_index.corpus.name.clone()))
        }
        found => Ok(TermLines {
            usage: index.usage(&found),
            confidence: None,
            standing: None,
            lines: lines(index, &found),
        }),
    };
    let source_lines = attested(source, term)?;
    if !options.translations.is_empty() {
        let translations = options.translations.iter().map(|text| attested(target, text));
        return Ok(Concordance { source: source_lines, translations: translations.collect::<Result<_>>()? });
    }
    let candidates = translate().candidates;
    let translations = candidates.into_iter().map(|candidate| TermLines {
        lines: lines(target, &find_usage(target, &candidate.target)),
        usage: candidate.target,
        confidence: candidate.confidence,
        standing: Some(candidate.standing),
    });
    Ok(Concordance { source: source_lines, translations: translations.collect() })
}

/// A dictionary form that was built may be found only by its variants.
fn find_usage(index: &LemmaIndex, usage: &Usage) -> Expression {
    let mut found = [&usage.text].into_iter().chain(&usage.variants).map(|text| find(index, text));
    found.find(|found| found.count() > 0).unwrap_or_default()
}

fn find(index: &LemmaIndex, text: &str) -> Expression {
    let lemmas: Option<Vec<u32>> = words_of(index, text).iter().map(|word| word.lemma).collect();
    index.find(&lemmas.unwrap_or_default())
}
