//! What bicorp's own command, tests and fuzzer need beyond the public interface. None of it is a promise:
//! it may change or go in any release.

pub use crate::bitext::{ParaphraseSearch, Round, Stop};
pub use crate::corpus::Annotation;
pub use crate::dictionary::{Concept, DictionaryInfo};
pub use crate::evaluation::*;
pub use crate::formats::{
    read_decisions, read_exclusions, read_fragment_places, read_id_pairs, read_labelled_pairs, read_ladder,
    read_lemmas, read_mining, read_predictions, read_sentence_pairs, read_stop_words, read_terms,
    read_vectors, read_word_links, save_vectors,
};
pub use crate::pipeline::{Memory, ShardJob, ShardStep, Stages, Work, read_dictionaries, save_labels};
