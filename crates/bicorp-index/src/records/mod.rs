//! Input as it was given, before any analysis: a file for each kind of record.

mod annotation;
mod corpus;
mod decisions;
mod document;
mod sentence_pairs;
mod skipped;
mod wordnet;

pub use annotation::{Annotation, PartOfSpeech};
pub use corpus::Corpus;
pub use decisions::{DECISION_FORMATS, DECISIONS_TITLE, Decision, DecisionKind, write_decisions};
pub use document::Document;
pub use sentence_pairs::{SentencePair, SentencePairs};
pub(crate) use skipped::MAX_LISTED_RECORDS;
pub use skipped::{Skipped, skip_warnings};
pub use wordnet::{Synset, WordNet};
