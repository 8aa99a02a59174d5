//! Input as it was given, before any analysis.

mod annotation;
mod corpus;
mod decisions;
mod sentence_pairs;
mod skipped;
mod wordnet;

pub use annotation::{Annotation, PartOfSpeech};
pub use corpus::{Corpus, Document};
pub use decisions::{Decision, DecisionKind};
pub use sentence_pairs::{SentencePair, SentencePairs};
pub(crate) use skipped::NAMED_RECORDS;
pub use skipped::{Skipped, skip_warnings};
pub use wordnet::{Synset, WordNet};
