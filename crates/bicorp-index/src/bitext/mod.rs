//! Parallel text: pairs of texts that are given as translations of each other. `save` and `tmx` write them.

mod save;
mod tmx;

use std::sync::Arc;

use bicorp_base::{Both, Error, Progress, Result, Side};
use bicorp_text::Language;
use serde::Serialize;

use crate::dictionary::Dictionary;
use crate::pair::{CorpusPair, PairOptions};
use crate::records::{Corpus, Document, Skipped};
pub use save::MosesWriter;
pub use tmx::{TmxUnit, TmxWriter};

/// A text and its supposed translation. Either may be empty.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TextPair {
    /// Its number from 1: the data row of a table, the line of a text file, or the unit of a TMX file.
    pub row: usize,
    /// The two texts.
    pub texts: Both<String>,
    /// Names and values, such as a TMX unit's `prop`s or a table's other columns.
    pub properties: Vec<(String, String)>,
    /// The unit that it was read from, if that was TMX.
    #[serde(skip)]
    #[doc(hidden)]
    pub unit: Option<Arc<TmxUnit>>,
}

/// Pairs are equal whatever form they were read from.
impl PartialEq for TextPair {
    fn eq(&self, other: &TextPair) -> bool {
        (self.row, &self.texts, &self.properties) == (other.row, &other.texts, &other.properties)
    }
}

impl Eq for TextPair {}

impl TextPair {
    /// A pair with no properties.
    pub fn new(row: usize, texts: Both<impl Into<String>>) -> TextPair {
        TextPair { row, texts: texts.map(Into::into), properties: Vec::new(), unit: None }
    }

    /// The same pair with these properties and no others.
    #[doc(hidden)]
    pub fn with_properties(self, properties: Vec<(String, String)>) -> TextPair {
        TextPair { properties, ..self }
    }

    /// The same pair with this property, in place of any of the same name.
    pub fn with(mut self, name: &str, value: impl ToString) -> TextPair {
        self.properties.retain(|property| property.0 != name);
        self.properties.push((name.to_owned(), value.to_string()));
        self
    }
}

/// Pairs of texts in two languages.
#[derive(Clone, Debug)]
pub struct Bitext {
    #[doc(hidden)]
    pub name: String,
    #[doc(hidden)]
    pub pairs: Vec<TextPair>,
    #[doc(hidden)]
    pub languages: Option<Both<Language>>,
    #[doc(hidden)]
    pub skipped: Vec<Skipped>,
}

impl Bitext {
    /// A bitext that messages call `name`.
    pub fn new(name: impl Into<String>, pairs: Vec<TextPair>) -> Bitext {
        Bitext { name: name.into(), pairs, languages: None, skipped: Vec::new() }
    }

    /// A bitext of bare pairs, numbered from 1.
    pub fn from_pairs<S: Into<String>>(
        name: impl Into<String>,
        pairs: impl IntoIterator<Item = (S, S)>,
    ) -> Bitext {
        let pair = |(row, (source, target))| TextPair::new(row, Both::<S>::new(source, target));
        Bitext::new(name, (1..).zip(pairs).map(pair).collect())
    }

    /// The same bitext with its languages stated.
    pub fn in_languages(self, languages: Both<Language>) -> Bitext {
        Bitext { languages: Some(languages), ..self }
    }

    /// Its pairs, in input order.
    pub fn pairs(&self) -> &[TextPair] {
        &self.pairs
    }

    /// Its languages as stated, or else as detected.
    pub fn languages(&self) -> Both<Language> {
        let detect = |side: Side| {
            Language::detect(&self.pairs.iter().map(|pair| &*pair.texts[side]).collect::<Vec<_>>())
        };
        self.languages.clone().unwrap_or_else(|| Both::from_fn(detect))
    }

    /// One side as a corpus, with a document for each pair.
    #[doc(hidden)]
    pub fn side(&self, side: Side) -> Corpus {
        let document = |pair: &TextPair| Document::new(pair.row.to_string(), &pair.texts[side]);
        Corpus::new(&self.name, self.pairs.iter().map(document).collect())
    }

    /// The records that could not be read.
    pub fn skipped(&self) -> &[Skipped] {
        &self.skipped
    }

    /// Analyses the two sides as corpora with a document for each pair, whose id is the pair's row.
    ///
    /// # Errors
    /// Those of [`CorpusPair::new`].
    pub fn analyse(
        &self,
        dictionaries: Vec<Dictionary>,
        options: &PairOptions,
        progress: &dyn Progress,
    ) -> Result<CorpusPair> {
        let mut corpora = Both::from_fn(|side| self.side(side));
        corpora.source.skipped = self.skipped.clone();
        let languages = options.languages.clone().or_else(|| self.languages.clone());
        let pair =
            CorpusPair::new(corpora, dictionaries, &PairOptions { languages, ..options.clone() }, progress);
        pair.map_err(|error| match error {
            Error::EmptyCorpus { name, .. } => Error::malformed(name, "one side holds no words to work on"),
            other => other,
        })
    }
}
