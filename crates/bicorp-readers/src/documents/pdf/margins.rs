//! Leaves out running heads, running feet and page numbers.

use std::collections::BTreeSet;

use super::lists::is_page_number;
use super::page::{Page, Typography};
use super::parameters::{HEAD_ROWS, MARGIN, NEAR_PAGES, PARAGRAPH_PITCH};

/// The lines on one baseline near the top or bottom of a page, set off from its text.
struct Row {
    page: usize,
    lines: Vec<usize>,
    /// The distance from the page's edge.
    depth: f32,
    size: f32,
    /// The words of each line, without numbers.
    wordings: Vec<String>,
    /// Each number less the index of the page, which stays the same if it counts pages.
    offsets: Vec<i64>,
    is_number: bool,
}

impl Row {
    fn repeats(&self, other: &Self) -> bool {
        self.page != other.page
            && (self.wordings.iter().any(|wording| other.wordings.contains(wording))
                || self.offsets.iter().any(|offset| other.offsets.contains(offset)))
    }
}

/// Rows at one height go together if most of them repeat, so a head that names its section goes too.
pub(super) fn clear(pages: &mut [Page], typography: &Typography) {
    let mut dropped = BTreeSet::new();
    for is_top in [true, false] {
        let rows =
            pages.iter().enumerate().flat_map(|(index, page)| outer_rows(page, index, is_top, typography));
        let mut rows: Vec<Row> = rows.collect();
        rows.sort_by(|a, b| a.depth.total_cmp(&b.depth));
        for band in rows.chunk_by_mut(|a, b| b.depth - a.depth < 1.0) {
            band.sort_by_key(|row| (row.size.round() as u32, row.page));
            for band in band.chunk_by(|a, b| a.size.round() == b.size.round()) {
                let recurs = |&(at, row): &(usize, &Row)| {
                    let mut near = band[at.saturating_sub(NEAR_PAGES)..].iter().take(2 * NEAR_PAGES + 1);
                    row.is_number
                        || near.any(|other| row.page.abs_diff(other.page) <= NEAR_PAGES && row.repeats(other))
                };
                let recurring = band.iter().enumerate().filter(recurs).count();
                // Two footnotes or captions may be alike by chance, but not those of many pages.
                let is_common = recurring >= 4 || 3 * recurring >= pages.len();
                let is_running = 2 * recurring > band.len() && is_common;
                for row in band.iter().filter(|row| is_running || row.is_number) {
                    dropped.extend(row.lines.iter().map(|&line| (row.page, line)));
                }
            }
        }
    }
    // Short pages that are alike are all that their file has to say.
    if dropped.len() < pages.iter().map(|page| page.lines.len()).sum() {
        for &(page, line) in dropped.iter().rev() {
            pages[page].lines.remove(line);
        }
    }
}

fn outer_rows(page: &Page, index: usize, is_top: bool, typography: &Typography) -> Vec<Row> {
    let depth = |line: usize| match is_top {
        true => page.lines[line].baseline - page.top,
        false => page.bottom - page.lines[line].baseline,
    };
    let mut order: Vec<usize> = (0..page.lines.len()).collect();
    order.sort_by(|&a, &b| depth(a).total_cmp(&depth(b)));
    let rows: Vec<_> = order.chunk_by(|&a, &b| depth(b) - depth(a) < 0.4 * typography.size).collect();
    let size = |row: &[usize]| page.lines[row[0]].size;
    let is_marginal = |row: &&&[usize]| {
        depth(row[0]) < MARGIN * (page.bottom - page.top) && size(row) < 1.3 * typography.size
    };
    let is_set_off = |at: usize| {
        let least = PARAGRAPH_PITCH * typography.pitch.min(1.6) * typography.size;
        rows.get(at + 1).is_none_or(|inner| depth(inner[0]) - depth(rows[at][0]) > least)
    };
    let marginal = rows.iter().take(HEAD_ROWS).take_while(is_marginal).count();
    // Rows beyond the first gap are taken only if they are smaller than the text, or the first was a number.
    let mut count = 0;
    for at in (0..marginal).filter(|&at| is_set_off(at)) {
        let follows_number = count == 1 && is_number(page, rows[0]);
        if count == 0
            || follows_number
            || size(rows[at]) < 0.95 * typography.size
            || is_number(page, rows[at])
        {
            count = at + 1;
        }
    }
    // A head may also be set close to the text. Then it is one short line and no sentence.
    if let (0, 1.., Some(&&[line])) = (count, marginal, rows.first()) {
        let line = &page.lines[line];
        count = usize::from(line.width() < 0.7 * typography.measure && !line.ends_sentence());
    }
    let row = |(at, lines): (usize, &&[usize])| {
        let texts = || lines.iter().map(|&line| &*page.lines[line].text);
        // Sentences that differ in a number are text, and so are footnotes, which count as pages do.
        let is_sentence = |text: &str| text.ends_with(['.', '。']);
        let wording = |text: &str| {
            if is_sentence(text) {
                return Some(text.to_owned());
            }
            let words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !is_page_number(word));
            Some(words.collect::<String>()).filter(|wording| !wording.is_empty())
        };
        // A page's number is at an end of its line.
        let ends = texts()
            .filter(|text| !is_sentence(text))
            .flat_map(|text| [text.split(' ').next(), text.rsplit(' ').next()])
            .flatten();
        Row {
            page: index,
            lines: lines.to_vec(),
            depth: depth(lines[0]),
            size: size(lines),
            wordings: texts().filter_map(wording).collect(),
            offsets: ends
                .filter_map(|word| Some(i64::from(word.parse::<u16>().ok()?) - index as i64))
                .collect(),
            is_number: at == 0 && is_number(page, lines),
        }
    };
    rows[..count].iter().enumerate().map(row).collect()
}

/// Whether the row is only such as `12`, `– iv –` or `3 / 20`.
fn is_number(page: &Page, row: &[usize]) -> bool {
    let &[line] = row else { return false };
    let words =
        page.lines[line].text.split([' ', '-', '–', '—', '/', '|', '[', ']']).filter(|word| !word.is_empty());
    let words: Vec<_> = words.collect();
    words.len() <= 2 && words.into_iter().all(is_page_number)
}
