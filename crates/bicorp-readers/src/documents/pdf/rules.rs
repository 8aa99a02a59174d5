//! The ruled lines among the paths that a page draws.

use super::matrix::Matrix;
use super::page::{Rule, bounds};

/// A page with more is a chart or a map, and every line of text would be tested against them all.
const MAX_RULES: usize = 4000;
/// In points. A thicker filled shape is shading, which parts nothing, and a shorter line is an ornament.
const RULE_THICKNESS: f32 = 3.0;

#[derive(Default)]
pub(super) struct Pen {
    point: [f32; 2],
    /// The bounds of each straight line and rectangle that is not yet painted.
    path: Vec<Rule>,
    pub rules: Vec<Rule>,
}

impl Pen {
    pub fn follow(&mut self, operator: &[u8], numbers: &[f32], to_page: Matrix) {
        match (operator, numbers) {
            (b"m" | b"c" | b"v" | b"y", &[.., x, y]) => self.point = to_page.point(x, y),
            (b"l", &[x, y]) => {
                let end = to_page.point(x, y);
                self.path.push(bounds([std::mem::replace(&mut self.point, end), end]));
            }
            (b"re", &[x, y, width, height]) => {
                let corners = [to_page.point(x, y), to_page.point(x + width, y + height)];
                self.path.push(bounds(corners));
            }
            (b"S" | b"s" | b"B" | b"B*" | b"b" | b"b*", _) => self.paint(true),
            (b"f" | b"F" | b"f*", _) => self.paint(false),
            (b"n", _) => self.path.clear(),
            _ => {}
        }
    }

    fn paint(&mut self, is_stroked: bool) {
        let is_thin = |[from, to]: &Rule, axis: usize| to[axis] - from[axis] < RULE_THICKNESS;
        let whole =
            self.path.iter().copied().reduce(|a, b| [bounds([a[0], b[0]])[0], bounds([a[1], b[1]])[1]]);
        let is_hairline = whole.is_some_and(|whole| is_thin(&whole, 0) || is_thin(&whole, 1));
        for part @ [[left, top], [right, bottom]] in self.path.drain(..) {
            let is_edge = left == right || top == bottom;
            match (is_thin(&part, 0), is_thin(&part, 1)) {
                _ if self.rules.len() >= MAX_RULES => {}
                (true, false) | (false, true) if is_stroked || is_hairline || !is_edge => {
                    self.rules.push(part);
                }
                (false, false) if is_stroked => self.rules.extend([
                    [[left, top], [right, top]],
                    [[left, bottom], [right, bottom]],
                    [[left, top], [left, bottom]],
                    [[right, top], [right, bottom]],
                ]),
                _ => {}
            }
        }
    }
}
