//! The terms to translate, one a line.

use std::path::Path;

use bicorp_base::{Error, Result};

use crate::decode::Decoded;
use crate::options::ReadOptions;
use crate::records::Records;
use crate::tables::rows;

/// Reads one term from each line. Of a table with tabs, it reads the first column.
///
/// # Errors
/// If it cannot be opened, holds no term, or has an unreadable line.
pub fn read_terms(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Vec<String>> {
    let path = path.as_ref();
    let file = Decoded::read(path, options)?;
    let filled = rows(&file, if file.is_converted { "," } else { "\t" }).filter(|row| !row.get(0).is_empty());
    let terms = filled.map(|row| (row.line, row.check(&file).map(|()| row.get(0).to_owned())));
    // A term that went missing in silence would look like one with no translation.
    let terms = Records::from_lines(terms).accept_all(path)?;
    if terms.is_empty() {
        return Err(Error::malformed(path, "holds no terms; give one on each line"));
    }
    Ok(terms)
}
