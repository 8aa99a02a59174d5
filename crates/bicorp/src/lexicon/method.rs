//! The ways of ranking a term's translations.

use serde::{Deserialize, Serialize};

use super::combined;
use super::expressions::Expression;
use super::problem::Problem;
use crate::math::Scored;
use crate::{Progress, Result};

/// A way of ranking a term's translations.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[non_exhaustive]
pub enum TermMethod {
    /// Contexts, spelling, word parts and frequency together, weighed on the dictionary's own entries.
    #[default]
    Combined,
}

/// How well entries of the dictionary are translated when their own translations are hidden.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct HeldOut {
    /// Single words; none if there are too few to tell.
    pub words: Option<Trial>,
    /// Multi-word terms; none if there are too few to tell.
    pub phrases: Option<Trial>,
}

/// Precision on entries that took no part in fitting the weights. Only the dictionary's translations
/// count as right, and each entry has one that occurs in the target corpus.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trial {
    /// The entries tried.
    pub entries: usize,
    /// The share whose first candidate is right.
    pub precision_at_1: f64,
    /// The share with a right one among the first ten.
    pub precision_at_10: f64,
}

/// What a method finds.
#[derive(Debug, Default)]
pub(crate) struct Ranking {
    /// For each query, some of the problem's candidates, best first.
    pub lists: Vec<Vec<Scored>>,
    /// Only from a method whose scores are probabilities.
    pub held_out: Option<HeldOut>,
}

impl TermMethod {
    /// The best `count` candidates for each of some source expressions.
    pub(crate) fn rank(
        self,
        problem: &Problem,
        queries: &[Expression],
        count: usize,
        progress: &dyn Progress,
    ) -> Result<Ranking> {
        match self {
            TermMethod::Combined => Ok(combined::rank(problem, queries, count, progress)),
        }
    }
}
