//! What an export holds: in a sentence, and in its file's name, which stays with it when it is passed on.

use bicorp_base::Both;
use bicorp_output::TbxVersion;
use bicorp_text::Language;
use serde::Serialize;

use super::Format;
use super::lists::Exportable;
use crate::report::query::Query;

/// File systems allow 255 bytes, and a browser may add to a name.
const MAX_STEM_BYTES: usize = 180;

/// The parameters that leave rows out, with the words before and after each one's value.
const FILTERS: [(&str, &str, &str); 6] = [
    ("precision", "at a precision of ", "%"),
    ("kind", "of kind ", ""),
    ("side", "on the ", " side"),
    ("topic", "of topic ", ""),
    ("id", "from “", "”"),
    ("q", "matching “", "”"),
];

#[derive(Serialize)]
pub(super) struct Description {
    pub name: String,
    count: usize,
    holds: String,
}

impl Description {
    pub fn new(
        languages: &Both<Language>,
        list: Exportable,
        format: Format,
        query: &Query,
        count: usize,
    ) -> Description {
        let given = |name: &str| query.text(name).filter(|_| list.filters.contains(&name));
        let shown = given("show").unwrap_or(list.shown).replace('-', " ");
        let filters = FILTERS
            .iter()
            .filter_map(|(name, before, after)| Some(format!("{before}{}{after}", given(name)?)));
        let filters = Vec::from_iter(std::iter::once(shown).chain(filters)).join(", ");
        let noun = if matches!(format, Format::Tbx(_)) { "concept" } else { list.noun };
        let rows = format!("{count} {noun}{} ({filters})", if count == 1 { "" } else { "s" });
        let (extension, remark) = match format {
            Format::Tmx => ("tmx", " A memory has no rejected pair, and none that lacks a side."),
            Format::Tbx(TbxVersion::Two) => ("tbx", TERMBASE),
            Format::Tbx(_) => ("v3.tbx", TERMBASE),
            Format::Xlsx => ("xlsx", ""),
            Format::Csv => ("csv", ""),
            Format::Tsv => ("tsv", " `--decisions` reads this file."),
        };
        let stem = file_stem(&format!("{} {} {rows}", languages.source, languages.target));
        Description { name: format!("{stem}.{extension}"), count, holds: format!("{rows}.{remark}") }
    }
}

const TERMBASE: &str = " A termbase has only the terms with an accepted or a likely translation.";

/// The words of a text, joined by hyphens.
fn file_stem(text: &str) -> String {
    let is_separator = |c: char| {
        !c.is_alphanumeric() && (c.is_ascii() || c.is_whitespace() || c.is_control() || "“”".contains(c))
    };
    let mut stem = Vec::from_iter(text.split(is_separator).filter(|word| !word.is_empty())).join("-");
    while stem.len() > MAX_STEM_BYTES {
        stem.pop();
    }
    stem
}
