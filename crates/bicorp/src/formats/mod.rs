//! Files in and out, one format a file.
//!
//! A reader turns a decoded file into [`Records`]. To add one, write it and give it an arm in
//! `read_corpus` or `read_dictionary`; skipping, counting and refusing are then done for it.

mod binary_table;
mod bitextor;
mod conllu;
mod corpus;
mod corpus_table;
mod decisions;
mod decode;
mod delimited;
mod dictd;
mod dictionary;
mod dictionary_export;
mod docx;
mod folder;
mod freedict;
mod glossary_columns;
mod glossary_tbx;
mod gold;
mod guarded;
mod headed;
mod html;
mod json_lines;
mod label_model;
mod language_lists;
mod limits;
mod mining;
mod moses;
mod output;
mod packed;
mod parallel;
mod paraphrase_model;
mod pdf;
mod predictions;
mod records;
mod sentence_pairs;
mod skos;
mod spreadsheet;
mod stored;
mod tagged;
mod term_list;
mod tmx;
mod vertical;
mod word_list;
mod wordnet;
pub(crate) mod xml;
mod xml_dictionary;

pub use corpus::read_corpus;
pub use decisions::read_decisions;
pub use decode::{Columns, Encoding, ReadOptions};
pub use dictionary::read_dictionary;
pub(crate) use freedict::locate as locate_freedict;
pub(crate) use glossary_tbx::write_tbx;
pub use gold::{read_id_pairs, read_ladder, read_word_links};
pub use language_lists::{read_lemmas, read_stop_words};
pub use mining::read_mining;
pub use output::Output;
pub use parallel::read_parallel;
pub use predictions::read_predictions;
use records::Records;
pub use sentence_pairs::{read_labelled_pairs, read_sentence_pairs};
pub use skos::read_thesaurus;
pub(crate) use spreadsheet::{Cell, Sheet};
pub use term_list::read_terms;
pub use wordnet::read_wordnet;
