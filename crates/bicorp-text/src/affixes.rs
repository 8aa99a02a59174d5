//! Particles, prefixes and endings that are written as part of a word.
//!
//! The same letters begin and end ordinary words: Hebrew `מספר` is "number", or "from a book". So this only lists
//! what a word could be, and the analyzer takes a reading that it knows to be a word.

use unicode_normalization::UnicodeNormalization;

use crate::language::{Change, Rules};

/// What is left has at least this many letters. A Korean syllable has two or three.
const MIN_LETTERS: usize = 2;

/// An affix and what takes its place, folded and decomposed, since a Korean ending may begin inside a syllable.
struct Affix {
    text: String,
    replacement: String,
    is_prefix: bool,
}

impl Affix {
    fn remove_from(&self, word: &str) -> Option<String> {
        let rest =
            if self.is_prefix { word.strip_prefix(&self.text) } else { word.strip_suffix(&self.text) }?;
        let parts = if self.is_prefix { [&self.replacement, rest] } else { [rest, &self.replacement] };
        (rest.chars().count() >= MIN_LETTERS).then(|| parts.concat())
    }
}

/// One language's affixes. Its methods take and give folded words.
#[derive(Default)]
pub(crate) struct Affixes {
    /// The places for attached words, from the outermost. Each holds one at most.
    places: Vec<Vec<Affix>>,
    endings: Vec<Affix>,
    marks: Vec<Affix>,
}

impl Affixes {
    pub fn new(rules: &Rules, fold: impl Fn(&str) -> String) -> Affixes {
        let affix = |&(text, replacement): &Change, is_prefix: bool| Affix {
            text: fold(text).nfd().collect(),
            replacement: fold(replacement).nfd().collect(),
            is_prefix,
        };
        let place =
            |changes: &Vec<Change>, is_prefix| changes.iter().map(|one| affix(one, is_prefix)).collect();
        let prefixes = rules.prefixes.iter().map(|changes| place(changes, true));
        let mark = |mark: &&'static str| affix(&(mark.trim_matches('-'), ""), mark.ends_with('-'));
        Affixes {
            places: prefixes.chain(rules.suffixes.iter().map(|changes| place(changes, false))).collect(),
            endings: place(&rules.endings, false),
            marks: rules.marks.iter().map(mark).collect(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.places.is_empty() && self.endings.is_empty()
    }

    pub fn has_prefixes(&self) -> bool {
        self.places.iter().flatten().any(|affix| affix.is_prefix)
    }

    /// The word itself, then the word without each choice of attached words, the longest first.
    pub fn hosts(&self, word: &str) -> Vec<String> {
        let mut hosts: Vec<String> = vec![word.nfd().collect()];
        for place in &self.places {
            for at in 0..hosts.len() {
                let shorter: Vec<_> =
                    place.iter().filter_map(|affix| affix.remove_from(&hosts[at])).collect();
                hosts.extend(shorter);
            }
        }
        hosts[1..].sort_by_key(|host| std::cmp::Reverse(host.len()));
        hosts.iter().map(|host| host.nfc().collect()).collect()
    }

    /// The word without each ending that it may have.
    pub fn uninflected(&self, word: &str) -> Vec<String> {
        without_one_of(&self.endings, word)
    }

    /// What a spelling shows to be whole words: `המספר`, "the number", shows `מספר`.
    pub fn marked_words(&self, word: &str) -> Vec<String> {
        without_one_of(&self.marks, word)
    }
}

fn without_one_of(affixes: &[Affix], word: &str) -> Vec<String> {
    if affixes.is_empty() {
        return Vec::new();
    }
    let word: String = word.nfd().collect();
    affixes.iter().filter_map(|affix| Some(affix.remove_from(&word)?.nfc().collect())).collect()
}
