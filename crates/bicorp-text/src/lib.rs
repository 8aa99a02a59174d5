//! From text to words, and from words to terms with dense ids. Strings stop here.
//!
//! An [`Analyzer`] finds the words (`words`) and sentences (`sentences`) of one [`Language`], and normalises
//! each word to a term. [`Tokens`] holds many texts as ids into a [`Vocabulary`]. `identification` tells a
//! pair's two languages apart, `spelling` compares words across them, and `look_alikes` pairs their vocabularies
//! by that. [`Encoder`] is the interface to embedding models. `numbers` reads numbers by value, `negation` finds
//! the words that negate, and `mojibake` recognises text that was decoded twice. `rival_language` asks the
//! detector whether one text is in the language expected. `stretches` samples a corpus for what is learnt from
//! it: its language, and its abbreviations.
//!
//! A word becomes a term by `folding`, then by its lemma (`irregular`, `affixes`, `hunspell`), then by its stem. An
//! [`Adaptation`] holds what those steps take from one corpus and its dictionary.
//!
//! To add a language, add a row to `language/table.rs` and a file to `language/rules/`. Tuned numbers are in `parameters.rs`.

mod adaptation;
mod affixes;
mod analyzer;
mod encoder;
mod folding;
mod hunspell;
mod identification;
mod irregular;
mod language;
mod look_alikes;
mod mojibake;
mod negation;
mod numbers;
mod parameters;
mod rival_language;
mod sentences;
mod spelling;
mod stretches;
mod tokens;
mod vocabulary;
mod words;

pub use adaptation::Adaptation;
pub use analyzer::{Analysis, Analyzer, Edition};
pub use encoder::{Encoder, SharedEncoder, encode_texts};
pub use hunspell::{AffixRule, Flag, Hunspell, LetterClass, Root};
pub use identification::{StopWordIdentifier, WordLanguage, is_foreign_passage};
pub use language::{Language, Resources};
pub use look_alikes::{look_alikes, same_symbols};
pub use mojibake::is_mojibake;
pub use negation::negations;
pub use numbers::{Decimal, Number, NumberKind, NumberReader};
pub use rival_language::detect_rival;
pub use sentences::{Segmentation, StopUsage};
pub use spelling::{Spelling, SpellingIndex, is_han, romanize};
pub use tokens::{Token, Tokens};
pub use vocabulary::{Form, Term, Vocabulary};
