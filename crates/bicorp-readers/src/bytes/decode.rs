//! From the bytes of a file to its text.

use std::path::Path;
use std::str::FromStr;

use bicorp_base::{Both, Error, Result};
use bicorp_text::Language;

use super::{binary_table, packed};

/// A text encoding, by any of its WHATWG labels, such as `latin1` or `shift_jis`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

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
    /// The encoding of files that have no byte-order mark.
    pub encoding: Encoding,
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
}

/// A file's text, with LF line ends. Undecodable bytes are U+FFFD, for [`Decoded::check`] to find.
pub(crate) struct Decoded {
    pub text: String,
    /// Whether it is CSV for certain, having been made from a workbook or a Parquet file.
    pub is_converted: bool,
    encoding: &'static str,
    has_errors: bool,
}

impl Decoded {
    pub fn read(path: &Path, options: &ReadOptions) -> Result<Decoded> {
        let mut bytes = packed::read(path)?;
        if let Some(table) =
            binary_table::as_csv(&mut bytes, &packed::extension(path), options.sheet.as_deref())
        {
            let text = table.map_err(|problem| Error::malformed(path, problem))?;
            return Ok(Decoded { text, is_converted: true, encoding: "UTF-8", has_errors: false });
        }
        let (text, encoding, has_errors) = options.encoding.0.decode(&bytes);
        if text.contains('\0') {
            return Err(Error::malformed(
                path,
                "not a text file; if it is UTF-16, say so with --encoding utf-16le",
            ));
        }
        let text = if text.contains('\r') {
            text.replace("\r\n", "\n").replace('\r', "\n")
        } else {
            text.into_owned()
        };
        Ok(Decoded { text, is_converted: false, encoding: encoding.name(), has_errors })
    }

    /// Refuses a part of the text that holds undecodable bytes.
    pub fn check(&self, part: &str) -> std::result::Result<(), String> {
        if self.has_errors && part.contains(char::REPLACEMENT_CHARACTER) {
            return Err(format!("not valid {}; name the file's encoding with --encoding", self.encoding));
        }
        Ok(())
    }

    /// The lines that hold more than white space, with their numbers from 1.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        (1..).zip(self.text.lines()).filter(|(_, line)| !line.trim().is_empty())
    }
}
