//! Which documents, sentences, fragments and words translate each other.

mod decided;
pub(crate) mod documents;
mod fragments;
mod learnt;
mod linked_text;
mod links;
mod mining;
mod parallel;
mod paraphrase;
mod token_ids;
mod words;

pub use documents::{AlignOptions, DocumentAlignment, DocumentPair, align};
pub use fragments::{Fragment, FragmentMethod, FragmentOptions, Fragments, find_fragments, mine_fragments};
pub(crate) use learnt::learnt_dictionary;
pub use links::{LearnOptions, LinkOptions, LinkedPair, WordLinks, link_words};
pub use mining::*;
pub use parallel::{Bitext, TextPair};
pub use paraphrase::*;
