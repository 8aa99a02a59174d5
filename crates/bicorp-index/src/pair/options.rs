//! The options of analysis.

use bicorp_base::{Both, Result, Side};
use bicorp_text::{Analysis, Analyzer, Language};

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
        let analyzer =
            Analyzer::new(language, self.analysis).with_stop_words(self.stop_words[side].as_deref());
        CorpusIndex::new(corpus, analyzer.with_lemma_table(&self.lemmas[side]))
    }
}
