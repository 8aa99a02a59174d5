//! FreeDict's dictionaries as dictd serves them: an `.index` of offsets in a `.dict` or `.dict.dz` beside it.
//!
//! An article is laid out for people: the headword, then the translations, each sense on a numbered
//! line if there are several. Notes, examples and cross-references are indented.

use std::path::Path;

use bicorp_base::{Both, Error, Result};
use bicorp_index::Entry;

use super::pairs;
use crate::compression;
use crate::decode::Decoded;
use crate::options::ReadOptions;
use crate::records::Records;

/// dictd writes numbers in base 64 with these digits.
const DIGITS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// What stands for an object, as in `to buy sth.`, and never occurs in a text.
const PLACEHOLDERS: [&str; 11] =
    ["sth.", "sb.", "sb.'s", "etw.", "jd.", "jdm.", "jdn.", "jds.", "qch.", "qqch.", "qqn"];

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
    ranges.dedup_by(|one, other| one.0.is_some() && one.0 == other.0);
    let total = ranges
        .iter()
        .filter_map(|(byte_range, _)| *byte_range)
        .fold(0, |sum, byte_range| byte_range.1.saturating_add(sum));
    if total > 2 * articles.len() {
        return Err(Error::malformed(path, "the index does not fit the articles; install both files again"));
    }
    let article = |(byte_range, line): (Option<(usize, usize)>, usize)| {
        let bytes = byte_range.and_then(|(start, length)| articles.get(start..)?.get(..length));
        let text = bytes.and_then(|bytes| str::from_utf8(bytes).ok());
        (
            line,
            text.ok_or_else(|| "leads to no article in UTF-8; install both files again".to_owned())
                .and_then(entries),
        )
    };
    Ok(Records::from_lines(ranges.into_iter().map(article)))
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

fn entries(article: &str) -> std::result::Result<Vec<Entry>, String> {
    let mut lines = article.lines().filter(|line| !line.trim().is_empty());
    let headwords = phrases(lines.next().unwrap_or_default());
    // A usage label pushes its line in by one space.
    let senses: Vec<&str> =
        lines.filter(|line| !line.starts_with([' ', '\t']) || line.starts_with(" [")).collect();
    let numbered: Vec<&str> = senses
        .iter()
        .filter_map(|line| line.split_once(' ').filter(|cut| is_number(cut.0)).map(|cut| cut.1))
        .collect();
    // Any further line that has no number is a definition in the headword's language.
    let senses = if numbered.is_empty() { &senses[..senses.len().min(1)] } else { &numbered };
    pairs(&Both::new(headwords, senses.iter().flat_map(|line| phrases(line)).collect()))
}

fn is_number(word: &str) -> bool {
    word.strip_suffix('.').is_some_and(|digits| digits.parse::<u8>().is_ok())
}

/// The words or phrases of a line, without grammar, labels, glosses and pronunciation.
pub(super) fn phrases(line: &str) -> Vec<String> {
    let (mut plain, mut depth, mut is_pronunciation) = (String::new(), 0_usize, false);
    let nexts = line.chars().skip(1).chain([' ']);
    for (character, next) in line.chars().zip(nexts) {
        match character {
            '<' | '[' | '{' | '(' => depth += 1,
            '>' | ']' | '}' | ')' => depth = depth.saturating_sub(1),
            _ if depth > 0 => {}
            '/' if is_pronunciation => is_pronunciation = next == '/',
            '/' if plain.ends_with(' ') && next != ' ' => is_pronunciation = true,
            _ if !is_pronunciation => plain.push(character),
            _ => {}
        }
    }
    let is_filler = |word: &str| is_number(word) || word.split('/').all(|part| PLACEHOLDERS.contains(&part));
    let tidy = |phrase: &str| {
        phrase.split_whitespace().filter(|word| !is_filler(word)).collect::<Vec<_>>().join(" ")
    };
    // The commas of a whole sentence do not separate translations.
    let whole = tidy(&plain);
    let is_sentence = whole.starts_with(char::is_uppercase) && whole.ends_with(['.', '?', '!']);
    let phrases = if is_sentence { vec![whole] } else { plain.split([',', ';']).map(tidy).collect() };
    phrases.into_iter().filter(|phrase| phrase.contains(char::is_alphanumeric)).collect()
}
