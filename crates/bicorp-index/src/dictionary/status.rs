//! What a termbase says of the use of a term.

use bicorp_base::Side;
use bicorp_text::Analyzer;
use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use super::{Dictionary, Entry};
use crate::records::{Decision, DecisionKind};

/// A term's administrative status, as in TBX, from the best to the worst.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, strum::Display,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum TermStatus {
    /// The one to use.
    Preferred,
    /// An acceptable synonym.
    Admitted,
    /// Replaced by another, and no longer to be used.
    Superseded,
    /// Not to be used.
    Deprecated,
}

impl TermStatus {
    /// Whether a translator may use the term.
    pub fn is_usable(self) -> bool {
        self <= TermStatus::Admitted
    }
}

impl Entry {
    pub(super) fn has_deprecated_term(&self) -> bool {
        Side::BOTH.iter().any(|&side| !self.is_usable(side))
    }

    fn is_usable(&self, side: Side) -> bool {
        self.status[side].is_none_or(TermStatus::is_usable)
    }
}

impl Dictionary {
    /// Takes out the entries whose translation must not be used, as rejections. Decisions hold for every
    /// inflection, so there is none where the `target` analyser cannot tell the term from a usable one.
    pub(crate) fn take_deprecated(&mut self, target: &Analyzer) -> Vec<Decision> {
        let deprecated: Vec<Entry> =
            self.entries.extract_if(.., |entry| !entry.is_usable(Side::Target)).collect();
        let key = |entry: &Entry| {
            let terms = target.words(&entry.words.target).into_iter().map(|word| word.term);
            (entry.words.source.clone(), terms.collect::<Vec<_>>())
        };
        let sources: HashSet<&str> = deprecated.iter().map(|entry| &*entry.words.source).collect();
        let usable: HashSet<_> =
            self.entries.iter().filter(|entry| sources.contains(&*entry.words.source)).map(key).collect();
        let rejection = |Entry { words, .. }: &Entry| {
            Decision::new(DecisionKind::Term, &words.source, &words.target, false)
        };
        deprecated.iter().filter(|entry| !usable.contains(&key(entry))).map(rejection).collect()
    }
}
