//! Word alignment on sequences of ids: IBM Model 1, then an HMM with fertility, in both directions.
//!
//! A *direction* is named by the side whose words it generates. Each of those words is aligned to one word of
//! the other side, its *origin*, or to the NULL word.
//!
//! - `aligner`: training by EM, and symmetrisation.
//! - `table`, `hmm`, `fertility`: the translation, distortion and fertility models.
//! - `atomic_count`: the expected counts that they collect.
//! - `lexicon`: word translations from the links.
//! - `parameters`: the tuned numbers.

mod aligner;
mod atomic_count;
mod fertility;
mod hmm;
mod lexicon;
mod parameters;
mod table;

pub(crate) use aligner::{align_words, is_too_long};
pub(crate) use lexicon::{LinkedWords, linked_words};
