//! Statistics and look-up, with no corpus at hand.

use bicorp_base::{Both, Side};
use bicorp_text::{Analysis, Analyzer, Language};
use foldhash::HashSet;
use serde::Serialize;

use super::{Dictionary, Entry};
use crate::records::skip_warnings;

/// The size and make-up of a dictionary.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct DictionaryInfo {
    /// Its name or path.
    pub name: String,
    /// The languages of its columns, where it states them.
    pub languages: Option<Both<Language>>,
    /// Its pairs.
    pub entries: usize,
    /// The distinct words and phrases in each column.
    pub headwords: Both<usize>,
    /// The pairs with several words on a side.
    pub phrases: usize,
    /// Whether any pair has a weight other than 1.
    pub weighted: bool,
    /// The records that could not be read.
    pub skipped: usize,
    /// The pairs with a deprecated or superseded term.
    pub deprecated: usize,
}

impl Dictionary {
    /// Its size and make-up.
    #[doc(hidden)]
    pub fn info(&self) -> DictionaryInfo {
        let is_phrase = |entry: &&Entry| Side::BOTH.iter().any(|&side| entry.words[side].contains(' '));
        DictionaryInfo {
            name: self.name.clone(),
            languages: self.languages.clone(),
            entries: self.entries.len(),
            headwords: Both::from_fn(|side| self.headwords(side).len()),
            phrases: self.entries.iter().filter(is_phrase).count(),
            weighted: self.entries.iter().any(|entry| entry.weight != 1.0),
            skipped: self.skipped.len(),
            deprecated: self.entries.iter().filter(|entry| entry.has_deprecated_term()).count(),
        }
    }

    /// Its unreadable records, the first few by name.
    #[doc(hidden)]
    pub fn warnings(&self) -> Vec<String> {
        skip_warnings(&self.name, &self.skipped)
    }

    /// The entries that have this word or phrase in either column, by descending weight and with deprecated
    /// terms last. Case does not matter, and nor does inflection where the languages are known.
    #[doc(hidden)]
    pub fn lookup(&self, text: &str) -> Vec<&Entry> {
        let analyzers = Both::from_fn(|side| {
            let language = self.languages.as_ref().map_or_else(Language::unknown, |both| both[side].clone());
            Analyzer::new(language, Analysis::Standard)
        });
        let terms = |side: Side, text: &str| -> Vec<String> {
            analyzers[side].words(text).into_iter().map(|word| word.term).collect()
        };
        let wanted = Both::from_fn(|side| terms(side, text));
        let has = |entry: &Entry, side: Side| {
            !wanted[side].is_empty() && terms(side, &entry.words[side]) == wanted[side]
        };
        let mut found: Vec<&Entry> =
            self.entries.iter().filter(|entry| Side::BOTH.iter().any(|&side| has(entry, side))).collect();
        found.sort_by(|a, b| {
            a.has_deprecated_term().cmp(&b.has_deprecated_term()).then(b.weight.total_cmp(&a.weight))
        });
        found
    }

    pub(super) fn headwords(&self, side: Side) -> HashSet<&str> {
        self.entries.iter().map(|entry| entry.words[side].as_str()).collect()
    }
}
