//! Which columns of a table hold a word and its translation.

use bicorp_base::Both;
use bicorp_text::Language;

use crate::options::ReadOptions;
use crate::tables::{HEADER_SEARCH_ROWS, TableRow, language_columns};

/// What headings call the two columns, once spaces, punctuation and any of `SUFFIXES` are gone.
const ROLES: [[&str; 2]; 5] =
    [["source", "target"], ["src", "tgt"], ["src", "trg"], ["term", "translation"], ["word", "translation"]];
const SUFFIXES: [&str; 5] = ["", "term", "word", "text", "string"];
const WEIGHTS: [&str; 4] = ["weight", "probability", "confidence", "score"];

/// A column whose cells are longer than this on average holds definitions or examples.
const MAX_MEAN_TERM_LENGTH: usize = 50;

pub(super) struct Layout {
    /// How many of the top rows are titles and the header.
    pub heading_rows: usize,
    pub words: Both<usize>,
    pub weight: Option<usize>,
    pub is_weight_named: bool,
    /// The columns that give each term's status. One headed `status` alone speaks of both.
    pub status: Both<Option<usize>>,
    pub languages: Option<Both<Language>>,
}

impl Layout {
    /// The layout of a table that begins with `rows`, or why it is ambiguous.
    pub fn of(rows: &[TableRow], options: &ReadOptions) -> Result<Layout, String> {
        let titles = rows.iter().take(HEADER_SEARCH_ROWS).take_while(|row| row.filled() < 2).count();
        let is_wide = rows.iter().any(|row| row.filled() > 2);
        let chosen = options.dictionary_columns.as_ref().filter(|_| is_wide);
        let by_number = |name: &String| name.parse::<usize>().ok()?.checked_sub(1);
        let numbered = chosen.and_then(|names| names.as_ref().map(by_number).complete());
        for (position, row) in rows.iter().enumerate().skip(titles).take(HEADER_SEARCH_ROWS) {
            let words = match (chosen, numbered) {
                (Some(names), None) => names.as_ref().map(|name| row.column(&[name])).complete(),
                _ => columns_by_header(row, position == titles, options.languages.as_ref()),
            };
            if let Some(words) = words.map(|words| numbered.unwrap_or(words)) {
                let languages = words.map(|column| Language::from_heading(row.get(column))).complete();
                // Beside two words, a third column of numbers can only be their weight.
                let named = row.column(&WEIGHTS);
                let is_free = row.fields.len() <= 3 && words.source != 2 && words.target != 2;
                let (weight, is_weight_named) = (named.or(is_free.then_some(2)), named.is_some());
                let status = Both::from_fn(|side| {
                    row.column(&[&format!("{side}_status"), &format!("{side} status"), "status"])
                });
                let heading_rows = position + 1;
                return Ok(Layout { heading_rows, words, weight, is_weight_named, status, languages });
            }
        }
        let words = match (chosen, numbered) {
            (_, Some(words)) => words,
            (Some(Both { source, target }), None) => {
                return Err(format!("has no columns headed `{source}` and `{target}`; check --dict-columns"));
            }
            (None, None) => columns_by_content(&rows[titles..])?,
        };
        Ok(Layout {
            heading_rows: titles,
            words,
            weight: Some(words.source.max(words.target) + 1),
            is_weight_named: false,
            status: Both::default(),
            languages: None,
        })
    }
}

/// The two columns that a header names. Below the first row, `so` and `si` are words and no languages.
pub(super) fn columns_by_header(
    row: &TableRow,
    is_first: bool,
    wanted: Option<&Both<Language>>,
) -> Option<Both<usize>> {
    let has_role = |role: &str| {
        row.fields.iter().position(|field| {
            let letters: String = field.to_lowercase().chars().filter(|c| c.is_alphabetic()).collect();
            letters.strip_prefix(role).is_some_and(|rest| SUFFIXES.contains(&rest))
        })
    };
    let by_roles =
        || ROLES.iter().find_map(|[source, target]| Some(Both::new(has_role(source)?, has_role(target)?)));
    let as_wanted = wanted
        .and_then(|wanted| language_columns(row, Some(wanted)))
        .map(|columns| Both::new(columns.source.min(columns.target), columns.source.max(columns.target)));
    let as_found = || {
        let columns = language_columns(row, None)?;
        let headings = columns.map(|column| row.get(column));
        let is_spelt_out = headings.source.len() > 3 && headings.target.len() > 3;
        // `English, anglais` names one language twice, and is an entry.
        let differ = Language::from_heading(headings.source) != Language::from_heading(headings.target);
        (differ && (is_spelt_out || is_first)).then_some(columns)
    };
    as_wanted
        .or_else(as_found)
        .or_else(|| by_roles().filter(|_| is_first || row.filled() > 1 && !looks_like_entry(row)))
}

/// Whether a row is in lower case throughout, as an entry of a word list is and a late header is not.
fn looks_like_entry(row: &TableRow) -> bool {
    row.filled() == 2 && !row.fields.iter().any(|field| field.contains(char::is_uppercase))
}

/// The only two columns of short and varied words: not numbers, parts of speech, domains or definitions.
fn columns_by_content(rows: &[TableRow]) -> Result<Both<usize>, String> {
    let width = rows.iter().map(|row| row.fields.len()).max().unwrap_or(0);
    let words = |column: usize| {
        rows.iter().map(move |row| row.get(column)).filter(|cell| cell.contains(char::is_alphabetic))
    };
    let mut columns: Vec<usize> =
        (0..width).filter(|&column| 2 * words(column).count() > rows.len()).collect();
    if columns.len() <= 2 {
        return Ok(if let [source, target] = columns[..] {
            Both::new(source, target)
        } else {
            Both::new(0, 1)
        });
    }
    columns.retain(|&column| {
        let distinct: foldhash::HashSet<&str> = words(column).collect();
        let letters: usize = words(column).map(|cell| cell.chars().count()).sum();
        distinct.len().pow(2) > 2 * rows.len() && letters < MAX_MEAN_TERM_LENGTH * words(column).count()
    });
    match columns[..] {
        [source, target] => Ok(Both::new(source, target)),
        _ => Err(format!(
            "more than two of its columns could be the words ({}); name two with --dict-columns, by heading or number",
            rows[0].fields.join(", ")
        )),
    }
}
