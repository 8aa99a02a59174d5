//! A reviewer's decisions on the pairs that an earlier run proposed.

use bicorp_base::{Both, Side};
use serde::{Deserialize, Serialize};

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
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
}

impl Decision {
    /// A decision on one pair.
    pub fn new(
        kind: DecisionKind,
        source: impl Into<String>,
        target: impl Into<String>,
        accepted: bool,
    ) -> Decision {
        Decision { kind, pair: Both::new(source.into(), target.into()), accepted, wording: Both::default() }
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
}

fn is_unchanged(wording: &Both<Option<String>>) -> bool {
    *wording == Both::default()
}
