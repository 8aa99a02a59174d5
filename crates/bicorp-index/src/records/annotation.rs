//! What a tagger or a parser says of a document's words.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// A word's class, as coarse as every tag set can tell it.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, strum::Display,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum PartOfSpeech {
    /// A common noun.
    Noun,
    /// A name.
    ProperNoun,
    /// A verb. Auxiliaries are [`PartOfSpeech::Other`] where the tag set marks them.
    Verb,
    /// An adjective.
    Adjective,
    /// An adverb.
    Adverb,
    /// Any other word, or punctuation.
    Other,
}

/// One word or punctuation mark of a tagged or parsed text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Annotation {
    /// Its bytes in the document's text. The words of a contraction, such as `du`, have the same.
    pub span: Range<usize>,
    /// Its dictionary form.
    pub lemma: Option<Box<str>>,
    /// Its class.
    pub part_of_speech: Option<PartOfSpeech>,
    /// The number from 0, among the document's annotations, of the word that it depends on.
    pub head: Option<usize>,
    /// How it depends on that word, as Universal Dependencies names it, such as `nsubj:pass`.
    pub relation: Option<Box<str>>,
}

impl Annotation {
    /// The relation without its subtype; empty if there is none.
    #[doc(hidden)]
    pub fn main_relation(&self) -> &str {
        self.relation.as_deref().and_then(|relation| relation.split(':').next()).unwrap_or_default()
    }
}
