//! Everything that can go wrong. Each message names the cause and the remedy.

use std::io;
use std::path::PathBuf;
use std::str::FromStr;

use crate::sides::Side;

/// The result of a call into bicorp.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a call failed. Fields that only word the message are hidden.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An input could not be opened.
    #[error("cannot read {}: {cause}; check the path and its permissions", path.display())]
    #[non_exhaustive]
    Read { path: PathBuf, cause: io::Error },

    /// A result could not be saved.
    #[error("cannot write {}: {cause}; choose a writable place with free space", path.display())]
    #[non_exhaustive]
    Write { path: PathBuf, cause: io::Error },

    /// Another run is writing to the same folder.
    #[error("another run is writing to {}; wait for it, or choose another folder with -o", folder.display())]
    #[non_exhaustive]
    Busy { folder: PathBuf },

    /// A dictionary or model that the user asked for could not be fetched.
    #[error("cannot download from {url}: {cause}; {remedy}")]
    #[non_exhaustive]
    Download {
        url: String,
        cause: String,
        #[doc(hidden)]
        remedy: &'static str,
    },

    /// A file as a whole is not what it should be.
    #[error("{}: {problem}", path.display())]
    #[non_exhaustive]
    Malformed { path: PathBuf, problem: String },

    /// Too many records of an input are unreadable to go on without them.
    #[error("{}: {skipped} of {total} records cannot be read; {first}", path.display())]
    #[non_exhaustive]
    Records { path: PathBuf, skipped: usize, total: usize, first: String },

    /// A corpus has no documents, or only stop words.
    #[error(
        "{name} holds no words to work on; give a folder of documents, JSON Lines, or `id TAB text` rows"
    )]
    #[non_exhaustive]
    EmptyCorpus { name: String },

    /// A dictionary links no word of one corpus to a word of the other.
    #[error(
        "{name} translates no word of one corpus into a word of the other; \
         check that it is a dictionary between {source_language} and {target_language}, and check --lang"
    )]
    #[non_exhaustive]
    UselessDictionary { name: String, source_language: String, target_language: String },

    /// The work needs a dictionary and none was given.
    #[error("this needs a bilingual dictionary; give one with --dict")]
    NoDictionary,

    /// A method of translating terms needs something that the input lacks.
    #[error("the method `{method}` needs {needed}")]
    #[non_exhaustive]
    MethodNeeds { method: String, needed: String },

    /// No dictionary was given, and the corpora have nothing in common to learn one from.
    #[error("no word could be linked between the corpora without a dictionary; give one with --dict")]
    NothingLearnt,

    /// The work would need more memory than it may take.
    #[error("{work} needs about {needed} of memory, and {limit}; use a part of the corpora, or more memory")]
    #[non_exhaustive]
    OutOfMemory {
        #[doc(hidden)]
        work: &'static str,
        needed: String,
        limit: String,
    },

    /// The work needs labelled documents and has too few.
    #[error("{needed}; put documents in one subfolder per label, or give them a `label` field")]
    #[non_exhaustive]
    NoLabels {
        #[doc(hidden)]
        needed: &'static str,
    },

    /// More clusters were asked for than there are documents.
    #[error("k is {k}, but there are only {documents} documents{}; choose a smaller k", on_side(*side))]
    #[non_exhaustive]
    TooManyClusters { k: usize, documents: usize, side: Option<Side> },

    /// A term to be shown does not occur.
    #[error("`{term}` does not occur in {corpus}; check its spelling, and name its language's corpus first")]
    #[non_exhaustive]
    TermNotFound { term: String, corpus: String },

    /// No keyword or example can find a document.
    #[error(
        "no word of {asked} tells documents apart; try words that some documents hold, in either language"
    )]
    #[non_exhaustive]
    NothingMatches { asked: String },

    /// No selection is as comparable as was asked.
    #[error("no size reaches a comparability of {asked}; the best is {best}, so ask for that or less")]
    #[non_exhaustive]
    OutOfReach { asked: f32, best: f64 },

    /// An option has a value outside its range.
    #[error("{name} is {value}; it must be {expected}")]
    #[non_exhaustive]
    InvalidOption {
        #[doc(hidden)]
        name: &'static str,
        value: String,
        expected: String,
    },

    /// The user's vectors do not fit the documents, or each other.
    #[error("{problem}; give vectors of one model, with a row for each document in input order")]
    #[non_exhaustive]
    UnfitVectors { problem: String },

    /// A caller's own `Encoder` failed.
    #[error("the encoder failed: {0}")]
    Encoder(Box<dyn std::error::Error + Send + Sync>),

    /// A matrix given to the library has the wrong shape or values.
    #[error("unusable matrix: {0}")]
    InvalidMatrix(String),

    /// The input is past a stated limit.
    #[error("{what} is past the limit of {limit}; {remedy}")]
    #[non_exhaustive]
    TooLarge {
        what: String,
        limit: usize,
        #[doc(hidden)]
        remedy: &'static str,
    },

    /// An input needs a Cargo feature that was turned off.
    #[error("{input} needs bicorp's Cargo feature `{feature}`, which this build lacks; build with it")]
    #[non_exhaustive]
    MissingFeature { input: String, feature: &'static str },
}

