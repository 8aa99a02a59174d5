//! From text to words, and from words to terms with dense ids. Strings stop here.

mod analyzer;
mod encoder;
mod language;
mod sentences;
mod tokens;
mod tongue;
mod vocabulary;
mod words;

pub use analyzer::Analysis;
pub(crate) use analyzer::Analyzer;
pub use encoder::Encoder;
pub use language::Language;
pub use sentences::Segmentation;
pub(crate) use tokens::{Token, Tokens};
pub(crate) use tongue::{Tongue, Tongues, are_foreign};
pub(crate) use vocabulary::{Term, Vocabulary};
