//! From files to documents, dictionaries and parallel text: a folder for each family, a file for each format.

mod bytes;
mod dictionaries;
mod documents;
pub mod download;
mod lists;
mod parallel;
mod tables;
mod vectors;

pub use bytes::{Columns, Encoding, ReadOptions};
pub use dictionaries::{read_dictionary, read_thesaurus, read_wordnet};
pub use documents::read_corpus;
pub use download::locate_freedict;
pub use lists::{
    MarkedLinks, Place, Predictions, Rung, read_decisions, read_exclusions, read_fragment_places,
    read_id_pairs, read_labelled_pairs, read_ladder, read_lemmas, read_predictions, read_sentence_pairs,
    read_stop_words, read_terms, read_word_links,
};
pub use parallel::read_parallel;
pub use vectors::{read_vectors, save_vectors};