fn on_side(side: Option<Side>) -> String {
    side.map_or_else(String::new, |side| format!(" in the {side} corpus"))
}

/// Other crates cannot build a variant that may gain fields, so each has a constructor.
#[doc(hidden)]
impl Error {
    pub fn read(path: impl Into<PathBuf>, cause: io::Error) -> Error {
        Error::Read { path: path.into(), cause }
    }

    pub fn write(path: impl Into<PathBuf>, cause: io::Error) -> Error {
        Error::Write { path: path.into(), cause }
    }

    pub fn busy(folder: PathBuf) -> Error {
        Error::Busy { folder }
    }

    pub fn download(url: String, cause: String, remedy: &'static str) -> Error {
        Error::Download { url, cause, remedy }
    }

    pub fn records(path: PathBuf, skipped: usize, total: usize, first: String) -> Error {
        Error::Records { path, skipped, total, first }
    }

    pub fn empty_corpus(name: String) -> Error {
        Error::EmptyCorpus { name }
    }

    pub fn useless_dictionary(name: String, source_language: String, target_language: String) -> Error {
        Error::UselessDictionary { name, source_language, target_language }
    }

    pub fn method_needs(method: String, needed: String) -> Error {
        Error::MethodNeeds { method, needed }
    }

    pub fn out_of_memory(work: &'static str, needed: String, limit: String) -> Error {
        Error::OutOfMemory { work, needed, limit }
    }

    pub fn no_labels(needed: &'static str) -> Error {
        Error::NoLabels { needed }
    }

    pub fn too_many_clusters(k: usize, documents: usize, side: Option<Side>) -> Error {
        Error::TooManyClusters { k, documents, side }
    }

    pub fn term_not_found(term: String, corpus: String) -> Error {
        Error::TermNotFound { term, corpus }
    }

    pub fn nothing_matches(asked: String) -> Error {
        Error::NothingMatches { asked }
    }

    pub fn out_of_reach(asked: f32, best: f64) -> Error {
        Error::OutOfReach { asked, best }
    }

    pub fn unfit_vectors(problem: String) -> Error {
        Error::UnfitVectors { problem }
    }

    pub fn too_large(what: String, limit: usize, remedy: &'static str) -> Error {
        Error::TooLarge { what, limit, remedy }
    }

    pub fn missing_feature(input: impl ToString, feature: &'static str) -> Error {
        Error::MissingFeature { input: input.to_string(), feature }
    }

    pub fn option(name: &'static str, value: impl ToString, expected: impl Into<String>) -> Error {
        Error::InvalidOption { name, value: value.to_string(), expected: expected.into() }
    }

    /// What parsing any of our enums fails with, so that strum's error is no part of the interface.
    pub fn unknown_name(name: &str) -> Error {
        Error::option("the name", name, "one of those listed for this option")
    }

    pub fn malformed(path: impl Into<PathBuf>, problem: impl Into<String>) -> Error {
        Error::Malformed { path: path.into(), problem: problem.into() }
    }
}

// `Error` holds a `Side`, so parsing is here to keep `sides.rs` free of `Error`.
impl FromStr for Side {
    type Err = Error;

    fn from_str(name: &str) -> Result<Side> {
        let is_named = |side: &Side| name.eq_ignore_ascii_case(&side.to_string());
        Side::BOTH.into_iter().find(is_named).ok_or_else(|| Error::unknown_name(name))
    }
}

impl TryFrom<&str> for Side {
    type Error = Error;

    fn try_from(name: &str) -> Result<Side> {
        name.parse()
    }
}

/// Refuses a value outside 0 to 1, and NaN.
pub fn check_fraction(name: &'static str, value: f32) -> Result<()> {
    if (0.0..=1.0).contains(&value) { Ok(()) } else { Err(Error::option(name, value, "between 0 and 1")) }
}

/// Refuses a count of zero.
pub fn check_positive(name: &'static str, value: usize) -> Result<()> {
    if value > 0 { Ok(()) } else { Err(Error::option(name, value, "at least 1")) }
}
