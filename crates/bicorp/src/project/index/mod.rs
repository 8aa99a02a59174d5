//! The search index: for each folded spelling, its term and the places where it stands.
//!
//! `indexed` takes it from an analysed corpus, `places` packs it, `lexicon` reads other text as the corpus was read
//! and finds its words, and `plain` is the looser fold for words that are typed without their accents.

mod indexed;
mod lexicon;
mod places;
mod plain;

pub(crate) use indexed::{Indexed, IndexedWord};
pub(super) use lexicon::{Lexicon, Settings, Word, key_of};
pub(super) use places::{Packed, Place, unpack};
pub(crate) use plain::plain;
