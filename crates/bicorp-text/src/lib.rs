//! From text to words, and from words to terms with dense ids. Strings stop here.

mod analyzer;
mod encoder;
mod language;
mod sentences;
mod tokens;
mod tongue;
mod vocabulary;
mod words;

pub use analyzer::{Analysis, Analyzer};
pub use encoder::Encoder;
pub use language::Language;
pub use sentences::Segmentation;
pub use tokens::{Token, Tokens};
pub use tongue::{Tongue, Tongues, are_foreign};
pub use vocabulary::{Term, Vocabulary};
