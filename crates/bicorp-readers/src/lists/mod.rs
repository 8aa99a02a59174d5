//! Auxiliary inputs, a file for each kind: lists that a command takes, and gold data and predictions to
//! score.

mod decisions;
mod exclusions;
mod gold;
mod language_lists;
mod predictions;
mod sentence_pairs;
mod term_list;

pub use decisions::read_decisions;
pub use exclusions::read_exclusions;
pub use gold::{MarkedLinks, Place, Rung, read_fragment_places, read_id_pairs, read_ladder, read_word_links};
pub use language_lists::{read_lemmas, read_stop_words};
pub use predictions::{Predictions, read_predictions};
pub use sentence_pairs::{read_labelled_pairs, read_sentence_pairs};
pub use term_list::read_terms;
