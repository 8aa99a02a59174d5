//! Which documents, sentences, fragments and words translate each other.

mod links;
mod parallel;
mod token_ids;
mod words;

pub use links::{LearnOptions, LinkOptions, LinkedPair, WordLinks, link_words};
pub use parallel::{Bitext, TextPair};
