//! `terms` on one corpus: the terms of a field in one language.

use std::sync::Arc;

use bicorp_base::{Error, Progress, Result, Side, check_positive};
use bicorp_index::{Corpus, CorpusIndex, Decision, DecisionKind, skip_warnings};
use bicorp_output::Output;
use bicorp_text::{Analysis, Analyzer, Hunspell, Language, Segmentation};
use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use super::{FieldTerm, references_by_side, terms_of};
use crate::index::LemmaIndex;
use crate::options::TermOptions;
use crate::save::write_field_terms;

/// How to find the terms of one corpus.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FieldTermOptions {
    /// The most terms that are listed.
    pub count: usize,
    /// Corpora of general language, in the corpus's own, to weigh the terms against.
    pub references: Vec<Arc<Corpus>>,
    /// Earlier decisions. What [`Decision::not_a_term`] names is left out in any inflection.
    pub decisions: Vec<Decision>,
    /// The language; detected when absent.
    pub language: Option<Language>,
    /// How text becomes words.
    pub analysis: Analysis,
    /// How documents are cut into sentences.
    pub segmentation: Segmentation,
    /// Stop words to use in place of the language's own list.
    pub stop_words: Option<Vec<String>>,
    /// Pairs of a word and its lemma.
    pub lemmas: Vec<(String, String)>,
    /// A Hunspell dictionary, which gives lemmas.
    pub hunspell: Option<Arc<Hunspell>>,
}

impl Default for FieldTermOptions {
    fn default() -> Self {
        FieldTermOptions {
            count: TermOptions::default().count,
            references: Vec::new(),
            decisions: Vec::new(),
            language: None,
            analysis: Analysis::default(),
            segmentation: Segmentation::default(),
            stop_words: None,
            lemmas: Vec::new(),
            hunspell: None,
        }
    }
}

/// The terms of one corpus.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FieldTerms {
    /// The corpus's language, given or detected.
    pub language: Language,
    /// How many documents it has.
    pub documents: usize,
    /// How many words they hold.
    pub words: usize,
    /// Most specific first.
    pub terms: Vec<FieldTerm>,
    /// What the user should know of the inputs: unreadable records, and a language in doubt.
    pub warnings: Vec<String>,
}

impl FieldTerms {
    /// Writes `field-terms.tsv`, in which the side is `source`.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn save(&self, output: &Output) -> Result<()> {
        write_field_terms(output, &[(Side::Source, &self.terms)])
    }
}

/// Finds the terms of one corpus, with no dictionary.
///
/// # Errors
/// If the count is 0, the corpus has no words, or a reference corpus or a decision is in another language.
pub fn field_terms(
    corpus: Corpus,
    options: &FieldTermOptions,
    progress: &dyn Progress,
) -> Result<FieldTerms> {
    check_positive("the number of terms", options.count)?;
    progress.begin("Analysing the text", 0);
    let language = options.language.clone().unwrap_or_else(|| corpus.detect_language());
    let [references] = references_by_side(&options.references, [&language])?;
    let refused = refused_texts(&options.decisions, &language)?;
    let analyzer = Analyzer::new(language.clone(), options.analysis)
        .with_stop_words(options.stop_words.as_deref())
        .with_hunspell(options.hunspell.clone())
        .with_lemma_table(&options.lemmas);
    let corpus_index = CorpusIndex::new(corpus, analyzer)?;

    progress.begin("Finding terms", 0);
    let index = LemmaIndex::of_corpus(&corpus_index, &refused, options.segmentation);
    let refused: HashSet<Vec<u32>> = refused.iter().filter_map(|text| index.key(text)).collect();
    let found = terms_of(&index, None, &references, options.count, |term| !refused.contains(&term.lemmas));
    Ok(FieldTerms {
        documents: corpus_index.len(),
        words: index.len(),
        terms: found.into_iter().map(|(_, term)| term).collect(),
        warnings: warnings(&corpus_index.corpus, &language, options.language.is_some()),
        language,
    })
}

/// What the decisions say is not a term in a language.
fn refused_texts<'a>(decisions: &'a [Decision], language: &Language) -> Result<Vec<&'a str>> {
    let may_be_own =
        |stated: &Language| !stated.is_known() || !language.is_known() || stated.code() == language.code();
    let mut texts = Vec::new();
    for decision in decisions.iter().filter(|decision| decision.kind == DecisionKind::Term) {
        let is_own = |side: Side| decision.languages.as_ref().is_none_or(|stated| may_be_own(&stated[side]));
        if let Some(stated) = decision.languages.as_ref().filter(|_| !Side::BOTH.into_iter().any(is_own)) {
            let found = format!("{} and {}", stated.source.name(), stated.target.name());
            return Err(Error::option(
                "the decisions' language",
                found,
                format!("{}, as the corpus is", language.name()),
            ));
        }
        // The later decision stands.
        for side in Side::BOTH.into_iter().filter(|&side| is_own(side)) {
            if decision.accepted {
                texts.retain(|text| *text != decision.pair[side]);
            } else if decision.lone_side() == Some(side) {
                texts.push(&*decision.pair[side]);
            }
        }
    }
    Ok(texts)
}

fn warnings(corpus: &Corpus, language: &Language, is_given: bool) -> Vec<String> {
    let name = corpus.name();
    let doubt = if is_given {
        let texts: Vec<&str> = corpus.documents().iter().map(|document| &*document.text).collect();
        let other = Language::detect_reliably(&texts)
            .filter(|found| language.is_detectable() && found.code() != language.code());
        other.map(|found| {
            format!("{name} seems to be in {}, not {}; check --lang", found.name(), language.name())
        })
    } else {
        (!language.is_known()).then(|| {
            format!(
                "the language of {name} is not recognised, so it is tagged `und` and has no stems or stop list; \
                 give it with --lang"
            )
        })
    };
    doubt.into_iter().chain(skip_warnings(name, corpus.skipped())).collect()
}
