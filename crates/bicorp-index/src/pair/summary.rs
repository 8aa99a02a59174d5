//! The sizes of the inputs, for results and the report.

use bicorp_base::Both;
use bicorp_text::Language;
use serde::Serialize;

use super::CorpusPair;
use super::coverage::Coverage;
use super::orientation::DictionaryUse;

/// What was read.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Inputs {
    /// The two corpora.
    #[serde(flatten)]
    pub corpora: Both<CorpusSummary>,
    /// The dictionaries, in the order given.
    pub dictionaries: Vec<DictionaryUse>,
}

/// The size of one corpus, and how much of it the dictionary covers.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CorpusSummary {
    /// Its name or path.
    pub name: String,
    /// Its language, given or detected.
    pub language: Language,
    /// That language in English.
    pub language_name: String,
    /// The documents read.
    pub documents: usize,
    /// The records that could not be read.
    pub skipped: usize,
    /// Its running words, stop words included.
    pub words: usize,
    /// The dictionary's coverage.
    pub coverage: Coverage,
    /// The share of its text that is in the other corpus's language, from a sample; 0 if next to none is.
    pub foreign: f64,
    /// The words that were taken for stop words, if its language has no list.
    pub function_words: Vec<String>,
}

impl CorpusPair {
    /// What was read, and how much of it the dictionary covers.
    pub fn inputs(&self) -> Inputs {
        let corpora = Both::in_parallel(|side| CorpusSummary {
            name: self.corpus(side).name.clone(),
            language: self.language(side).clone(),
            language_name: self.language(side).name().to_owned(),
            documents: self.sides[side].len(),
            skipped: self.corpus(side).skipped.len(),
            words: self.sides[side].tokens.total(),
            coverage: Coverage::new(&self.sides[side], &self.translations[side]),
            foreign: self.sides[side].foreign.share,
            function_words: self.sides[side].analyzer.function_words().map(String::from).collect(),
        });
        Inputs { corpora, dictionaries: self.dictionaries.clone() }
    }
}
