//! A reviewer's decisions on the pairs that an earlier run proposed.

mod table;

use std::hash::{Hash, Hasher};

use bicorp_base::{Both, Side};
use bicorp_text::Language;
use serde::{Deserialize, Serialize};

pub use table::{DECISION_FORMATS, DECISIONS_TITLE, write_decisions};

/// What a decision is about.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display, strum::EnumString,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = bicorp_base::Error, parse_err_fn = bicorp_base::Error::unknown_name)]
#[non_exhaustive]
pub enum DecisionKind {
    /// Two terms.
    Term,
    /// Two sentences, by their texts.
    Sentence,
    /// Two documents, by their ids.
    Document,
}

/// A pair that a person accepted or rejected. A decision on terms may have one half empty: it then says whether
/// the other half is a term at all.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Decision {
    /// What the pair is of.
    pub kind: DecisionKind,
    /// Its two halves.
    #[serde(flatten)]
    pub pair: Both<String>,
    /// Whether it is right.
    pub accepted: bool,
    /// What the person wrote in place of either half of an accepted pair.
    #[serde(default, skip_serializing_if = "is_unchanged")]
    pub wording: Both<Option<String>>,
    /// The languages of the halves, if its file named them. It is refused for others.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub languages: Option<Both<Language>>,
}

impl Decision {
    /// A decision on one pair.
    pub fn new(
        kind: DecisionKind,
        source: impl Into<String>,
        target: impl Into<String>,
        accepted: bool,
    ) -> Decision {
        let pair = Both::new(source.into(), target.into());
        Decision { kind, pair, accepted, wording: Both::default(), languages: None }
    }

    /// That a word or phrase of one side is not a term, whatever its translation.
    pub fn not_a_term(side: Side, text: impl Into<String>) -> Decision {
        let mut decision = Decision::new(DecisionKind::Term, "", "", false);
        decision.pair[side] = text.into();
        decision
    }

    /// The same decision, with the person's own wording of one half.
    pub fn reworded(mut self, side: Side, wording: impl Into<String>) -> Decision {
        self.wording[side] = Some(wording.into());
        self
    }

    /// One half as the person wants it.
    pub fn text(&self, side: Side) -> &str {
        self.wording[side].as_deref().unwrap_or(&self.pair[side])
    }

    /// The side of a decision that is on one word or phrase, and not on a pair.
    #[doc(hidden)]
    pub fn lone_side(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|side| self.pair[side.other()].is_empty())
    }

    /// What a table's column `decision` says of it.
    #[doc(hidden)]
    pub fn verdict(&self) -> &'static str {
        match (self.accepted, self.lone_side()) {
            (true, _) => "accept",
            (false, None) => "reject",
            (false, Some(_)) => "not a term",
        }
    }

    /// The same decision for corpora that are named the other way round.
    #[doc(hidden)]
    pub fn swapped(self) -> Decision {
        let (pair, wording) = (self.pair.swapped(), self.wording.swapped());
        Decision { pair, wording, languages: self.languages.map(Both::swapped), ..self }
    }
}

impl Hash for Decision {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.kind, &self.pair, self.accepted, &self.wording).hash(state);
    }
}

fn is_unchanged(wording: &Both<Option<String>>) -> bool {
    *wording == Both::default()
}
