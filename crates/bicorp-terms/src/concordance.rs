//! `concordance`: a term and its translations in their sentences.

use bicorp_base::{Both, Error, Progress, Result, check_positive};
use bicorp_index::{CorpusPair, Decision};
use bicorp_text::Segmentation;
use serde::Serialize;

use crate::decisions::{TermDecisions, prepare};
use crate::glossary::{Standing, entry};
use crate::index::LemmaIndex;
use crate::index::usage::{Citation, Usage};
use crate::options::TermOptions;
use crate::problem::Problem;
use crate::rank::rank;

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

/// Shows a term of the source corpus, in any inflection, and its likeliest translations.
///
/// # Errors
/// If a corpus lacks the term or a given translation, or a count is 0.
pub fn concordance(
    pair: &CorpusPair,
    term: &str,
    options: &ConcordanceOptions,
    progress: &dyn Progress,
) -> Result<Concordance> {
    check_positive("the number of lines", options.lines)?;
    let ranking = TermOptions { candidates: options.candidates, ..TermOptions::default() };
    ranking.validate()?;
    let decisions = prepare(pair, &options.decisions)?;
    let problem = Problem::new(pair, &[term], &decisions, options.segmentation);
    let Both { source, target } = &problem.sides;
    let find = |index: &LemmaIndex, text: &str| index.find(&index.key(text).unwrap_or_default());
    let lines = |index: &LemmaIndex, text: &str| {
        find(index, text).sample(options.lines).map(|occurrence| index.citation(occurrence)).collect()
    };
    let attested = |index: &LemmaIndex, text: &str| match find(index, text) {
        found if found.count() == 0 => {
            Err(Error::term_not_found(text.to_owned(), index.corpus_index.corpus.name.clone()))
        }
        found => Ok(TermLines {
            usage: index.usage(&found),
            confidence: None,
            standing: None,
            lines: lines(index, text),
        }),
    };
    let source_lines = attested(source, term)?;
    if !options.translations.is_empty() {
        let translations = options.translations.iter().map(|text| attested(target, text));
        return Ok(Concordance { source: source_lines, translations: translations.collect::<Result<_>>()? });
    }
    let decisions = TermDecisions::new(&problem, pair, &decisions);
    let (query, count) = ([find(source, term)], options.candidates.saturating_add(decisions.max_per_term()));
    let list = rank(&ranking, &problem, &query, count, progress)?.lists.concat();
    let entries = [entry(&problem, &query[0], list, &decisions, options.candidates, true)];
    let translations = entries.into_iter().flat_map(|entry| entry.candidates).map(|candidate| TermLines {
        lines: lines(target, &candidate.target.text),
        usage: candidate.target,
        confidence: candidate.confidence,
        standing: Some(candidate.standing),
    });
    Ok(Concordance { source: source_lines, translations: translations.collect() })
}
