//! Word alignment on sequences of ids: IBM Model 1, then an HMM with fertility, in both directions.
//!
//! A *direction* is named by the side whose words it explains. Each of those words comes from one word of
//! the other side, its *origin*, or from none.

mod aligner;
mod fertility;
mod hmm;
mod lexicon;
mod table;
mod tally;

pub(crate) use aligner::{align_words, is_too_long};
pub(crate) use lexicon::{LinkedWords, linked_words};
