//! Paraphrase identification and mining in one language, after Brockett and Dolan (2005).
//!
//! - `words` tokenises sentence pairs. `features` describes a pair, from its `overlap`, its `wordnet`
//!   relations and learnt word `associations`.
//! - `train` fits a `model`, a calibrated linear SVM; `stored` is its file.
//! - `scoring` scores given pairs. `mining` scores the `candidates` that it finds in a corpus. Both return
//!   `paraphrases`, which `save` writes.
//! - `options` has what the user sets, and `parameters` the tuned numbers.

mod associations;
mod candidates;
mod features;
mod mining;
mod model;
mod options;
mod overlap;
mod parameters;
mod paraphrases;
mod save;
mod scoring;
mod stored;
mod train;
mod wordnet;
mod words;

pub use mining::mine_paraphrases;
pub use model::{ParaphraseModel, Training};
pub use options::ParaphraseOptions;
pub use paraphrases::{ParaphraseSearch, Paraphrases, ScoredSentences};
pub use scoring::score_paraphrases;
