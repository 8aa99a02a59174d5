//! A reviewer's decisions on the pairs that an earlier run proposed.

use bicorp_base::Both;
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

/// A pair that a person accepted or rejected.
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
}

impl Decision {
    /// A decision on one pair.
    pub fn new(
        kind: DecisionKind,
        source: impl Into<String>,
        target: impl Into<String>,
        accepted: bool,
    ) -> Decision {
        Decision { kind, pair: Both::new(source.into(), target.into()), accepted }
    }
}
