//! The index of one corpus.

mod foreign;
mod index;
mod postings;
mod salience;
mod sentences;
mod strays;

pub use foreign::Foreign;
pub use index::CorpusIndex;
pub use postings::Postings;
pub use sentences::{Location, Sentence, Sentences};
