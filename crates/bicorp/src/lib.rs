//! Bilingual comparable corpora: texts in two languages that are about the same things but are not
//! translations of each other.
//!
//! Analyse two corpora once into a [`CorpusPair`], then lend it to any stage.
//!
//! ```
//! use bicorp::{Both, Corpus, CorpusPair, Dictionary, PairOptions, Silent};
//!
//! let english = Corpus::from_texts("English", ["The wind and the rain", "A cat"]);
//! let french = Corpus::from_texts("French", ["Le vent souffle", "Des chats"]);
//! let dictionary = Dictionary::from_pairs("mine", [("wind", "vent"), ("cat", "chat"), ("rain", "pluie")]);
//! let mut options = PairOptions::default();
//! options.languages = Some(Both::new("en".parse()?, "fr".parse()?));
//!
//! let pair = CorpusPair::new(Both::new(english, french), vec![dictionary], &options, &Silent)?;
//! // Of five words that the dictionary has, only "rain" finds no translation.
//! assert_eq!(bicorp::Scores::of(&pair).lg, 0.8);
//! # Ok::<(), bicorp::Error>(())
//! ```

mod bitext;
mod comparability;
mod corpus;
mod dictionary;
#[cfg(feature = "encoder")]
mod encoder;
mod error;
pub mod evaluation;
mod fingerprint;
mod formats;
mod lexicon;
mod math;
mod pipeline;
mod progress;
mod report;
mod selection;
mod sides;
mod similarity;
mod text;
mod topics;

// Each folder's `mod.rs` lists what it makes public.
pub use bitext::*;
pub use comparability::*;
pub use corpus::*;
pub use dictionary::*;
#[cfg(feature = "encoder")]
pub use encoder::SentenceTransformer;
pub use error::{Error, Result};
pub use formats::*;
pub use lexicon::*;
pub use math::Matrix;
pub use pipeline::*;
pub use progress::{Progress, Silent};
pub use selection::*;
pub use sides::{Both, Side};
pub use similarity::*;
pub use text::*;
pub use topics::*;
