//! FreeDict's dictionaries as dictd serves them: an `.index` of offsets in a `.dict` or `.dict.dz` beside it.

use std::path::Path;

use bicorp_base::{Error, Result};
use bicorp_index::Entry;

use super::article::{is_on_affix, phrases, senses};
use super::{check_pair_count, pairs};
use crate::compression;
use crate::decode::Decoded;
use crate::options::ReadOptions;
use crate::records::Records;

/// dictd writes numbers in base 64 with these digits.
const DIGITS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// The rows of the index that lead to one article.
struct Listing {
    /// The article's start and length, if they can be read.
    byte_range: Option<(usize, usize)>,
    first_line: usize,
    rows: usize,
}

/// Reads the dictionary that `path`, its index or its articles, belongs to.
pub(super) fn read(path: &Path, options: &ReadOptions) -> Result<Records<Vec<Entry>>> {
    let base = path.with_file_name(compression::uncompressed_name(path));
    let is_index = compression::extension(path) == "index";
    let index = Decoded::read(&if is_index { path.into() } else { base.with_extension("index") }, options)?;
    let beside = ["dict.dz", "dict"].map(|extension| base.with_extension(extension));
    let articles =
        if is_index { beside.iter().find(|path| path.exists()).unwrap_or(&beside[0]) } else { path };
    let articles = compression::read(articles)?;

    let is_metadata = |line: &str| line.starts_with("00database") || line.starts_with("00-database");
    let rows = index.lines().filter(|(_, line)| !is_metadata(line));
    let mut ranges: Vec<_> = rows.map(|(line, row)| (byte_range(row), line)).collect();
    // Each spelling of a headword has a row, which all lead to one article.
    ranges.sort_unstable();
    let listings: Vec<Listing> = ranges
        .chunk_by(|one, other| one.0.is_some() && one.0 == other.0)
        .map(|rows| Listing { byte_range: rows[0].0, first_line: rows[0].1, rows: rows.len() })
        .collect();
    let lengths = listings.iter().filter_map(|listing| listing.byte_range).map(|(_, length)| length);
    if lengths.fold(0, usize::saturating_add) > 2 * articles.len() {
        return Err(Error::malformed(path, "the index does not fit the articles; install both files again"));
    }
    let article = |Listing { byte_range, first_line, rows }| {
        let bytes = byte_range.and_then(|(start, length)| articles.get(start..)?.get(..length));
        let text = bytes.and_then(|bytes| str::from_utf8(bytes).ok());
        let text = text.ok_or_else(|| "leads to no article in UTF-8; install both files again".to_owned());
        (first_line, text.and_then(|text| entries(text, rows)))
    };
    let records = Records::from_lines(listings.into_iter().map(article));
    let affixes = records.read.iter().filter(|entries| entries.is_empty()).count();
    if affixes > 0 {
        options.warn(path, format!("articles on prefixes and suffixes are left out ({affixes} in all)"));
    }
    Ok(records)
}

/// The start and length of a row's article.
fn byte_range(row: &str) -> Option<(usize, usize)> {
    let number = |digits: &str| {
        digits
            .trim()
            .chars()
            .try_fold(0_usize, |sum, digit| sum.checked_mul(64)?.checked_add(DIGITS.find(digit)?))
    };
    let mut fields = row.split('\t').skip(1);
    Some((number(fields.next()?)?, number(fields.next()?)?))
}

/// An article's pairs, which are none only for an affix.
fn entries(article: &str, index_rows: usize) -> std::result::Result<Vec<Entry>, String> {
    let mut entries = Vec::new();
    if is_on_affix(article) {
        return Ok(entries);
    }
    for sense in senses(article, index_rows) {
        entries.extend(pairs(&sense)?);
        check_pair_count(entries.len())?;
    }
    if entries.is_empty() {
        let headword = phrases(article.lines().next().unwrap_or_default()).into_iter().next();
        return Err(format!("no translation was found in the article on `{}`", headword.unwrap_or_default()));
    }
    Ok(entries)
}
