//! Alignments of documents, sentences and words, read back to be scored. No row is skipped, since a score
//! over fewer rows than the file has would mislead.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use bicorp_base::{Both, Error, Result, Side};

use crate::decode::Decoded;
use crate::options::ReadOptions;
use crate::records::Records;
use crate::tables::{HeaderTable, TableRow, find_header, rows};

/// No text has this many sentences in one rung, so a file that says so is something else.
const MAX_RUNG_SENTENCES: usize = 1000;

/// The name of a text, and a span of its characters.
pub type Place = (String, Range<usize>);

/// Sentences of each side, by their positions, that together translate each other. A side may have none.
pub type Rung = Both<Vec<usize>>;

/// The word links of one pair, as positions.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MarkedLinks {
    /// Those that must be found.
    pub sure: BTreeSet<Both<usize>>,
    /// Those that may be found as well.
    pub possible: BTreeSet<Both<usize>>,
}

/// Reads the columns `source_id` and `target_id` of a table, or the two columns of one with no header.
///
/// # Errors
/// If it cannot be opened or has an unreadable row.
pub fn read_id_pairs(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Vec<Both<String>>> {
    let path = path.as_ref();
    let file = Decoded::read(path, options)?;
    let ids = |row: &TableRow, columns: Both<usize>| {
        let ids = columns.map(|column| row.get(column).to_owned());
        if ids.source.is_empty() || ids.target.is_empty() {
            Err("expected two ids".to_owned())
        } else {
            Ok(ids)
        }
    };
    let columns = |row: &TableRow| {
        let source = row.column(&["source_id", "source id", "source-id", "source"])?;
        Some(Both::new(source, row.column(&["target_id", "target id", "target-id", "target"])?))
    };
    if let Some(table) = HeaderTable::find(&file, columns) {
        return table.records(|_, row| ids(row, table.columns)).accept_all(path);
    }
    let (separator, titles) = find_header(&file, |row| row.filled() == 2).ok_or_else(|| {
        Error::malformed(
            path,
            "holds no pairs; give two ids a line, or the columns `source_id` and `target_id`",
        )
    })?;
    let pair = |row: TableRow| (row.line, row.check(&file).and_then(|()| ids(&row, Both::new(0, 1))));
    Records::from_lines(rows(&file, separator).skip(titles).map(pair)).accept_all(path)
}

/// Reads where the fragments of a table like `fragments.tsv` are. A text is named by its side's id and field
/// where the row has an id, and else by `row`.
///
/// # Errors
/// If it cannot be opened, lacks the columns of offsets or has an unreadable row.
pub fn read_fragment_places(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Vec<Both<Place>>> {
    let path = path.as_ref();
    let file = Decoded::read(path, options)?;
    let column = |header: &TableRow, side: Side, name: &str| header.column(&[&format!("{side}_{name}")]);
    let offsets = |header: &TableRow| {
        let of = |side: Side| column(header, side, "start").zip(column(header, side, "end"));
        Some(Both::new(of(Side::Source)?, of(Side::Target)?))
    };
    let table = HeaderTable::find(&file, offsets).ok_or_else(|| {
        Error::malformed(
            path,
            "needs the columns `source_start`, `source_end`, `target_start` and `target_end`",
        )
    })?;
    let place = |row: &TableRow, side: Side| -> std::result::Result<Place, String> {
        let cell = |column: Option<usize>| column.map(|at| row.get(at)).filter(|cell| !cell.is_empty());
        let [id, field] = ["id", "field"].map(|name| cell(column(&table.header, side, name)));
        let text = id.map(|id| format!("{} of {id}", field.unwrap_or("text")));
        let text = text.or_else(|| Some(format!("row {}", cell(table.header.column(&["row"]))?)));
        let offset = |column: usize| row.get(column).parse::<u32>().ok().map(|offset| offset as usize);
        let span = offset(table.columns[side].0).zip(offset(table.columns[side].1));
        let (start, end) =
            span.filter(|(start, end)| start <= end).ok_or("expected a start, and an end after it")?;
        Ok((text.ok_or("expected a `row`, or a `source_id` and a `target_id`")?, start..end))
    };
    let places = |_, row: &TableRow| Ok(Both::new(place(row, Side::Source)?, place(row, Side::Target)?));
    table.records(places).accept_all(path)
}

/// Reads a sentence alignment: a rung such as `[3, 4]:[3]` on each line, or hunalign's ladder, whose lines
/// hold the positions at which each rung begins. Positions count from 0.
///
/// # Errors
/// If it cannot be opened or has an unreadable line.
pub fn read_ladder(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Vec<Rung>> {
    let file = Decoded::read(path.as_ref(), options)?;
    let mut previous = Both::new(0, 0);
    let rung = |(number, line): (usize, &str)| {
        let rung = if line.contains('[') { listed_rung(line) } else { rung_up_to(line, &mut previous) };
        let rung = rung.filter(|rung| rung.source.len().max(rung.target.len()) <= MAX_RUNG_SENTENCES);
        (
            number,
            rung.ok_or_else(|| {
                "expected a rung such as `[3, 4]:[3]`, or hunalign's two rising positions".into()
            }),
        )
    };
    Records::from_lines(file.lines().map(rung)).accept_all(path.as_ref())
}

fn listed_rung(line: &str) -> Option<Rung> {
    let mut lists = line.split(':').map(|list| {
        let positions = list.trim().strip_prefix('[')?.strip_suffix(']')?.split([',', ' ']);
        positions
            .filter(|position| !position.is_empty())
            .map(|position| position.parse().ok())
            .collect::<Option<_>>()
    });
    Some(Both::new(lists.next()??, lists.next()??))
}

fn rung_up_to(line: &str, previous: &mut Both<usize>) -> Option<Rung> {
    let mut positions = line.split_whitespace().map(|position| position.parse().ok());
    let ends = Both::new(positions.next()??, positions.next()??);
    let starts = std::mem::replace(previous, ends);
    let rung = Both::from_fn(|side| (starts[side]..ends[side]).take(MAX_RUNG_SENTENCES + 1).collect());
    (starts.source <= ends.source && starts.target <= ends.target).then_some(rung)
}

/// Reads Pharaoh's format: a line for each pair, with `i-j` for a sure link and `ipj` or `i?j` for a
/// possible one. The file's positions count from `first`, and those returned from 0.
///
/// # Errors
/// If it cannot be opened or has an unreadable line.
pub fn read_word_links(
    path: impl AsRef<Path>,
    first: usize,
    options: &ReadOptions,
) -> Result<Vec<MarkedLinks>> {
    let file = Decoded::read(path.as_ref(), options)?;
    let links = |line: &str| {
        let mut links = MarkedLinks::default();
        for link in line.split_whitespace() {
            let position = |text: &str| text.parse::<usize>().ok()?.checked_sub(first);
            let parts = link.split_once(['-', 'p', 'P', '?']);
            let positions =
                parts.and_then(|(source, target)| Some(Both::new(position(source)?, position(target)?)));
            let positions = positions
                .ok_or_else(|| format!("`{link}` is no link; write `i-j`, counting from {first}"))?;
            if link.contains('-') { &mut links.sure } else { &mut links.possible }.insert(positions);
        }
        Ok(links)
    };
    Records::from_lines((1..).zip(file.text.lines().map(links))).accept_all(path.as_ref())
}
