//! A dictionary as the user gave it.
//!
//! `inspect` counts and looks up entries, `merge` joins dictionaries, `save` writes one, `status` keeps
//! deprecated terms out of use, and `thesaurus` makes one from concepts.
//! `pair/translations.rs` binds it to two corpora.

mod inspect;
mod merge;
mod save;
mod status;
mod thesaurus;

use bicorp_base::Both;
use bicorp_text::Language;

pub use self::inspect::DictionaryInfo;
pub use self::save::{DICTIONARY_FORMATS, DICTIONARY_STAMP};
pub use self::status::TermStatus;
pub use self::thesaurus::{Concept, Thesaurus};
use crate::records::Skipped;

/// A word or phrase and one of its translations.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Entry {
    /// The first column as `source`, the second as `target`.
    #[serde(flatten)]
    pub words: Both<String>,
    /// How likely the translation is; 1 where the dictionary does not say.
    pub weight: f32,
    /// Each term's status, where a termbase gives one. A deprecated term is never offered as a translation.
    #[serde(default, skip_serializing_if = "is_unstated")]
    pub status: Both<Option<TermStatus>>,
}

fn is_unstated(status: &Both<Option<TermStatus>>) -> bool {
    *status == Both::default()
}

impl std::hash::Hash for Entry {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        // Adding 0 turns -0 into 0, which it equals.
        (&self.words, (self.weight + 0.0).to_bits()).hash(hasher);
    }
}

impl Entry {
    /// An entry of any weight.
    #[doc(hidden)]
    pub fn weighted(words: Both<String>, weight: f32) -> Entry {
        Entry { words, weight, status: Both::default() }
    }

    /// An entry of weight 1.
    pub fn new(source: impl Into<String>, target: impl Into<String>) -> Entry {
        Entry::weighted(Both::new(source.into(), target.into()), 1.0)
    }

    #[doc(hidden)]
    pub fn with_status(self, status: Both<Option<TermStatus>>) -> Entry {
        Entry { status, ..self }
    }

    /// Makes its source its target.
    pub(crate) fn turn(&mut self) {
        std::mem::swap(&mut self.words.source, &mut self.words.target);
        self.status = self.status.swapped();
    }
}

/// A bilingual dictionary, in either direction: [`CorpusPair`](crate::CorpusPair) turns it the right way
/// round.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Dictionary {
    #[doc(hidden)]
    pub name: String,
    #[doc(hidden)]
    pub entries: Vec<Entry>,
    /// The languages of its columns, where it states them.
    #[doc(hidden)]
    pub languages: Option<Both<Language>>,
    #[serde(skip)]
    #[doc(hidden)]
    pub skipped: Vec<Skipped>,
    /// Where its entries will come from, once the languages are known.
    #[serde(skip)]
    #[doc(hidden)]
    pub thesaurus: Option<Thesaurus>,
}

impl Dictionary {
    /// A dictionary that messages call `name`.
    pub fn new(name: impl Into<String>, entries: Vec<Entry>) -> Dictionary {
        Dictionary { name: name.into(), entries, languages: None, skipped: Vec::new(), thesaurus: None }
    }

    /// A dictionary of unweighted pairs.
    pub fn from_pairs<S: Into<String>>(
        name: impl Into<String>,
        pairs: impl IntoIterator<Item = (S, S)>,
    ) -> Dictionary {
        Dictionary::new(name, pairs.into_iter().map(|(source, target)| Entry::new(source, target)).collect())
    }

    /// Its entries, in input order.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The records that could not be read.
    pub fn skipped(&self) -> &[Skipped] {
        &self.skipped
    }
}
