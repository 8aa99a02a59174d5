//! Looking at dictionaries and joining them, with no corpus at hand.

use bicorp_base::{Both, Error, Result, Side};
use bicorp_text::{Analysis, Analyzer, Language};
use foldhash::{HashMap, HashSet};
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
        }
    }

    /// Its unreadable records, the first few by name.
    #[doc(hidden)]
    pub fn warnings(&self) -> Vec<String> {
        skip_warnings(&self.name, &self.skipped)
    }

    /// The entries that have this word or phrase in either column, the heaviest first. Case does not
    /// matter, and nor does inflection where the languages are known.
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
        found.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        found
    }

    /// All the pairs of some dictionaries, once each and at their highest weight. Those that state their
    /// languages are turned to `languages`, and the others to agree with the pairs before them.
    ///
    /// # Errors
    /// If one states other languages than the rest.
    pub fn merge(dictionaries: Vec<Dictionary>, languages: Option<&Both<Language>>) -> Result<Dictionary> {
        let name = dictionaries.iter().map(|dictionary| &*dictionary.name).collect::<Vec<_>>().join(" + ");
        let mut merged = Dictionary { languages: languages.cloned(), ..Dictionary::new(name, Vec::new()) };
        let mut positions: HashMap<Both<String>, usize> = HashMap::default();
        for mut next in dictionaries {
            languages.inspect(|languages| next.choose_languages(languages.as_ref()));
            if next.thesaurus.is_some() {
                return Err(Error::malformed(
                    &next.name,
                    "is a thesaurus; name two of its languages with --lang",
                ));
            }
            let is_reversed = merged.is_reverse_of(&next)?;
            let turned =
                |languages: Both<Language>| if is_reversed { languages.swapped() } else { languages };
            merged.languages = merged.languages.or(next.languages.map(turned));
            merged.skipped.extend(next.skipped);
            for Entry { words, weight } in next.entries {
                let words = if is_reversed { words.swapped() } else { words };
                let position = *positions.entry(words.clone()).or_insert(merged.entries.len());
                match merged.entries.get_mut(position) {
                    Some(entry) => entry.weight = entry.weight.max(weight),
                    None => merged.entries.push(Entry { words, weight }),
                }
            }
        }
        Ok(merged)
    }

    fn is_reverse_of(&self, other: &Dictionary) -> Result<bool> {
        if let (Some(own), Some(stated)) = (&self.languages, &other.languages) {
            let [own, stated] = [own, stated].map(|both| both.as_ref().map(Language::code));
            if own == stated || own == stated.swapped() {
                return Ok(own != stated);
            }
            let (Both { source, target }, Both { source: from, target: to }) = (own, stated);
            let problem = format!(
                "is between {from} and {to}, not {source} and {target}; leave it out, or check --lang"
            );
            return Err(Error::malformed(&other.name, problem));
        }
        let known = Both::from_fn(|side| self.headwords(side));
        let shared = |column: Side, side: Side| other.headwords(column).intersection(&known[side]).count();
        let [straight, crossed] =
            [|side| side, Side::other].map(|turn| Side::BOTH.map(|side| shared(side, turn(side))));
        Ok(crossed.iter().sum::<usize>() > straight.iter().sum())
    }

    fn headwords(&self, side: Side) -> HashSet<&str> {
        self.entries.iter().map(|entry| entry.words[side].as_str()).collect()
    }
}
