//! Sentence mining. `steps` has [`mine`], from `options` to `result`, and calls these in turn:
//!
//! - `store`: each corpus's sentences as word ids, and those that take no part.
//! - `train`: rounds of self-training. Each fits a `model` of translation, finds candidates by `retrieve`,
//!   classifies them by the `features` of their `pair_stats`, and matches them under the `document_prior`.
//! - `baselines`: two published systems, in place of that.
//! - `saved_model`: one search by a model that `model_fitting` made from an earlier result, also in place of that.
//! - `align`: beads of several sentences around the matches.
//! - `candidates`, `reranker`: the beads that are kept, and their rescoring by embeddings.
//! - `evidence`, `induced_lexicon`: the pairs and the words learnt, as users see them.
//! - `recall`: how many true pairs retrieval finds, for evaluation.
//! - `warnings`: the signs that translations were missed.
//!
//! `save` and `stored` write and read the result. `further` mines later documents by what `last_round` keeps.
//! The tuned numbers are in `parameters`.

mod align;
mod baselines;
mod candidates;
mod document_prior;
mod evidence;
mod features;
mod further;
mod induced_lexicon;
mod last_round;
mod model;
mod model_fitting;
mod options;
mod pair_stats;
mod parameters;
mod recall;
mod reranker;
mod result;
mod retrieve;
mod save;
mod saved_model;
mod steps;
mod store;
mod stored;
mod train;
mod warnings;

pub(crate) use candidates::count_kept;
pub use evidence::{Excerpt, MinedPair};
pub use further::FurtherText;
pub use last_round::LastRound;
pub(crate) use model::{LengthModel, Model, dictionary_links, seeds};
pub use options::{MineMethod, MineOptions};
pub use recall::{RetrievalRecall, retrieval_recall};
pub use result::{Mining, MiningSummary};
pub use saved_model::MiningModel;
pub(crate) use steps::known_pairs;
pub use steps::mine;
pub use store::SentenceCounts;
pub(crate) use store::{
    HashedSentence, SentenceStore, Status, WordKind, borrowed, hashed_sentences, marks, statuses,
};
pub(crate) use store::{deduplication_key, excluded_keys, is_copy, is_excluded};
pub use stored::read_mining;
pub use train::{Round, Stop};
