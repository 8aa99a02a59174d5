//! Documents and dictionaries as the user gave them, and the index that every task reads.
//!
//! # As given
//!
//! A [`Corpus`] of [`Document`]s (`records/`), a [`Dictionary`] (`dictionary/`) and a [`Bitext`] (`bitext/`)
//! hold strings. The readers make them, or a caller does.
//!
//! # Indexed
//!
//! | Type | Holds |
//! |---|---|
//! | [`CorpusIndex`] (`corpus/`) | One corpus, its vocabulary, its tokens and its document × term counts |
//! | [`Sentences`] | Each [`Sentence`]'s document, bytes and positions. The index builds them at first use |
//! | [`Postings`] | The positions of each form, also built at first use |
//! | [`CorpusPair`] (`pair/`) | An index and the [`Translations`] of each side. Every bilingual task borrows one |
//!
//! Stages pass these numbers, each counted from 0 within one corpus, and never compare strings:
//!
//! | Number | Stands for |
//! |---|---|
//! | *form* | A distinct spelling: `Winds` and `wind` are two |
//! | *term* | What forms normalise to, a stem or a stop word: those two are one |
//! | *unit* | What a dictionary entry can match: a term, or a phrase. Phrases are numbered after the terms |
//! | *position* | One token, counted through all documents, each title before its text |
//!
//! A sentence's number depends on the segmentation; a [`Location`] does not. Tuned numbers are in
//! `parameters.rs`.

mod bitext;
mod corpus;
mod dictionary;
mod pair;
mod parameters;
mod records;

pub use bitext::{Bitext, MosesWriter, TextPair, TmxUnit, TmxWriter};
pub use corpus::{CorpusIndex, ForeignText, Location, NearCopies, Postings, Sentence, Sentences};
pub use dictionary::{
    Concept, DICTIONARY_FORMATS, DICTIONARY_STAMP, Dictionary, DictionaryInfo, Entry, TermStatus, Thesaurus,
};
pub use pair::{
    CorpusPair, CorpusSummary, Coverage, DictionaryUse, ENCODER_WORDS, Evidence, Inputs, PairOptions,
    Translations, WordCount,
};
pub use records::{
    Annotation, Corpus, DECISION_FORMATS, DECISIONS_TITLE, Decision, DecisionKind, Document, PartOfSpeech,
    SentencePair, SentencePairs, Skipped, Synset, WordNet, skip_warnings, write_decisions,
};
