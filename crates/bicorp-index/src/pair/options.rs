//! The options of analysis.

use std::sync::Arc;

use bicorp_base::{Both, Result, Side};
use bicorp_text::{Adaptation, Analysis, Analyzer, Hunspell, Language};

use crate::corpus::CorpusIndex;
use crate::records::Corpus;

/// How to analyse a pair of corpora.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PairOptions {
    /// The languages; detected when absent.
    pub languages: Option<Both<Language>>,
    /// How text becomes terms.
    pub analysis: Analysis,
    /// Stop words to use in place of the language's own list.
    pub stop_words: Both<Option<Vec<String>>>,
    /// Pairs of a word and its lemma, which is stemmed in its place.
    pub lemmas: Both<Vec<(String, String)>>,
    /// Hunspell dictionaries, which give the lemmas of words that meet no entry.
    pub hunspell: Both<Option<Arc<Hunspell>>>,
    /// What a model learnt of each language, in place of what these corpora show.
    #[doc(hidden)]
    pub adaptations: Option<Both<Adaptation>>,
}

impl PairOptions {
    /// The default options, but for these two.
    #[doc(hidden)]
    pub fn of(languages: Option<Both<Language>>, analysis: Analysis) -> PairOptions {
        PairOptions { languages, analysis, ..PairOptions::default() }
    }

    #[doc(hidden)]
    pub fn analyse(&self, corpus: Corpus, side: Side) -> Result<CorpusIndex> {
        let given = self.languages.as_ref().map(|languages| languages[side].clone());
        let language = given.unwrap_or_else(|| corpus.detect_language());
        let mut analyzer = Analyzer::new(language, self.analysis)
            .with_stop_words(self.stop_words[side].as_deref())
            .with_hunspell(self.hunspell[side].clone());
        if let Some(adaptations) = &self.adaptations {
            analyzer = analyzer.with_adaptation(adaptations[side].clone());
        }
        CorpusIndex::new(corpus, analyzer.with_lemma_table(&self.lemmas[side]))
    }
}
