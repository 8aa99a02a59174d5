//! Which sentences of one language say the same: Brockett and Dolan (2005).

mod associations;
mod candidates;
mod features;
mod model;
mod overlap;
mod save;
mod scoring;
mod stored;
mod wording;
mod wordnet;

pub use model::{ParaphraseModel, Training};
pub use scoring::{
    ParaphraseOptions, ParaphraseSearch, Paraphrases, ScoredSentences, mine_paraphrases, score_paraphrases,
};
