//! Which documents, sentences, fragments and words translate each other.
//!
//! The tasks are `sentences`, `documents`, `bitext`, `score`, `fragments` and `links`, each with its options, its result
//! and its tuned numbers in `parameters`. `words` is the word aligner under the last two. `matching` finds mutually
//! best pairs, `calibration` turns scores into probabilities, and `cut` chooses how many pairs to accept. `doubt` lets
//! vectors decide the unsure ones. `groups` shows near-copies, `named_weights` stores classifiers, `decisions` applies a
//! person's verdicts, and `learnt` makes a dictionary for corpora that have none. `shards` mines corpora that no process
//! can hold.
//!
//! `sentences`, `bitext` and `score` each have a length model and a lexicon, and they are different models. Mining
//! tells one pair from millions, `bitext` weighs joins of neighbours, and `score` tells a whole pair from a cut one.

mod bitext;
mod calibration;
mod cut;
mod decisions;
mod documents;
mod doubt;
mod fragments;
mod groups;
mod learnt;
mod links;
mod matching;
mod named_weights;
mod parameters;
mod score;
mod sentences;
pub mod shards;
mod words;

pub use bitext::{AlignedRow, BitextAlignment, BitextOptions, BitextSummary, align_bitext};
pub use cut::Cut;
pub use documents::{AlignOptions, DocumentAlignment, DocumentPair, align};
pub use fragments::{Fragment, FragmentMethod, FragmentOptions, Fragments, find_fragments, mine_fragments};
pub use groups::{Group, GroupCounts};
pub use learnt::{is_worth_mining_again, learnt_dictionary};
pub use links::{LearnOptions, LinkOptions, LinkedPair, WordLinks, link_words};
#[doc(hidden)]
pub use links::{LinkOffsets, link_offsets};
pub use score::{ScoreOptions, ScoredPair, Scoring, StreamScoring, Verdict, score_pairs, score_stream};
pub use sentences::{
    Excerpt, MineMethod, MineOptions, MinedPair, Mining, MiningModel, MiningSummary, RetrievalRecall, Round,
    SentenceCounts, Stop, mine, read_mining, retrieval_recall,
};

/// `mine` and `align` for documents that come later.
pub mod further {
    pub use crate::sentences::{FurtherText, LastRound};
}

/// Whether a pair came with a project's first run. JSON then leaves its `added` out.
fn is_from_the_start(added: &u32) -> bool {
    *added == 0
}
