//! From text to words, and from words to terms with dense ids. Strings stop here.

mod analyzer;
mod language;
mod tokens;
mod vocabulary;
mod words;

pub use analyzer::{Analysis, Analyzer, Word};
pub use language::Language;
pub(crate) use tokens::{Token, Tokens};
pub(crate) use vocabulary::Vocabulary;
