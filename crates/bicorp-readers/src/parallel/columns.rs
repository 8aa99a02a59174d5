//! Which of a table's columns, or of an object's keys, hold the texts.

use bicorp_base::{Both, Side};
use bicorp_text::Language;

use crate::tables::may_number_rows;

/// Ours, then Bitextor's and those of data sets.
const SOURCES: [&str; 7] =
    ["source_text", "source text", "source-text", "src_text", "source_sentence", "source", "src"];
const TARGETS: [&str; 9] = [
    "target_text",
    "target text",
    "target-text",
    "trg_text",
    "tgt_text",
    "target_sentence",
    "target",
    "trg",
    "tgt",
];

/// What stands before the language in a name, as where a `translation` struct was flattened.
const PREFIXES: [&str; 4] = ["translation.", "translation_", "sentence_", "text_"];

/// The columns that are named as the source and the target.
pub(super) fn by_role(names: &[impl AsRef<str>]) -> Option<Both<usize>> {
    let find = |roles: &[&str]| {
        roles.iter().find_map(|role| names.iter().position(|name| name.as_ref().eq_ignore_ascii_case(role)))
    };
    Some(Both::new(find(&SOURCES)?, find(&TARGETS)?))
}

/// The columns that are named by languages. The codes of smaller languages count only if they are `wanted`.
pub(super) fn by_language(
    names: &[impl AsRef<str>],
    wanted: Option<&Both<Language>>,
) -> Vec<(usize, Language)> {
    let is_wanted = |tag: &Language| {
        wanted.is_some_and(|both| Side::BOTH.iter().any(|&side| both[side].code() == tag.code()))
    };
    let language = |name: &str| {
        let name = PREFIXES.iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(name);
        let (named, as_typed) = (Language::from_heading(name), name.parse::<Language>().ok());
        let is_named = |tag: &Language| named.as_ref().is_some_and(|named| named.code() == tag.code());
        as_typed.filter(|tag| is_named(tag) || is_wanted(tag)).or(named)
    };
    let mut columns: Vec<_> = names
        .iter()
        .enumerate()
        .filter_map(|(column, name)| Some((column, language(name.as_ref())?)))
        .collect();
    if columns.len() > 2 {
        columns.retain(|(column, tag)| is_wanted(tag) || !may_number_rows(names[*column].as_ref()));
    }
    columns
}

/// Whether the columns have both `wanted` languages.
pub(super) fn has_both(columns: &[(usize, Language)], wanted: &Both<Language>) -> bool {
    let has = |&side: &Side| columns.iter().any(|(_, tag)| tag.code() == wanted[side].code());
    columns.len() > 1 && Side::BOTH.iter().all(has)
}
