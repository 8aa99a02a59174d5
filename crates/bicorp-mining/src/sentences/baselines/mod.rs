//! Two published systems, to compare the default with. They know a word by the dictionary or by its being the
//! same in both languages, and use none of the default's other evidence.
//!
//! - `munteanu`, with the word `alignments` that give its features.
//! - `fung_cheung`.
//! - `glosses`: the lexicon and the similarity search that both use.
//! - `parameters`: the tuned numbers.

mod alignments;
mod fung_cheung;
mod glosses;
mod munteanu;
mod parameters;

pub(crate) use fung_cheung::fung_cheung;
pub(crate) use munteanu::munteanu;
