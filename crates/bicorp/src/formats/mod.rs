//! Files in and out, one format a file.
//!
//! A reader turns a decoded file into [`Records`]. To add one, write it and give it an arm in
//! `read_corpus` or `read_dictionary`; skipping, counting and refusing are then done for it.

mod conllu;
mod corpus;
mod corpus_table;
mod decisions;
mod decode;
mod delimited;
mod folder;
mod glossary_tbx;
mod gold;
mod headed;
mod json_lines;
mod label_model;
mod mining;
mod moses;
mod output;
mod parallel;
mod paraphrase_model;
mod predictions;
mod records;
mod sentence_pairs;
mod spreadsheet;
mod stored;
mod skos;
mod tagged;
mod term_list;
mod tmx;
mod vertical;
mod word_list;
mod wordnet;
pub(crate) mod xml;

pub use corpus::read_corpus;
pub use decisions::read_decisions;
pub use decode::{Encoding, ReadOptions};
pub(crate) use glossary_tbx::write_tbx;
pub use gold::{read_id_pairs, read_ladder, read_word_links};
pub use mining::read_mining;
pub use output::Output;
pub use parallel::read_parallel;
pub use predictions::read_predictions;
use records::Records;
pub use sentence_pairs::{read_labelled_pairs, read_sentence_pairs};
pub use skos::read_thesaurus;
pub(crate) use spreadsheet::{Cell, Sheet};
pub use term_list::read_terms;
pub use word_list::read_dictionary;
pub use wordnet::read_wordnet;
