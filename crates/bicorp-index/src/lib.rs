//! Documents and dictionaries as the user gave them, and the index that every task reads.

mod bitext;
mod corpus;
mod dictionary;
mod pair;
mod records;

pub use bitext::{Bitext, TextPair};
pub use corpus::{CorpusIndex, Foreign, Location, Postings, Sentence, Sentences};
pub use dictionary::{
    Concept, DICTIONARY_FORMAT, DICTIONARY_STAMP, Dictionary, DictionaryInfo, Entry, Thesaurus,
};
pub use pair::{
    CorpusPair, CorpusSummary, Coverage, DictionaryUse, Evidence, Inputs, PairOptions, Translations,
    WordCount,
};
pub use records::{
    Annotation, Corpus, Decision, DecisionKind, Document, PartOfSpeech, SentencePair, SentencePairs, Skipped,
    Synset, WordNet, skip_warnings,
};
