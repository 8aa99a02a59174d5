//! Concept hierarchies: multilingual thesauri in `skos`, and `wordnet`.

pub(crate) mod skos;
mod wordnet;

pub use skos::read_thesaurus;
pub use wordnet::read_wordnet;
