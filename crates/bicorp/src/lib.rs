//! Bilingual comparable corpora: texts in two languages that are about the same things but are not
//! translations of each other.
//!
//! Analyse two corpora once into a [`CorpusPair`], then lend it to any stage.
//!
//! ```
//! use bicorp::{Both, Corpus, CorpusPair, Dictionary, PairOptions, Silent};
//!
//! let english = Corpus::from_texts("English", ["The wind and the rain", "A cat"]);
//! let french = Corpus::from_texts("French", ["Le vent souffle", "Des chats"]);
//! let dictionary = Dictionary::from_pairs("mine", [("wind", "vent"), ("cat", "chat"), ("rain", "pluie")]);
//! let mut options = PairOptions::default();
//! options.languages = Some(Both::new("en".parse()?, "fr".parse()?));
//!
//! let pair = CorpusPair::new(Both::new(english, french), vec![dictionary], &options, &Silent)?;
//! // Of five words that the dictionary has, only "rain" finds no translation.
//! assert_eq!(bicorp::Scores::of(&pair).lg, 0.8);
//! # Ok::<(), bicorp::Error>(())
//! ```
//!
//! Each task is a function that takes options and gives a result, whose `save` writes the command's files
//! into an [`Output`]. To set options, change the fields of their default.
//!
//! | Input | Tasks |
//! |---|---|
//! | A [`CorpusPair`], from [`read_pair`] or from values | [`compare`], [`cluster`], [`classify`], [`select`], [`align`], [`mine`], [`mine_fragments`], [`terms`], [`concordance`], [`run`] |
//! | A [`Bitext`], from [`read_parallel`] or from values | [`score_pairs`], [`link_words`], [`find_fragments`] |
//! | Text in one language | [`mine_paraphrases`], [`score_paraphrases`] |
//!
//! # Stability
//!
//! What these pages show is kept, and only grows. Items hidden from them serve bicorp's own command and may
//! change in any release, as may the implementations of `strum`'s traits. Results implement serde's
//! `Serialize`; those that implement `Deserialize` read only what the same version wrote.

#![warn(unnameable_types)]

mod bitext;
mod comparability;
mod corpus;
mod dictionary;
#[cfg(feature = "encoder")]
mod encoder;
mod error;
mod evaluation;
mod fingerprint;
mod formats;
#[doc(hidden)]
pub mod internal;
mod lexicon;
mod math;
mod pipeline;
mod progress;
mod report;
mod selection;
mod sides;
mod similarity;
mod text;
mod topics;

pub use bitext::{
    AlignOptions, Bitext, Cut, DocumentAlignment, DocumentPair, Excerpt, Fragment, FragmentMethod,
    FragmentOptions, Fragments, LearnOptions, LinkOptions, LinkedPair, MineMethod, MineOptions, MinedPair,
    Mining, MiningSummary, ParaphraseModel, ParaphraseOptions, Paraphrases, ScoreOptions, ScoredPair,
    ScoredSentences, Scoring, SentenceCounts, SentencePair, SentencePairs, TextPair, Training, Verdict,
    WordLinks, WordNet, align, find_fragments, link_words, mine, mine_fragments, mine_paraphrases,
    score_pairs, score_paraphrases,
};
pub use comparability::{
    Assessment, CompareOptions, Contrast, FieldScores, Interval, Measure, OverusedWord, Scores, SizedScores,
    UnmatchedDocument, UntranslatedWord, ValueScores,
};
pub use corpus::{Corpus, Document, PartOfSpeech, Skipped};
pub use dictionary::{
    CorpusPair, CorpusSummary, Coverage, Decision, DecisionKind, Dictionary, DictionaryUse, Entry, Evidence,
    Inputs, PairOptions, Thesaurus, WordCount,
};
#[cfg(feature = "encoder")]
pub use encoder::SentenceTransformer;
pub use error::{Error, Result};
pub use formats::{
    Columns, Encoding, Output, ReadOptions, read_corpus, read_dictionary, read_parallel, read_thesaurus,
    read_wordnet,
};
pub use lexicon::{
    Candidate, Citation, Concordance, ConcordanceOptions, FieldTerm, Glossary, GlossaryEntry, HeldOut,
    Standing, TermLines, TermMethod, TermOptions, Trial, Usage, concordance, terms,
};
pub use math::Matrix;
pub use pipeline::{Comparison, Run, RunOptions, compare, learn_dictionary, read_pair, run};
pub use progress::{Progress, Silent};
pub use selection::{Extent, SelectGoal, SelectMethod, SelectOptions, SelectedDocument, Selection, select};
pub use sides::{Both, Side};
pub use similarity::{Computation, SimilarityOptions, ThreeModeModel};
pub use text::{Analysis, Encoder, Language, Segmentation};
pub use topics::{
    Classification, ClassifyMethod, ClassifyOptions, ClusterMethod, ClusterOptions, Clustering, Keyword,
    LabelModel, LabelledDocument, Membership, Topic, TopicSide, TypicalDocument, classify, cluster,
};
