//! The numbers of a text by value, so that `2,150`, `2 150` and `٢١٥٠` are one number.
//!
//! Each number has one key, chosen so that a text and its translation get the same even where the writing is
//! ambiguous: `1.234` and `1,234` are both 1234, and hours are counted on a clock of twelve. Dates and times are
//! several numbers, since the order of day and month cannot be known: `03/04/2021`, `4 March 2021` and
//! `2021年3月4日` all give 3, 4 and 2021. Other possible readings are kept for [`Number::agrees_with`].
//!
//! `digits` finds the digits of any script, and `groups` makes an exact `decimal` of those that separators join.
//! `clock`, `months` and `magnitudes` read the words around them.

mod clock;
mod decimal;
mod digits;
mod groups;
mod magnitudes;
mod months;
#[cfg(test)]
mod tests;

use std::ops::Range;

use self::clock::read_time;
use self::digits::find_digit;
use self::groups::{Group, Separator, list_length, quantity, read_groups};
use crate::language::{HOUR_WORDS, Language, ORDINAL_SUFFIXES, Resources};
pub use decimal::Decimal;

/// What a number stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberKind {
    /// A quantity, an ordinal, a day or a year.
    Plain,
    /// The hour or the minutes of a time of day.
    Time,
    /// A month: its name beside a day or a year, or the 3 of `3月`. A translation may well have no digit for it.
    Month,
    /// Digits that follow a letter in a name: `H1N1`, `B12`.
    InName,
}

/// A number of a text.
#[derive(Clone, Debug, PartialEq)]
pub struct Number {
    /// Its bytes, with any ordinal suffix, word of magnitude or `:00`. Spans are in order and never overlap, but
    /// one word may hold several (`4.3.2021`, `15h30`), and that of a month's name holds no digit.
    pub span: Range<usize>,
    /// Its canonical value.
    pub key: Decimal,
    pub kind: NumberKind,
    /// Other values that it may have, or that a translation may give for it.
    pub readings: Vec<Decimal>,
    /// The numbers that it is, if its separators part a list: `12,13`, or `5 150` in "on May 5 150 came".
    pub parts: Vec<Decimal>,
}

impl Number {
    fn new(span: Range<usize>, key: Decimal, kind: NumberKind) -> Number {
        Number { span, key, kind, readings: Vec::new(), parts: Vec::new() }
    }

    /// Whether this is its key or one of its other readings.
    pub fn may_be(&self, value: Decimal) -> bool {
        self.key == value || self.readings.contains(&value)
    }

    /// Whether either can be read as the other's key.
    pub fn agrees_with(&self, other: &Number) -> bool {
        self.may_be(other.key) || other.may_be(self.key)
    }
}

/// Finds the numbers in the texts of one language.
#[derive(Clone, Copy, Debug)]
pub struct NumberReader {
    resources: &'static Resources,
    /// Whether the key of `2.5 million` is 2500000 rather than 2.5. The other is a reading.
    multiplies_keys: bool,
}

impl NumberReader {
    pub fn new(language: &Language) -> NumberReader {
        NumberReader { resources: language.resources(), multiplies_keys: true }
    }

    /// A reader whose keys will be compared with those of `other`. If that language's word for a million is not
    /// known, `2.5 million` keeps the key 2.5, as its translation does.
    pub fn paired_with(language: &Language, other: &Language) -> NumberReader {
        NumberReader {
            multiplies_keys: !other.resources().magnitudes.is_empty(),
            ..NumberReader::new(language)
        }
    }

    /// Whether the language's words for a thousand and a million are known.
    pub fn knows_magnitudes(&self) -> bool {
        !self.resources.magnitudes.is_empty()
    }

    /// The numbers of a text, in order. A text with no digit costs one pass over its bytes and no allocation.
    pub fn read(&self, text: &str) -> Vec<Number> {
        let (mut numbers, mut groups) = (Vec::new(), Vec::new());
        let mut from = 0;
        while let Some(start) = find_digit(text, from) {
            read_groups(text, start, &mut groups);
            let mut rest = &groups[..];
            while !rest.is_empty() {
                self.read_number(text, rest, &mut numbers);
                from = numbers.last().map_or(text.len(), |last| last.span.end);
                rest = &rest[rest.partition_point(|group| group.span.start < from)..];
            }
        }
        self.add_months(text, &mut numbers);
        numbers
    }

    /// Adds the number, time or dotted list that begins with the first of `groups`.
    fn read_number(&self, text: &str, groups: &[Group], numbers: &mut Vec<Number>) {
        let first = &groups[0];
        let before = &text[..first.span.start];
        let is_in_name = before.ends_with(|c: char| c.is_lowercase() || c.is_uppercase());
        if !is_in_name && read_time(text, groups, numbers) {
            return;
        }
        let listed = list_length(groups);
        if listed > 0 {
            return numbers.extend(groups[..listed].iter().map(Group::number));
        }
        let mut number = if is_in_name && first.separator == Some(Separator::Space) {
            first.number()
        } else {
            quantity(groups)
        };
        let after = &text[number.span.end..];
        if is_in_name {
            number.kind = NumberKind::InName;
        } else if let Some(suffix) = ordinal_suffix(after) {
            number.span.end += suffix;
        } else if after.trim_start().starts_with(['月', '월']) && (1..=12).contains(&first.value) {
            number.kind = NumberKind::Month;
        } else if before.strip_suffix('.').is_some_and(ends_before_number) && number.span == first.span {
            // `.05`, or a full stop that has lost its place.
            number.readings.push(number.key);
            number.key = number.key.times_ten_to(-(first.length as i32));
        } else if !self.apply_magnitude(text, &mut number) && number.span == first.span {
            number.readings.extend(short_form(first, after));
        }
        numbers.push(number);
    }
}

/// The shorter number that a translation may give: 80 for 1980, and 3 for `15 heures`.
fn short_form(group: &Group, after: &str) -> Option<Decimal> {
    let is_hours = || HOUR_WORDS.contains(leading_word(after.trim_start_matches(is_space)));
    match group.value {
        1901..=2099 if group.value != 2000 => Some((group.value % 100).into()),
        13..=24 if is_hours() => Some((group.value - 12).into()),
        _ => None,
    }
}

/// The length of the `st`, `ème` or `-й` with which a text begins.
fn ordinal_suffix(text: &str) -> Option<usize> {
    let bare = text.strip_prefix(['-', '.']).filter(|rest| !rest.starts_with(|c: char| c.is_ascii()));
    let suffix = leading_word(bare.unwrap_or(text));
    let is_listed = !suffix.is_empty() && ORDINAL_SUFFIXES.contains(suffix);
    is_listed.then(|| usize::from(bare.is_some()) + suffix.len())
}

fn ends_before_number(text: &str) -> bool {
    text.is_empty() || text.ends_with(|c| is_space(c) || matches!(c, '<' | '>' | '=' | '('))
}

fn leading_word(text: &str) -> &str {
    &text[..text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len())]
}

/// Spaces within a line: plain, no-break, figure, thin, hair and narrow.
fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\u{a0}' | '\u{2007}'..='\u{200a}' | '\u{202f}')
}
