//! Gathers glyphs into rows, cuts those between columns and cells, and finds the spaces between words.

use super::characters::is_ideographic;
use super::page::{Glyph, Rule, mode};
use super::parameters::{CELL_GAP, COLUMN_GAP, MAX_OVERLAP, MAX_SPACE, MAX_STRETCH, USUAL_SPACE, WORD_GAP};

/// The part of a row that is within one column or cell.
pub(super) struct Segment {
    /// From left to right, with a space between words.
    pub glyphs: Vec<Glyph>,
    pub left: f32,
    pub right: f32,
    pub baseline: f32,
}

/// Glyphs that were drawn one after another and touch, which is mostly a word.
struct Piece<'a> {
    glyphs: &'a [Glyph],
    left: f32,
    right: f32,
    /// The index of its run: the glyphs that were drawn in one go along a baseline. The rest is of that run.
    run: usize,
    baseline: f32,
    size: f32,
    /// The gap between words, in points.
    space: f32,
    /// The gap between letters, in points.
    tracking: f32,
}

/// The segments, in the order of drawing.
pub(super) fn find(glyphs: &[Glyph], rules: &[Rule]) -> Vec<Segment> {
    let mut pieces = pieces(glyphs);
    pieces.sort_by(|a, b| a.baseline.total_cmp(&b.baseline));
    let mut parts = Vec::new();
    for row in pieces.chunk_by_mut(|a, b| b.baseline - a.baseline < 0.1 * a.size.min(b.size)) {
        row.sort_by(|a, b| a.left.total_cmp(&b.left));
        let middle = row[0].baseline - 0.3 * row[0].size;
        let walls = rules.iter().filter(|[from, to]| from[1] < middle - 1.0 && middle + 1.0 < to[1]);
        let mut walls: Vec<f32> = walls.map(|[from, _]| from[0]).collect();
        walls.sort_by(f32::total_cmp);
        walls.dedup_by(|a, b| *a - *b < 4.0);
        parts.extend(cut(row, &walls));
    }
    parts.sort_by_cached_key(|part| part.iter().map(|piece| piece.glyphs.as_ptr()).min());
    let segment = |part: Vec<&Piece>| {
        let [left, right] = ends(&part);
        Segment { glyphs: spaced(&part), left, right, baseline: part[0].baseline }
    };
    mend_justified(&parts).into_iter().map(segment).collect()
}

fn ends(part: &[&Piece<'_>]) -> [f32; 2] {
    [part[0].left, part[part.len() - 1].right]
}

/// A justified line of few words has gaps like a table's, but the same ends as an uncut line above or below it.
fn mend_justified<'a>(parts: &[Vec<&'a Piece<'a>>]) -> Vec<Vec<&'a Piece<'a>>> {
    let runs: Vec<_> = parts.chunk_by(|a, b| a[0].run == b[0].run).collect();
    let mut mended = Vec::new();
    for (at, run) in runs.iter().enumerate() {
        let mut whole = run.concat();
        whole.sort_by(|a, b| a.left.total_cmp(&b.left));
        let is_flush = |other: &&[Vec<&Piece>]| {
            let mut ends = ends(&other[0]).into_iter().zip(ends(&whole));
            other.len() == 1 && other[0].len() > 1 && ends.all(|(a, b)| (a - b).abs() < 0.2)
        };
        let is_even = run.iter().all(|part| part.len() == 1) && whole.is_sorted_by(|a, b| a.right <= b.left);
        match is_even && runs[at.saturating_sub(2)..].iter().take(5).any(is_flush) {
            true => mended.push(whole),
            false => mended.extend_from_slice(run),
        }
    }
    mended
}

