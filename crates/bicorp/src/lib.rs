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
//! # Parts
//!
//! Each part opens with an example that runs, and then names what belongs to it.
//!
//! | Part | From | It gives | Start with |
//! |---|---|---|---|
//! | [Reading](guide::reading) | Files or values | A [`CorpusPair`] or a [`Bitext`] | [`read_pair`], [`read_parallel`] |
//! | [Comparability](guide::comparability) | Two corpora | How far they are about the same things | [`compare`] |
//! | [Topics](guide::topics) | Two corpora | Groups of documents, over both languages | [`cluster`] |
//! | [Labels](guide::labels) | Two corpora, partly labelled | A label for every document | [`classify`] |
//! | [Selection](guide::selection) | Two corpora | The documents on a subject, or the most comparable | [`select`] |
//! | [Documents](guide::documents) | Two corpora | Pairs that tell the same story | [`align`] |
//! | [Sentences](guide::sentences) | Two corpora | Pairs that translate each other, and a model | [`mine`], [`MiningModel`] |
//! | [Links](guide::links) | Pairs of sentences | Their translated words and fragments | [`link_words`], [`find_fragments`] |
//! | [Bitext](guide::bitext) | A text and its translation | Their sentences side by side | [`align_bitext`] |
//! | [Cleaning](guide::cleaning) | Pairs of sentences | Those that are translations | [`score_pairs`] |
//! | [Terminology](guide::terminology) | Two corpora, one, or a memory | Terms and their translations | [`terms`], [`field_terms`], [`memory_terms`] |
//! | [Paraphrases](guide::paraphrases) | Text in one language | Sentences that say the same | [`score_paraphrases`], [`mine_paraphrases`] |
//! | [Projects](guide::projects) | Two corpora | The main results, to search, correct and add to | [`run`], [`Project`] |
//!
//! # Features
//!
//! `html`, `pdf`, `workbooks`, `parquet` and `turtle` read those formats, and `download` fetches FreeDict's
//! dictionaries. All are on by default. Without one, an input that needs it fails with
//! [`Error::MissingFeature`]. `encoder`, which is off by default, adds `SentenceTransformer`.
//!
//! # Stability
//!
//! What these pages show is kept, and only grows. Items hidden from them serve bicorp's own command and may
//! change in any release, as may the implementations of `strum`'s traits. Results implement serde's
//! `Serialize`; those that implement `Deserialize` read only what the same version wrote.

#![warn(unnameable_types)]

mod evaluation;
mod experiments;
mod front_ends;
#[cfg(any(doc, doctest))]
pub mod guide;
#[doc(hidden)]
pub mod internal;
mod memory_terms;
mod pipeline;
mod project;
mod report;

#[doc(inline)]
pub use bicorp_base::{Both, Error, Progress, Result, Side, Silent};
#[doc(inline)]
pub use bicorp_index::{
    Bitext, Corpus, CorpusPair, CorpusSummary, Coverage, Decision, DecisionKind, Dictionary, DictionaryUse,
    Document, Entry, Evidence, Inputs, PairOptions, PartOfSpeech, SentencePair, SentencePairs, Skipped,
    TermStatus, TextPair, Thesaurus, WordCount, WordNet,
};
#[doc(inline)]
pub use bicorp_math::Matrix;
#[doc(inline)]
pub use bicorp_mining::{
    AlignOptions, Cut, DocumentAlignment, DocumentPair, Excerpt, Fragment, FragmentMethod, FragmentOptions,
    Fragments, Group, GroupCounts, LearnOptions, LinkOptions, LinkedPair, MineMethod, MineOptions, MinedPair,
    Mining, MiningModel, MiningSummary, ScoreOptions, ScoredPair, Scoring, SentenceCounts, StreamScoring,
    Verdict, WordLinks, align, find_fragments, link_words, mine, mine_fragments, score_pairs, score_stream,
};
#[doc(inline)]
pub use bicorp_mining::{AlignedRow, BitextAlignment, BitextOptions, BitextSummary, align_bitext};
#[doc(inline)]
pub use bicorp_output::{Output, TbxVersion};
#[doc(inline)]
pub use bicorp_paraphrase::{
    ParaphraseModel, ParaphraseOptions, Paraphrases, ScoredSentences, Training, mine_paraphrases,
    score_paraphrases,
};
#[doc(inline)]
pub use bicorp_readers::{
    Columns, Encoding, ParallelStream, ReadOptions, read_corpus, read_dictionary, read_hunspell,
    read_parallel, read_thesaurus, read_wordnet,
};
#[doc(inline)]
pub use bicorp_terms::{
    Candidate, Citation, Concordance, ConcordanceOptions, FieldTerm, FieldTermOptions, FieldTerms, Glossary,
    GlossaryEntry, HeldOut, Standing, TermLines, TermMethod, TermOptions, TermRanker, Trial, Usage,
    concordance, field_terms,
};
#[doc(inline)]
pub use bicorp_text::{Analysis, Encoder, Hunspell, Language, Segmentation, SharedEncoder};
#[doc(inline)]
pub use bicorp_topics::{
    Assessment, Classification, ClassifyMethod, ClassifyOptions, ClusterMethod, ClusterOptions, Clustering,
    CompareOptions, Comparison, Computation, Contrast, Extent, FieldScores, Interval, Keyword, LabelModel,
    LabelledDocument, Measure, Membership, OverusedWord, Scores, SelectGoal, SelectMethod, SelectOptions,
    SelectedDocument, Selection, SimilarityOptions, SizedScores, ThreeModeModel, Topic, TopicSide,
    TypicalDocument, UnmatchedDocument, UntranslatedWord, ValueScores, classify, cluster, compare, select,
};

pub use memory_terms::{MemoryTerms, memory_terms};
pub use pipeline::{Run, RunOptions, learn_dictionary, learn_from_encoder, read_pair, run, terms};
pub use project::{
    Action, ActionKind, AddOptions, AddedDocuments, AddedPairs, Addition, Imported, Project, ProjectKind,
    RowChange, RowEdit, Search, SearchOptions, SearchPair, SearchUse, Translation,
};

#[cfg(feature = "encoder")]
#[doc(inline)]
pub use bicorp_encoder::SentenceTransformer;
