//! Every item that the first release documents, with its types and traits. It may only grow.
//!
//! The lists were taken from that release's rustdoc. Each line expands to code that compiles only if the item
//! is still as it says. No trait of bicorp's is imported but `Encoder` and `Progress`, so methods must stay
//! inherent.

// Nothing here is called.
#![allow(dead_code)]

use std::collections::BTreeMap;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::{Index, IndexMut, Range};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use bicorp::{
    AlignOptions, Analysis, Assessment, Bitext, Both, Candidate, Citation, Classification, ClassifyMethod,
    ClassifyOptions, ClusterMethod, ClusterOptions, Clustering, Columns, CompareOptions, Comparison,
    Computation, Concordance, ConcordanceOptions, Contrast, Corpus, CorpusPair, CorpusSummary, Coverage, Cut,
    Decision, DecisionKind, Dictionary, DictionaryUse, Document, DocumentAlignment, DocumentPair, Encoder,
    Encoding, Entry, Error, Evidence, Excerpt, Extent, FieldScores, FieldTerm, Fragment, FragmentMethod,
    FragmentOptions, Fragments, Glossary, GlossaryEntry, HeldOut, Inputs, Interval, Keyword, LabelModel,
    LabelledDocument, Language, LearnOptions, LinkOptions, LinkedPair, Matrix, Measure, Membership,
    MineMethod, MineOptions, MinedPair, Mining, MiningSummary, Output, OverusedWord, PairOptions,
    ParaphraseModel, ParaphraseOptions, Paraphrases, PartOfSpeech, Progress, ReadOptions, Result, Run,
    RunOptions, ScoreOptions, ScoredPair, ScoredSentences, Scores, Scoring, Segmentation, SelectGoal,
    SelectMethod, SelectOptions, SelectedDocument, Selection, SentenceCounts, SentencePair, SentencePairs,
    Side, Silent, SimilarityOptions, SizedScores, Skipped, Standing, TermLines, TermMethod, TermOptions,
    TextPair, Thesaurus, ThreeModeModel, Topic, TopicSide, Training, Trial, TypicalDocument,
    UnmatchedDocument, UntranslatedWord, Usage, ValueScores, Verdict, WordCount, WordLinks, WordNet, align,
    classify, cluster, compare, concordance, find_fragments, learn_dictionary, link_words, mine,
    mine_fragments, mine_paraphrases, read_corpus, read_dictionary, read_pair, read_parallel, read_thesaurus,
    read_wordnet, run, score_pairs, score_paraphrases, select, terms,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The traits that nearly every type has.
trait Value: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}
impl<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Value for T {}

/// An enum that is shown as its variant's name, and parsed from it.
trait Named: Display + FromStr<Err = Error> + for<'a> TryFrom<&'a str, Error = Error> {}
impl<T: Display + FromStr<Err = Error> + for<'a> TryFrom<&'a str, Error = Error>> Named for T {}

/// `name [generics] (arguments) -> result;` can be called so.
macro_rules! functions {
    ($($($name:ident)::+ $([$($generics:tt)*])? ($($argument:ident: $type:ty),*) -> $result:ty;)*) => {$(
        const _: () = {
            fn call<$($($generics)*)?>($($argument: $type),*) -> $result {
                $($name)::+($($argument),*)
            }
        };
    )*};
}

/// `Type: [Bounds];` holds.
macro_rules! traits {
    ($($type:ty: [$($bounds:tt)*];)*) => {$(
        const _: () = {
            const fn has<T: $($bounds)*>() {}
            has::<$type>()
        };
    )*};
}

/// `Type { field: Type }` has a field of exactly that type, which can be read and set.
macro_rules! fields {
    ($($struct:ty { $($field:ident: $type:ty),* })*) => {$(
        const _: fn($struct) = |mut value| { $(let _: *mut $type = &raw mut value.$field;)* };
    )*};
}

/// `Enum { Unit, Tuple(Type), Struct { field: Type } }` has those variants.
macro_rules! variants {
    ($($enum:ident { $($variant:ident $(($inner:ty))? $({ $($field:ident: $type:ty),* })?),* })*) => {$($(
        variants!(@ $enum $variant $(($inner))? $({ $($field: $type),* })?);
    )*)*};
    (@ $enum:ident $variant:ident) => { const _: fn() -> $enum = || $enum::$variant; };
    (@ $enum:ident $variant:ident ($inner:ty)) => { const _: fn($inner) -> $enum = $enum::$variant; };
    (@ $enum:ident $variant:ident { $($field:ident: $type:ty),* }) => {
        const _: fn($enum) -> Option<($($type,)*)> = |value| match value {
            $enum::$variant { $($field,)* .. } => Some(($($field,)*)),
            _ => None,
        };
    };
}

// After the macros, which they use.
mod fields;
mod functions;
mod traits;

#[cfg(feature = "encoder")]
functions! {
    bicorp::SentenceTransformer::open(
        model: impl AsRef<Path>, progress: &dyn Progress
    ) -> Result<bicorp::SentenceTransformer>;
}

#[cfg(feature = "encoder")]
traits! {
    bicorp::SentenceTransformer: [Encoder + Debug + Send + Sync];
}

/// The aliases, and the constant.
const _: fn(Keyword) -> Both<Option<String>> = |keyword| keyword;
const _: fn(Result<u8>) -> std::result::Result<u8, Error> = |result| result;
const _: [Side; 2] = Side::BOTH;

/// These three are exhaustive, so they can gain no field or variant.
const _: Silent = Silent;
const _: Both<u8> = Both { source: 0, target: 1 };
const _: fn(Side) = |(Side::Source | Side::Target)| ();

/// A user's own type needs these methods and no others.
#[derive(Debug)]
struct Custom;

impl Progress for Custom {
    fn begin(&self, _stage: &str, _steps: usize) {}
    fn advance(&self, _steps: usize) {}
}

impl Encoder for Custom {
    fn encode(&self, _texts: &[&str], _progress: &dyn Progress) -> Result<Matrix> {
        Ok(Matrix::default())
    }
}

traits! {
    &dyn Progress: [Send];
    Box<dyn Encoder>: [Debug + Send + Sync];
}