fn pieces(glyphs: &[Glyph]) -> Vec<Piece<'_>> {
    let gap = |a: &Glyph, b: &Glyph| (b.left - a.right).max(a.left - b.right);
    let is_level = |a: &Glyph, b: &Glyph| {
        // Only neighbours may be raised or lowered.
        let size = a.size.max(b.size);
        (a.baseline - b.baseline).abs() < size * if gap(a, b) < COLUMN_GAP * size { 0.6 } else { 0.1 }
    };
    let mut pieces = Vec::new();
    for (run, glyphs) in glyphs.chunk_by(is_level).enumerate() {
        let size = glyphs.iter().fold(0.0, |size, glyph| glyph.size.max(size));
        let large = glyphs.iter().filter(|glyph| glyph.size > 0.85 * size);
        let baseline = mode(large.map(|glyph| (glyph.baseline, 1)), 0.05).unwrap_or_default();
        let letters = glyphs.array_windows().filter(|pair| {
            pair.iter().all(|glyph| glyph.word == pair[0].word && glyph.text.starts_with(char::is_alphabetic))
        });
        let mut gaps: Vec<f32> = letters.map(|[a, b]| gap(a, b)).collect();
        gaps.sort_by(f32::total_cmp);
        let tracking = gaps.get(gaps.len() / 4).filter(|&&gap| gaps.len() > 3 && gap < 0.5 * size);
        let tracking = tracking.map_or(0.0, |gap| gap.max(0.0));
        // The spaces of a justified line are equal, and the gaps between cells seldom are.
        let mut gaps: Vec<f32> = glyphs.array_windows().map(|[a, b]| gap(a, b)).collect();
        gaps.retain(|&gap| gap > tracking + WORD_GAP * size);
        gaps.sort_by(f32::total_cmp);
        let space = gaps.first_chunk().filter(|[a, b]| b - a < 0.03 * size).map_or(0.0, |[gap, _]| *gap);
        let touch = |a: &Glyph, b: &Glyph| {
            b.left > a.left - 0.1 * (a.right - a.left)
                && (-MAX_OVERLAP * size..tracking + WORD_GAP * size).contains(&(b.left - a.right))
                && (a.word == b.word || b.left - a.right < 0.02 * size)
        };
        pieces.extend(glyphs.chunk_by(touch).map(|glyphs| Piece {
            left: glyphs[0].left,
            right: glyphs.iter().fold(f32::MIN, |right, glyph| glyph.right.max(right)),
            space: space.max(USUAL_SPACE * size),
            glyphs,
            run,
            baseline,
            size,
            tracking,
        }));
    }
    pieces
}

/// Cuts a row at wide gaps, at the `walls` that are ruled through it, and where one text runs into another.
fn cut<'a>(row: &'a [Piece<'a>], walls: &[f32]) -> Vec<Vec<&'a Piece<'a>>> {
    let mut cells: Vec<Vec<&Piece>> = Vec::new();
    for piece in row {
        let size = piece.glyphs[0].size;
        let follows = |cell: &&mut Vec<&Piece>| {
            let last = cell[cell.len() - 1];
            let (gap, size) = (piece.left - last.right, size.max(last.glyphs[0].size));
            let [wall, next_wall] =
                [last.left + 0.5, piece.left + 0.5].map(|x| walls.partition_point(|&wall| wall < x));
            let widest = match last.run == piece.run {
                // In a grid the walls alone part the cells.
                true if walls.len() > 2
                    && (1..walls.len()).contains(&wall)
                    && walls[wall] - walls[wall - 1] < 20.0 * size =>
                {
                    f32::MAX
                }
                true => (MAX_STRETCH * piece.space).clamp(CELL_GAP * size, MAX_SPACE * size),
                false => COLUMN_GAP * size,
            };
            // Two walls may be a frame around a word.
            let is_walled = wall != next_wall && (walls.len() > 2 || gap > 0.4 * size);
            (-MAX_OVERLAP * size..widest).contains(&gap) && !is_walled
        };
        // Bold type and shadows are made by drawing the same text again.
        let mut recent = cells.iter().rev().take(2).flat_map(|cell| cell.last());
        if recent.any(|last| piece.left - last.left < 0.15 * size && text(last).eq(text(piece))) {
            continue;
        }
        match cells.iter_mut().rev().take(2).find(follows) {
            Some(cell) => cell.push(piece),
            None => cells.push(vec![piece]),
        }
    }
    cells
}

fn text<'a>(piece: &'a Piece<'_>) -> impl Iterator<Item = char> + 'a {
    piece.glyphs.iter().flat_map(|glyph| glyph.text.chars())
}

fn spaced(cell: &[&Piece<'_>]) -> Vec<Glyph> {
    let mut glyphs: Vec<Glyph> = Vec::new();
    for piece in cell {
        if let (Some(last), next) = (glyphs.last(), &piece.glyphs[0]) {
            // Justification pulls ideographs apart, and a quarter of an em parts them from Latin letters.
            let least = match (last.text.ends_with(is_ideographic), next.text.starts_with(is_ideographic)) {
                _ if last.word != next.word => 0.02,
                (true, true) => COLUMN_GAP,
                (true, false) | (false, true) => COLUMN_GAP / 2.0,
                _ => WORD_GAP + piece.tracking / next.size,
            };
            if next.left - last.right > least * last.size.max(next.size) {
                glyphs.push(Glyph { text: " ".into(), ..Glyph::default() });
            }
        }
        glyphs.extend_from_slice(piece.glyphs);
    }
    glyphs
}
