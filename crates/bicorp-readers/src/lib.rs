//! From files to documents, dictionaries and parallel text: a folder for each family, a file for each format.
//!
//! | Family | Reads |
//! |---|---|
//! | `documents/` | A corpus, by [`read_corpus`] |
//! | `dictionaries/` | A dictionary, by [`read_dictionary`] |
//! | `thesauri/` | SKOS and WordNet |
//! | `hunspell/` | Hunspell's dictionaries, by [`read_hunspell`] |
//! | `parallel/` | Parallel text, by [`read_parallel`] |
//! | `lists/`, `vectors` | Term lists, stop words, decisions, gold data and embeddings |
//!
//! They share the steps from a path to records. `compression` gives a file's bytes, `decode` its text, and
//! `binary_tables/` turns a workbook or Parquet file into CSV on the way. `tables/`, `xml/` and `json` parse
//! the text. `records` collects what was read and what was skipped. `limits` and `panics` contain damaged files.
//! A doubt about a file that is read all the same goes to `ReadOptions::warn`, and `warnings` keeps it.
//! `patterns` finds the files that an encoding is for. `variants` chooses two of a file's languages.
//! `held` has the inputs that a caller gives in memory. Only `download/` uses the network.
//!
//! # Adding a format
//!
//! 1. Add a file to its family's folder, with a `read` function. It takes a `Decoded` text, or bytes for a
//!    binary format. If a file holds many records, return `Records`, so that a bad one is skipped and named.
//!    `documents/bitextor.rs` is a short example.
//! 2. Call it from the family's `mod.rs`, by the file's extension or by a `detect` function that reads its
//!    first lines. For a corpus, its extension and signature go in `documents/form.rs`; a text format is
//!    called from `documents/text_forms.rs`, and a zipped one from `read_zip`.
//! 3. If it needs a heavy dependency, put that behind a Cargo feature, as `pdf` is, and forward the feature
//!    from `bicorp`'s `default`. Without the feature, return `Error::missing_feature`. Call a parser that may
//!    panic through `catch_panic`.
//! 4. Add a test, and a row to `docs/inputs.md` or `docs/dictionaries.md`.

mod binary_tables;
mod compression;
mod decode;
mod dictionaries;
mod documents;
pub mod download;
mod held;
mod hunspell;
mod json;
mod limits;
mod lists;
mod options;
mod panics;
mod parallel;
mod patterns;
mod records;
mod tables;
mod thesauri;
mod variants;
mod vectors;
mod warnings;
mod xml;

pub use compression::is_compressed;
pub use dictionaries::{locate_freedict, read_dictionary};
pub use documents::{Piece, is_pipe, part_by_language, read_corpus, read_corpus_in_pieces};
pub use held::HeldInputs;
pub use hunspell::read_hunspell;
pub use lists::{
    MarkedLinks, Place, Predictions, Rung, read_decisions, read_exclusions, read_fragment_places,
    read_id_pairs, read_labelled_pairs, read_ladder, read_lemmas, read_predictions, read_sentence_pairs,
    read_stop_words, read_terms, read_word_links,
};
pub use options::{Columns, Encoding, ReadOptions};
pub use parallel::{ParallelStream, read_parallel};
pub use thesauri::{read_thesaurus, read_wordnet};
pub use vectors::read_vectors;
pub use warnings::Warnings;
