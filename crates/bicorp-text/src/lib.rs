//! From text to words, and from words to terms with dense ids. Strings stop here.

mod analyzer;
mod encoder;
mod identification;
mod language;
mod mojibake;
mod numbers;
mod sentences;
mod spelling;
mod tokens;
mod vocabulary;
mod words;

pub use analyzer::{Analysis, Analyzer};
pub use encoder::Encoder;
pub use identification::{StopWordIdentifier, WordLanguage, are_foreign};
pub use language::{Language, Resources};
pub use mojibake::is_mojibake;
pub use numbers::{Decimal, Number, NumberKind, NumberReader};
pub use sentences::Segmentation;
pub use spelling::{Spelling, is_han, look_alikes, romanize, same_symbols};
pub use tokens::{Token, Tokens};
pub use vocabulary::{Term, Vocabulary};
