//! A pair on each row: a table with a header, Bitextor's or two columns with none, or `source ||| target` lines.

use std::path::{Path, PathBuf};

use bicorp_base::{Both, Error, Result};
use bicorp_index::TextPair;
use bicorp_output::unescape_formula;

use super::text::Text;
use super::{Batch, BatchSize, Batches, columns};
use crate::decode::Decoded;
use crate::options::ReadOptions;
use crate::records::Records;
use crate::tables::{HEADER_SEARCH_ROWS, HeaderTable, TableRow, rows, unquote};
use crate::variants::Variants;

const DELIMITER: &str = "|||";
/// A batch goes on to the end of a quoted field, but no more lines than this, since the quote may be a stray one.
const MAX_FIELD_LINES: usize = 100;

type LineReader = fn(usize, &str) -> std::result::Result<TextPair, String>;

pub(super) struct Rows {
    text: Text,
    layout: Option<Layout>,
    /// The rows of the batches so far.
    rows: usize,
}

/// What the first batch showed.
enum Layout {
    /// The lines up to the header, which every batch is read under.
    Header(String),
    Lines(LineReader),
}

impl Rows {
    pub fn new(text: Text) -> Rows {
        Rows { text, layout: None, rows: 0 }
    }

    /// Appends a batch of lines, and counts them.
    fn read_lines(&mut self, size: BatchSize, lines: &mut String) -> Result<usize> {
        let (mut count, mut extra, mut is_quoted) = (0, 0, false);
        loop {
            let is_full = size.is_reached(count, lines.len());
            if is_full && (!is_quoted || extra == MAX_FIELD_LINES) {
                return Ok(count);
            }
            let Some(line) = self.text.next_line()? else { return Ok(count) };
            lines.extend([&line, "\n"]);
            is_quoted ^= line.matches('"').count() % 2 == 1;
            (count, extra) = (count + 1, extra + usize::from(is_full));
        }
    }
}

impl Batches for Rows {
    fn next_batch(&mut self, size: BatchSize, options: &ReadOptions) -> Result<Option<Batch>> {
        let mut lines =
            if let Some(Layout::Header(heading)) = &self.layout { heading.clone() } else { String::new() };
        let lines_before = self.text.lines - lines.lines().count();
        if self.read_lines(size, &mut lines)? == 0 {
            return Ok(None);
        }
        let file = self.text.decoded(lines)?;
        if self.layout.is_none() {
            self.layout = line_reader(&file, options).map(Layout::Lines);
        }
        if let Some(Layout::Lines(read)) = self.layout {
            let numbered = file.lines().map(|(row, line)| (lines_before + row, line));
            let pairs = numbered.map(|(row, line)| (row, file.check(line).and_then(|()| read(row, line))));
            return Ok(Some((Records::from_lines(pairs), None)));
        }
        let ((mut records, languages), header) = read_table(&file, &self.text.path, options)?;
        self.layout = Some(Layout::Header(file.text.split_inclusive('\n').take(header).collect()));
        records.read.iter_mut().for_each(|pair| pair.row += self.rows);
        for record in &mut records.skipped {
            if let Some(line) = record.place.strip_prefix("line ").and_then(|line| line.parse::<usize>().ok())
            {
                record.place = format!("line {}", lines_before + line);
            }
        }
        self.rows += records.read.len() + records.skipped.len();
        Ok(Some((records, languages)))
    }
}

/// A sheet, which can only be read whole.
pub(super) struct Workbook {
    pub path: PathBuf,
    pub table: Option<Decoded>,
}

impl Batches for Workbook {
    fn next_batch(&mut self, _: BatchSize, options: &ReadOptions) -> Result<Option<Batch>> {
        self.table.take().map(|table| Ok(read_table(&table, &self.path, options)?.0)).transpose()
    }
}

/// How to read each line of a file that has no header.
fn line_reader(file: &Decoded, options: &ReadOptions) -> Option<LineReader> {
    let top = || file.lines().take(HEADER_SEARCH_ROWS).map(|(_, line)| line);
    let has_addresses =
        |line: &str| line.split('\t').take(2).filter(|field| field.contains("://")).count() == 2;
    if HeaderTable::find(file, |row| columns::by_role(&row.fields)).is_some() {
        None
    } else if top().next().is_some_and(|line| has_addresses(line) && crawled_pair(1, line).is_ok()) {
        Some(crawled_pair)
    } else if top().any(|line| line.contains(DELIMITER)) {
        Some(delimited_pair)
    } else if has_two_texts(file, options) {
        Some(tabbed_pair)
    } else {
        None
    }
}

