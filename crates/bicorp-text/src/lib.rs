//! From text to words, and from words to terms with dense ids. Strings stop here.
//!
//! An [`Analyzer`] finds the words (`words`) and sentences (`sentences`) of one [`Language`], and normalises
//! each word to a term. [`Tokens`] holds many texts as ids into a [`Vocabulary`]. `identification` tells a
//! pair's two languages apart, `spelling` compares words across them, and [`Encoder`] is the interface to
//! embedding models. `numbers` reads numbers by value, and `mojibake` recognises text that was decoded twice.
//! `rival_language` asks the detector whether one text is in the language expected.
//!
//! To add a language, add a row to `language/table.rs`. Tuned numbers are in `parameters.rs`.

mod analyzer;
mod encoder;
mod identification;
mod language;
mod mojibake;
mod negation;
mod numbers;
mod parameters;
mod rival_language;
mod sentences;
mod spelling;
mod tokens;
mod vocabulary;
mod words;

pub use analyzer::{Analysis, Analyzer};
pub use encoder::Encoder;
pub use identification::{StopWordIdentifier, WordLanguage, is_foreign_passage};
pub use language::{Language, Resources};
pub use mojibake::is_mojibake;
pub use negation::negations;
pub use numbers::{Decimal, Number, NumberKind, NumberReader};
pub use rival_language::detect_rival;
pub use sentences::Segmentation;
pub use spelling::{Spelling, SpellingIndex, is_han, look_alikes, romanize, same_symbols};
pub use tokens::{Token, Tokens};
pub use vocabulary::{Term, Vocabulary};
