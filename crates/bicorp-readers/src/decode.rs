//! From the bytes of a file to its text.

use std::borrow::Cow;
use std::path::Path;

use bicorp_base::{Error, Result};

use crate::options::ReadOptions;
use crate::{binary_tables, compression};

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
        if let Some(text) = binary_tables::read_as_csv(path, options)? {
            return Ok(Decoded { text, is_converted: true, encoding: "UTF-8", has_errors: false });
        }
        let bytes = compression::read(path)?;
        let (text, encoding, has_errors) = options.encoding.0.decode(&bytes);
        Decoded::new(path, text, encoding.name(), has_errors)
    }

    pub fn new(path: &Path, text: Cow<str>, encoding: &'static str, has_errors: bool) -> Result<Decoded> {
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
        Ok(Decoded { text, is_converted: false, encoding, has_errors })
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
