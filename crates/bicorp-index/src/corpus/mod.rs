//! The index of one corpus.
//!
//! `index` holds the tokens and term counts, and builds `sentences` and `postings` at first use.
//! `foreign` finds text in the pair's other language, and `wrong_language` documents in any.
//! `near_copies` groups the sentences or documents that repeat each other.

mod foreign;
mod index;
mod near_copies;
mod postings;
mod sentences;
mod wrong_language;

pub use foreign::ForeignText;
pub use index::CorpusIndex;
pub use near_copies::NearCopies;
pub use postings::Postings;
pub use sentences::{Location, Sentence, Sentences};
