//! Which documents, sentences, fragments and words translate each other.

mod calibration;
mod cut;
mod decisions;
mod documents;
mod fragments;
mod learnt;
mod links;
mod sentences;
mod words;

pub use cut::Cut;
pub use documents::{AlignOptions, DocumentAlignment, DocumentPair, align, contend, winners};
pub use fragments::{Fragment, FragmentMethod, FragmentOptions, Fragments, find_fragments, mine_fragments};
pub use learnt::learnt_dictionary;
pub use links::{LearnOptions, LinkOptions, LinkedPair, WordLinks, link_words};
pub use sentences::{
    Block, Census, Excerpt, Found, Link, MineMethod, MineOptions, MinedPair, Mining, MiningSummary, Place,
    Round, ScoreOptions, ScoredPair, Scoring, SentenceCounts, Standing, Stop, Survey, Teaching, Verdict,
    Words, best, gather, mine, read_mining, score_pairs,
};
