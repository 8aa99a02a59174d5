//! Text as a reader sees it, put together from the pieces of any formatted document. `fonts` knows the fonts
//! that show other characters than they store.

mod fonts;

pub(super) use self::fonts::{Font, is_font_specific};

const PLAIN: &str = "0123456789+-−–=()";
const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾";
const LOWERED: &str = "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎";

/// A raised number after one of these is the mark of a note.
const CLOSING_PUNCTUATION: &str = ".,;:!?”»。，、；：！？」』،؛؟۔।։።";

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Position {
    #[default]
    Baseline,
    Raised,
    Lowered,
}

impl Position {
    /// That of text which is moved up by `offset`. Less than `least` only adjusts it to its neighbours.
    pub fn of_offset(offset: i32, least: i32) -> Position {
        match offset {
            _ if offset >= least => Position::Raised,
            _ if offset <= -least => Position::Lowered,
            _ => Position::Baseline,
        }
    }
}

/// The formatting that changes what a piece of text says.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Look {
    pub is_hidden: bool,
    pub position: Position,
    pub font: Font,
}

/// How the characters of the present stretch, which are all at one position, are written.
#[derive(Clone, Copy, Default)]
enum Stretch {
    #[default]
    Plain,
    Shifted(&'static str),
    NoteMark,
}

#[derive(Default)]
pub(super) struct VisibleText {
    text: String,
    position: Position,
    stretch: Stretch,
    /// Whether something that parts two words was left out since the last character.
    has_gap: bool,
}

impl VisibleText {
    pub fn push(&mut self, text: &str, look: Look) {
        if !look.is_hidden {
            text.chars().for_each(|character| self.push_character(look.font.show(character), look.position));
        }
    }

    /// The same where a run of white space is one space, as in HTML and XML. A line break inside Chinese or
    /// Japanese is none.
    pub fn push_collapsed(&mut self, text: &str, look: Look) {
        if look.is_hidden {
            return;
        }
        for (number, mut line) in text.split('\n').enumerate() {
            if number > 0 {
                line = line.trim_ascii_start();
                if line.starts_with(is_unspaced) && self.text.trim_end_matches(' ').ends_with(is_unspaced) {
                    self.rejoin();
                } else {
                    self.space();
                }
            }
            for (number, word) in line.split(|c: char| c.is_ascii_whitespace()).enumerate() {
                if number > 0 {
                    self.space();
                }
                self.push(word, look);
            }
        }
    }

    fn push_character(&mut self, character: char, position: Position) {
        let follows_digit = || self.text.ends_with(char::is_numeric);
        if position != self.position {
            self.stretch = match position {
                Position::Raised
                    if self.text.ends_with(|c: char| CLOSING_PUNCTUATION.contains(c))
                        && !self.ends_with_unit() =>
                {
                    Stretch::NoteMark
                }
                Position::Raised => Stretch::Shifted(RAISED),
                // People type `CO2` as often as they lower its digit, and the two are one word.
                Position::Lowered if follows_digit() => Stretch::Shifted(LOWERED),
                _ => Stretch::Plain,
            };
            self.position = position;
        }
        let shown = match self.stretch {
            Stretch::NoteMark if PLAIN.contains(character) || "[],*†‡".contains(character) => {
                return self.gap();
            }
            Stretch::Shifted(forms) => PLAIN
                .chars()
                .zip(forms.chars())
                .find(|form| form.0 == character)
                .map_or(character, |form| form.1),
            _ => character,
        };
        let is_word_part = |c: char| c.is_numeric() || c.is_lowercase() || c.is_uppercase();
        let would_fuse = |c: char| is_word_part(c) || ".,;:!?".contains(c);
        if std::mem::take(&mut self.has_gap) && is_word_part(shown) && self.text.ends_with(would_fuse) {
            self.text.push(' ');
        }
        self.text.push(shown);
    }

    /// Whether it ends in two letters and a stop, as before the exponent of `in.²`.
    fn ends_with_unit(&self) -> bool {
        let before = self.text.strip_suffix('.').unwrap_or_default();
        before.chars().rev().take(3).take_while(|c| c.is_alphabetic()).count() == 2
    }

    /// Stands for a note's mark or a picture, whose neighbours must not become one word or number.
    pub fn gap(&mut self) {
        self.has_gap = true;
    }

    pub fn space(&mut self) {
        if !self.text.ends_with([' ', '\n']) {
            self.text.push(' ');
        }
    }

    /// Takes back the space before a line break that only the source has.
    pub fn rejoin(&mut self) {
        self.text.truncate(self.text.trim_end_matches(' ').len());
    }

    pub fn end_line(&mut self) {
        self.text.push('\n');
        self.position = Position::Baseline;
        self.stretch = Stretch::Plain;
    }

    pub fn end_paragraph(&mut self) {
        while !self.text.ends_with("\n\n") {
            self.end_line();
        }
    }

    /// The paragraphs, with a blank line between them.
    pub fn finish(self) -> String {
        let paragraphs = self.text.split("\n\n").map(str::trim).filter(|text| !text.is_empty());
        paragraphs.collect::<Vec<_>>().join("\n\n")
    }
}

/// Whether it is of Chinese or Japanese, where a line may break inside a word.
pub(super) fn is_unspaced(character: char) -> bool {
    matches!(character, '\u{3000}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{ff00}'..='\u{ff9f}')
}
