//! Finds the sentences of two corpora that translate each other.
//!
//! Each round fits a `Model` of words and a `Judge` of pairs to what the round before has found, searches
//! for candidates, and holds a `Contest` among them, whose winners get probabilities from `odds`.

mod bootstrap;
mod contest;
mod contrasts;
mod cut;
mod evidence;
mod features;
mod grown;
mod judge;
mod keys;
mod lengths;
mod lessons;
mod lexicon;
mod linker;
mod marks;
mod mine;
mod model;
mod odds;
mod passages;
mod pool;
mod published;
mod rounds;
mod score;
mod screen;
mod search;
mod second_opinion;
mod seeds;
pub(crate) mod shards;
mod spelling;
mod stretch;

pub use cut::Cut;
pub use evidence::{Excerpt, MinedPair};
pub use mine::{MineMethod, MineOptions, Mining, MiningSummary, mine};
pub use rounds::{Round, Stop};
pub use score::{ScoreOptions, ScoredPair, Scoring, Verdict, score_pairs};
pub use screen::SentenceCounts;

// What document pairs share with sentence pairs.
pub(super) use mine::check_precision;
pub(super) use odds::{Decoy, Decoys, probabilities};
pub(super) use spelling::look_alikes;
