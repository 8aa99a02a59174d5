//! Marked content, by which a file says what some glyphs mean.

use hayro_syntax::object::{Dict, Name};

use super::characters::{SOFT_HYPHEN, text_string};
use super::page::Glyph;

/// What becomes of the glyphs from some index on.
pub(super) enum Span {
    Plain,
    /// They stand for this `ActualText`, as those of an Indic syllable do.
    Replaced(usize, String),
    /// They are a running head, a page number or a watermark.
    Pagination(usize),
}

impl Span {
    pub fn open(properties: &Dict<'_>, start: usize) -> Self {
        if properties.get::<Name>("Type").is_some_and(|kind| kind.as_str() == "Pagination") {
            return Self::Pagination(start);
        }
        let text = properties.get("ActualText").and_then(|text| text_string(&text));
        text.map_or(Self::Plain, |text| Self::Replaced(start, text))
    }

    pub fn close(self, glyphs: &mut Vec<Glyph>) {
        match self {
            Self::Pagination(start) => glyphs.truncate(start),
            Self::Replaced(start, text) if start < glyphs.len() => {
                let whole = glyphs.drain(start..).reduce(cover);
                glyphs.extend(whole.and_then(|whole| match text.trim() {
                    "" if whole.text == "-" => Some(Glyph { text: SOFT_HYPHEN.into(), ..whole }),
                    "" => None,
                    _ => Some(Glyph { text, ..whole }),
                }));
            }
            _ => {}
        }
    }
}

/// Widens `whole` over a letter on its line. Marks have no width, and may be off the baseline.
fn cover(whole: Glyph, glyph: Glyph) -> Glyph {
    if glyph.left == glyph.right || (glyph.baseline - whole.baseline).abs() > 0.8 * whole.size {
        whole
    } else if whole.left == whole.right {
        glyph
    } else {
        Glyph { left: whole.left.min(glyph.left), right: whole.right.max(glyph.right), ..whole }
    }
}
