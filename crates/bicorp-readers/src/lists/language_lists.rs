//! A user's stop list and lemma table.

use std::path::Path;

use bicorp_base::{Error, Result, Side};
use bicorp_index::Entry;
use foldhash::HashSet;

use crate::decode::Decoded;
use crate::dictionaries::word_list;
use crate::options::ReadOptions;
use crate::records::Records;

/// Reads words separated by line breaks, spaces, commas or semicolons. `#` and Snowball's `|` begin a
/// comment.
///
/// # Errors
/// If it cannot be opened or decoded.
pub fn read_stop_words(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Vec<String>> {
    let file = Decoded::read(path.as_ref(), options)?;
    file.check(&file.text).map_err(|cause| Error::malformed(path.as_ref(), cause))?;
    let lines = file.text.lines().filter_map(|line| line.split(['#', '|']).next());
    let words =
        lines.flat_map(|line| line.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"')));
    Ok(words.filter(|word| !word.is_empty()).map(String::from).collect())
}

/// Reads two columns as pairs of a form and its lemma. The column with fewer distinct words holds the lemmas.
///
/// # Errors
/// If it cannot be opened, holds no pairs, or too many of its rows are unreadable.
pub fn read_lemmas(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Vec<(String, String)>> {
    let path = path.as_ref();
    let options = ReadOptions { dictionary_columns: None, ..options.clone() };
    let Records { read, .. } =
        word_list::read(&Decoded::read(path, &options)?, path, &options)?.0.accept(path, &options)?;
    if read.is_empty() {
        return Err(Error::malformed(
            path,
            "holds no lemmas; give a word and its lemma on each line, parted by a tab",
        ));
    }
    let distinct = |side: Side| read.iter().map(|entry| &entry.words[side]).collect::<HashSet<_>>().len();
    let is_lemma_first = match read[0].words.as_ref().map(|heading| heading.eq_ignore_ascii_case("lemma")) {
        named if named.source != named.target => named.source,
        _ => distinct(Side::Source) < distinct(Side::Target),
    };
    let oriented = |Entry { words, .. }| if is_lemma_first { words.swapped() } else { words };
    Ok(read.into_iter().map(oriented).map(|words| (words.source, words.target)).collect())
}