/// Whether most of the top rows are two texts and any scores, and none names languages. An id is no text.
fn has_two_texts(file: &Decoded, options: &ReadOptions) -> bool {
    let top: Vec<TableRow> = rows(file, "\t").take(HEADER_SEARCH_ROWS).collect();
    let is_text = |field: &str| field.contains(' ') || !field.is_ascii();
    let is_pair = |row: &&TableRow| {
        is_text(row.get(0)) && is_text(row.get(1)) && row.fields.iter().skip(2).all(|field| is_score(field))
    };
    let is_header = |row: &TableRow| columns::by_language(&row.fields, options.languages.as_ref()).len() > 1;
    2 * top.iter().filter(is_pair).count() > top.len() && !top.iter().any(is_header)
}

fn is_score(field: &str) -> bool {
    field.is_empty() || field.parse::<f64>().is_ok()
}

fn tabbed_pair(row: usize, line: &str) -> std::result::Result<TextPair, String> {
    let fields: Vec<String> = line.split('\t').map(unquote).collect();
    match &fields[..] {
        [source, target, scores @ ..] if scores.iter().all(|field| is_score(field)) => {
            let scores = (3..).zip(scores).filter(|(_, score)| !score.is_empty());
            let properties = scores.map(|(column, score)| (format!("column_{column}"), score.clone()));
            Ok(TextPair::new(row, Both::new(source.as_str(), target.as_str()))
                .with_properties(properties.collect()))
        }
        _ => Err("expected a text, one tab and its translation".into()),
    }
}

fn delimited_pair(row: usize, line: &str) -> std::result::Result<TextPair, String> {
    match line.split(DELIMITER).collect::<Vec<_>>()[..] {
        [source, target] => Ok(TextPair::new(row, Both::new(source.trim(), target.trim()))),
        _ => Err(format!("expected a text, one `{DELIMITER}` and its translation")),
    }
}

/// Bitextor's and Bicleaner's columns where they have no header: two addresses, two texts, and any scores.
fn crawled_pair(row: usize, line: &str) -> std::result::Result<TextPair, String> {
    let fields: Vec<&str> = line.split('\t').map(str::trim).collect();
    let [source_url, target_url, source, target, others @ ..] = &fields[..] else {
        return Err("expected two addresses, a text and its translation, parted by tabs".into());
    };
    let urls = [("src_url".to_owned(), source_url), ("trg_url".to_owned(), target_url)];
    let others = (5..).zip(others).map(|(column, value)| (format!("column_{column}"), value));
    let properties = urls.into_iter().chain(others).map(|(name, value)| (name, value.to_string()));
    Ok(TextPair::new(row, Both::new(*source, *target)).with_properties(properties.collect()))
}

/// The pairs, and the line of the header.
fn read_table(file: &Decoded, path: &Path, options: &ReadOptions) -> Result<(Batch, usize)> {
    if let Some(table) = HeaderTable::find(file, |row| columns::by_role(&row.fields)) {
        return Ok(((table_pairs(&table, table.columns), None), table.header.line));
    }
    let wanted = options.languages.as_ref();
    let languages = |row: &TableRow| Some(columns::by_language(&row.fields, wanted));
    let fits = |found: &Vec<_>| wanted.map_or(found.len() == 2, |wanted| columns::has_both(found, wanted));
    let table = HeaderTable::find(file, |row| languages(row).filter(fits))
        .or_else(|| HeaderTable::find(file, |row| languages(row).filter(|found| found.len() > 1)));
    let table = table.ok_or_else(|| {
        let problem = "not parallel text; give TMX, XLIFF, PO, `source ||| target` lines, JSON Lines or a table \
                       with `source_text` and `target_text` or two languages as headings, or one file for each language";
        Error::malformed(path, problem)
    })?;
    let (mut variants, tags) = (Variants::new(wanted), || table.columns.iter().map(|(_, tag)| tag));
    tags().for_each(|tag| variants.note(tag));
    let languages = variants.choose().and_then(|languages| variants.check_found().map(|()| languages));
    let languages = languages.map_err(|problem| Error::malformed(path, problem))?;
    variants.warn(path, options);
    let texts = Both::from_fn(|side| table.columns[variants.best(side, tags()).unwrap_or_default()].0);
    Ok(((table_pairs(&table, texts), Some(languages)), table.header.line))
}

fn table_pairs<Columns>(table: &HeaderTable<Columns>, texts: Both<usize>) -> Records<TextPair> {
    table.records(|number, row| {
        let is_other = |&column: &usize| {
            ![texts.source, texts.target].contains(&column)
                && !table.header.get(column).is_empty()
                && !row.get(column).is_empty()
        };
        let property = |column: usize| (table.header.get(column).to_owned(), row.get(column).to_owned());
        let properties = (0..row.fields.len()).filter(is_other).map(property).collect();
        let texts = texts.map(|column| unescape_formula(row.get(column)));
        Ok(TextPair::new(number, texts).with_properties(properties))
    })
}
