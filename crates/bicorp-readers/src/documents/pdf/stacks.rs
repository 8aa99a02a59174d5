//! Gathers a page's lines into stacks, each a stretch of a column or a cell, in reading order.
//!
//! Most programs draw text in the order of reading, cell by cell. Some draw a page row by row, across its
//! columns, and then only the wording tells columns of prose from those of a table.

use super::page::{Line, Page};
use super::parameters::{MAX_PITCH, PROSE_WIDTH};

/// How many lines back the one above is looked for, which is more than a table has cells in two rows.
const REACH: usize = 64;

pub(super) struct Stack<'a> {
    pub lines: Vec<&'a Line>,
    pub left: f32,
    pub right: f32,
    pub is_right_to_left: bool,
    /// Whether a rule runs below it, as below a cell.
    pub is_closed: bool,
}

pub(super) fn find(page: &Page) -> Vec<Stack<'_>> {
    let lines = &page.lines;
    let mut stacks: Vec<&[usize]> = Vec::new();
    let columns = columns(page);
    for column in &columns {
        let is_drawn_next = |&upper: &usize, &lower: &usize| lower == upper + 1;
        let widest = column.iter().fold(0.0, |widest, &line| lines[line].width().max(widest));
        let wraps = |&upper: &usize, &lower: &usize| runs_on(&lines[upper], &lines[lower], widest);
        let jumps = || column.array_windows().filter(|[upper, lower]| !is_drawn_next(upper, lower));
        let is_prose = widest > PROSE_WIDTH * lines[column[0]].size
            && 5 * jumps().filter(|[upper, lower]| wraps(upper, lower)).count() >= 2 * jumps().count();
        stacks.extend(column.chunk_by(|upper, lower| {
            is_prose || is_drawn_next(upper, lower) || wraps(upper, lower) && is_in_row(page, *upper, *lower)
        }));
    }
    stacks.sort_by_key(|stack| stack.iter().min());
    let stack = |indices: &[usize]| {
        let lines: Vec<&Line> = indices.iter().map(|&line| &lines[line]).collect();
        let last = lines[lines.len() - 1];
        Stack {
            left: lines.iter().fold(f32::MAX, |left, line| line.left.min(left)),
            right: lines.iter().fold(f32::MIN, |right, line| line.right.max(right)),
            is_right_to_left: 2 * lines.iter().filter(|line| line.is_right_to_left).count() >= lines.len(),
            is_closed: is_ruled_below(page, last, last.baseline + last.size),
            lines,
        }
    };
    stacks.into_iter().map(stack).collect()
}

/// Chains of lines of one size, each right below the last with no rule between them.
fn columns(page: &Page) -> Vec<Vec<usize>> {
    let lines = &page.lines;
    let mut downwards: Vec<usize> = (0..lines.len()).collect();
    downwards.sort_by(|&a, &b| lines[a].baseline.total_cmp(&lines[b].baseline));
    let (mut columns, mut column_of) = (Vec::<Vec<usize>>::new(), vec![0; lines.len()]);
    for (at, &lower) in downwards.iter().enumerate() {
        let line = &lines[lower];
        let is_above = |&upper: &usize| line.baseline - lines[upper].baseline > 0.5 * line.size;
        let mut above = downwards[..at].iter().rev().take(REACH).copied().filter(is_above);
        let nearest = above.find(|&upper| lines[upper].overlaps(line));
        // The last line of a paragraph may end before the indent of its first, or of the next.
        let previous = lower.checked_sub(1).filter(is_above).filter(|&upper| {
            let is_near =
                lines[upper].overlaps(line) || (lines[upper].start() - line.start()).abs() < 4.0 * line.size;
            is_near && nearest.is_none_or(|nearest| lines[nearest].baseline <= lines[upper].baseline)
        });
        let upper = previous.or(nearest).filter(|&upper| {
            columns[column_of[upper]].last() == Some(&upper)
                && line.baseline - lines[upper].baseline < MAX_PITCH * line.size
                && is_same_type(&lines[upper], line)
                && !is_ruled_below(page, &lines[upper], line.baseline - 0.5 * line.size)
        });
        column_of[lower] = upper.map_or(columns.len(), |upper| column_of[upper]);
        match upper {
            Some(_) => columns[column_of[lower]].push(lower),
            None => columns.push(vec![lower]),
        }
    }
    columns
}

/// A line that is all code or Latin letters may be a little smaller than the rest of its sentence.
fn is_same_type(upper: &Line, lower: &Line) -> bool {
    upper.has_size(lower.size)
        || !upper.ends_sentence()
            && upper.is_bold == lower.is_bold
            && upper.size.max(lower.size) < 1.13 * upper.size.min(lower.size)
}

/// An underline is closer to the baseline, and no longer than its words.
fn is_ruled_below(page: &Page, line: &Line, limit: f32) -> bool {
    page.rules.iter().any(|[from, to]| {
        (line.baseline + 0.15 * line.size..limit).contains(&from[1])
            && from[0] < line.left + 0.5
            && to[0] > line.right - 0.5
            && to[0] - from[0] > line.width() + 0.4 * line.size
    })
}

/// Whether the wording goes on from one line to the next, in a column of that width.
pub(super) fn runs_on(upper: &Line, lower: &Line, width: f32) -> bool {
    let is_full = upper.width() + lower.first_word > width;
    let is_caseless = lower.text.starts_with(|c: char| c.is_alphabetic() && !c.is_uppercase());
    let is_flush = upper.width() > 0.9 * width;
    is_full && !upper.ends_sentence() && (lower.starts_in_lower_case() || is_caseless && is_flush)
}

/// Whether `lower` is a second line of its cell: a new row would have a line below each one beside `upper`.
fn is_in_row(page: &Page, upper: usize, lower: usize) -> bool {
    let beside = |line: usize| {
        let near = page.lines[line.saturating_sub(REACH)..].iter().take(2 * REACH);
        near.filter(|other| (other.baseline - page.lines[line].baseline).abs() < 1.0).count()
    };
    beside(lower) < beside(upper)
}
