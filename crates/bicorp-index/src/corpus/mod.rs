//! The index of one corpus.

mod collection;
mod foreign;
mod salience;
mod sentences;
mod strays;

pub use collection::Collection;
pub use foreign::Foreign;
pub use sentences::Sentence;
