//! The options of every reader.

use std::path::Path;
use std::str::FromStr;

use bicorp_base::{Both, Error, Result};
use bicorp_text::Language;

use crate::held::HeldInputs;
use crate::patterns;
use crate::warnings::Warnings;

/// A text encoding, by any of its WHATWG labels, such as `latin1` or `shift_jis`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

impl Default for Encoding {
    fn default() -> Self {
        Encoding(encoding_rs::UTF_8)
    }
}

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(label: &str) -> Result<Encoding> {
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(Encoding).ok_or_else(|| {
            Error::option("the encoding", format!("`{label}`"), "a label such as utf-8 or windows-1252")
        })
    }
}

/// How to read input files.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The encoding of files that have no byte-order mark and declare none.
    pub encoding: Encoding,
    /// Encodings for some files, whatever they declare. A pattern is the name or path of a file or folder, and
    /// may hold `*` and `?`. The last that fits counts.
    pub file_encodings: Vec<(String, Encoding)>,
    /// Whether one unreadable record is an error. Otherwise more than one in five is.
    pub strict: bool,
    /// What a corpus calls its fields, where not by the usual names.
    pub columns: Columns,
    /// The headings, or numbers from 1, of the words and translations in a table with more columns.
    pub dictionary_columns: Option<Both<String>>,
    /// The languages to take from a dictionary or parallel text that has more than two.
    pub languages: Option<Both<Language>>,
    /// The sheet to read from a workbook that has several.
    pub sheet: Option<String>,
    #[doc(hidden)]
    pub warnings: Warnings,
    #[doc(hidden)]
    pub held: HeldInputs,
}

impl ReadOptions {
    /// The doubts about files that were read with these options, or with a clone of them, since the last call.
    /// Each names its files.
    pub fn take_warnings(&self) -> Vec<String> {
        self.warnings.take()
    }

    /// Tells the user of a doubt about a file that is read all the same. Files with one doubt share a line.
    pub(crate) fn warn(&self, path: &Path, doubt: impl Into<String>) {
        self.warnings.add(path, doubt.into());
    }

    /// The encoding of a file that has no byte-order mark.
    pub(crate) fn encoding_of(
        &self,
        path: &Path,
        declared: Option<&'static encoding_rs::Encoding>,
    ) -> &'static encoding_rs::Encoding {
        if self.held.files.contains_key(path) {
            return encoding_rs::UTF_8;
        }
        let named = self.file_encodings.iter().rfind(|(pattern, _)| patterns::matches(pattern, path));
        named.map(|(_, encoding)| encoding.0).or(declared).unwrap_or(self.encoding.0)
    }
}

/// The names of a corpus's fields. Each replaces `text`, `id`, `title` or `label` in a corpus that has it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Columns {
    /// The document's words.
    pub text: Option<String>,
    /// Its name.
    pub id: Option<String>,
    /// Its title.
    pub title: Option<String>,
    /// Its class.
    pub label: Option<String>,
    /// Where a file is read in pieces, the records before this one. Those with no id are numbered on from there.
    pub(crate) records_before: usize,
}
