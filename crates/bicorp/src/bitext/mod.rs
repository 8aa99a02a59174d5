//! Which documents, sentences, fragments and words translate each other.

mod parallel;

pub use parallel::{Bitext, TextPair};
