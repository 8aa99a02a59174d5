//! What is on a page. Lengths are in points; `x` grows along the lines, and `y` from each line to the next.

use std::collections::BTreeMap;

use super::parameters::{MAX_PITCH, SIZE_TOLERANCE};

/// What stands for a glyph whose character is unknown.
pub(super) const UNMAPPED: char = char::REPLACEMENT_CHARACTER;

#[derive(Clone, Default)]
pub(super) struct Glyph {
    /// In logical order: a ligature or a syllable has several characters.
    pub text: String,
    pub left: f32,
    pub right: f32,
    pub baseline: f32,
    pub size: f32,
    /// Quarter turns clockwise from level text.
    pub turns: usize,
    pub is_bold: bool,
    /// How many spaces were drawn before it, which the glyphs of one word share.
    pub word: usize,
}

/// A ruled line, from its least corner to its greatest.
pub(super) type Rule = [[f32; 2]; 2];

/// A point as seen by text of so many quarter turns.
pub(super) fn turned([x, y]: [f32; 2], turns: usize) -> [f32; 2] {
    [[x, y], [y, -x], [-x, -y], [-y, x]][turns]
}

pub(super) fn bounds([a, b]: [[f32; 2]; 2]) -> Rule {
    [[a[0].min(b[0]), a[1].min(b[1])], [a[0].max(b[0]), a[1].max(b[1])]]
}

/// A page as drawn.
#[derive(Default)]
pub(super) struct Drawing {
    pub glyphs: Vec<Glyph>,
    pub rules: Vec<Rule>,
    pub size: [f32; 2],
    pub has_image: bool,
    pub is_damaged: bool,
}

/// Text on one baseline, within one column or cell.
#[derive(Clone, Default)]
pub(super) struct Line {
    pub text: String,
    pub left: f32,
    pub right: f32,
    pub baseline: f32,
    pub size: f32,
    pub is_bold: bool,
    pub is_monospaced: bool,
    pub is_right_to_left: bool,
    /// The width that its first word would have needed on the line above.
    pub first_word: f32,
    /// Whether it follows a bullet or the mark of a note, or starts with a list's number.
    pub is_item: bool,
    /// Whether it ends an entry in a table of contents.
    pub has_leader: bool,
}

impl Line {
    pub fn width(&self) -> f32 {
        self.right - self.left
    }

    pub fn start(&self) -> f32 {
        if self.is_right_to_left { self.right } else { self.left }
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.left < other.right && other.left < self.right
    }

    pub fn is_beside(&self, other: &Self) -> bool {
        (self.baseline - other.baseline).abs() < 0.5 * self.size
    }

    pub fn has_size(&self, size: f32) -> bool {
        self.size.max(size) <= SIZE_TOLERANCE * self.size.min(size)
    }

    pub fn starts_in_lower_case(&self) -> bool {
        self.text.starts_with(char::is_lowercase)
    }

    pub fn ends_sentence(&self) -> bool {
        let text = self.text.trim_end_matches(|c| "\"'”’“»«)]」』）".contains(c));
        text.ends_with(|c| ".!?:。．！？：؟۔।॥።։".contains(c))
    }
}

/// The lines of a page that run one way, in the order of drawing.
pub(super) struct Page {
    pub lines: Vec<Line>,
    pub rules: Vec<Rule>,
    pub top: f32,
    pub bottom: f32,
}

/// How most of a document is set.
pub(super) struct Typography {
    pub size: f32,
    /// From one baseline to the next, in ems.
    pub pitch: f32,
    /// The width of a full line.
    pub measure: f32,
}

impl Typography {
    pub fn of(pages: &[Page]) -> Self {
        let lines = || pages.iter().flat_map(|page| &page.lines);
        let size = mode(lines().map(|line| (line.size, line.text.len())), 0.1).unwrap_or(10.0);
        let pitches =
            pages.iter().flat_map(|page| page.lines.array_windows()).filter_map(|[upper, lower]| {
                let pitch = (lower.baseline - upper.baseline) / upper.size;
                let is_wrapped = upper.has_size(size) && lower.has_size(size) && upper.overlaps(lower);
                let weight = if upper.ends_sentence() { 1 } else { upper.text.len() };
                (is_wrapped && (0.8..MAX_PITCH).contains(&pitch)).then_some((pitch, weight))
            });
        let widths = lines().map(|line| (line.width(), line.text.len()));
        Self {
            size,
            pitch: mode(pitches, 0.05).unwrap_or(1.2),
            measure: mode(widths, size).unwrap_or_default(),
        }
    }
}

/// The value of the greatest weight, to the nearest `step`.
pub(super) fn mode(values: impl Iterator<Item = (f32, usize)>, step: f32) -> Option<f32> {
    let mut weights = BTreeMap::<i32, usize>::new();
    for (value, weight) in values {
        *weights.entry((value / step).round() as i32).or_default() += weight;
    }
    weights.into_iter().max_by_key(|&(_, weight)| weight).map(|(steps, _)| steps as f32 * step)
}
