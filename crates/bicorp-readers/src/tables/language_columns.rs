//! Columns that are headed by languages.

use bicorp_base::Both;
use bicorp_text::Language;

use super::delimited::TableRow;

/// The columns of the `wanted` languages, or else the only two that are headed by languages.
pub(crate) fn language_columns(header: &TableRow, wanted: Option<&Both<Language>>) -> Option<Both<usize>> {
    let language = |column: usize| Some((column, Language::from_heading(header.get(column))?));
    let columns: Vec<(usize, Language)> = (0..header.fields.len()).filter_map(language).collect();
    if let Some(wanted) = wanted {
        let find =
            |wanted: &Language| Some(columns.iter().find(|column| column.1.code() == wanted.code())?.0);
        let found = Both::new(find(&wanted.source)?, find(&wanted.target)?);
        return (found.source != found.target).then_some(found);
    }
    let is_kept = |&column: &usize| columns.len() == 2 || !may_number_rows(header.get(column));
    match columns.iter().map(|column| column.0).filter(is_kept).collect::<Vec<_>>()[..] {
        [source, target] => Some(Both::new(source, target)),
        _ => None,
    }
}

/// `id` and `no` are the codes of Indonesian and Norwegian, but as a rule they head the numbers of rows.
pub(crate) fn may_number_rows(heading: &str) -> bool {
    ["id", "no"].contains(&&*heading.to_lowercase())
}
