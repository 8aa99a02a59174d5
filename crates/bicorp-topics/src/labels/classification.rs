//! The result of `classify`.

use bicorp_base::Both;
use bicorp_index::Document;
use bicorp_math::Scored;
use serde::Serialize;

use super::options::ClassifyMethod;
use crate::similarity::Computation;

/// A label for every document of two corpora.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Classification {
    /// The method used.
    pub method: ClassifyMethod,
    /// The α used, given or chosen.
    pub alpha: f32,
    /// Whether the input was small enough for the exact path.
    pub computation: Computation,
    /// The distinct labels, in alphabetical order.
    pub labels: Vec<String>,
    /// Every document, in input order.
    #[serde(skip)]
    pub documents: Both<Vec<LabelledDocument>>,
}

/// A document's label.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LabelledDocument {
    /// Its id.
    pub id: String,
    /// Its label.
    pub label: String,
    /// The confidence in the label, from 0 to 1; 1 for a given one, and 0 where no word bears on it.
    pub score: f32,
    /// Whether the label came with the document.
    pub given: bool,
}

impl LabelledDocument {
    pub(super) fn new(
        document: &Document,
        labels: &[String],
        class: Scored,
        given: bool,
    ) -> LabelledDocument {
        LabelledDocument {
            id: document.id.clone(),
            label: labels[class.index].clone(),
            score: class.score,
            given,
        }
    }
}
