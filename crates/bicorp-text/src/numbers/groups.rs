//! Groups of digits, and the quantities and lists that their separators make of them.

use std::ops::Range;

use super::decimal::{Decimal, length};
use super::digits::{digit_value, is_digit};
use super::{Number, NumberKind, is_space};

/// What stands between two groups of digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Separator {
    Point,
    Comma,
    Colon,
    Space,
    /// Apostrophes and other marks that part only thousands.
    Thousands,
    /// The Arabic decimal separator.
    Fraction,
}

impl Separator {
    fn of(character: char) -> Option<Separator> {
        match character {
            '.' | '．' | '·' => Some(Separator::Point),
            ',' => Some(Separator::Comma),
            ':' | '：' => Some(Separator::Colon),
            '\'' | '’' | 'ʼ' | '٬' | '،' | '，' => Some(Separator::Thousands),
            '٫' => Some(Separator::Fraction),
            _ => is_space(character).then_some(Separator::Space),
        }
    }
}

/// A run of digits.
#[derive(Debug)]
pub(super) struct Group {
    pub(super) span: Range<usize>,
    pub(super) value: u64,
    pub(super) length: usize,
    /// What joins it to the next group, if there is one.
    pub(super) separator: Option<Separator>,
}

impl Group {
    pub(super) fn at(text: &str, start: usize) -> Group {
        let mut group = Group { span: start..start, value: 0, length: 0, separator: None };
        for (character, digit) in text[start..].chars().map_while(|c| Some((c, digit_value(c)?))) {
            group.span.end += character.len_utf8();
            group.value = append_digits(group.value, digit, 1);
            group.length += 1;
        }
        group
    }

    pub(super) fn number(&self) -> Number {
        Number::new(self.span.clone(), self.value.into(), NumberKind::Plain)
    }

    pub(super) fn is_minutes(&self) -> bool {
        self.length == 2 && self.value < 60
    }
}

/// Beyond 19 digits a number is an identifier, and wrapping makes its value a hash.
fn append_digits(value: u64, digits: u64, count: usize) -> u64 {
    value.wrapping_mul(10u64.wrapping_pow(count as u32)).wrapping_add(digits)
}

/// Fills `groups` with the groups of digits from `start` that single separators join. A row of a table may have
/// any number of them, so it stops once it has more than one number can.
pub(super) fn read_groups(text: &str, mut start: usize, groups: &mut Vec<Group>) {
    const MOST_GROUPS: usize = 32;
    groups.clear();
    loop {
        let mut group = Group::at(text, start);
        let mut after = text[group.span.end..].chars();
        let separator = after.next().and_then(Separator::of);
        group.separator =
            separator.filter(|_| after.as_str().starts_with(is_digit) && groups.len() < MOST_GROUPS);
        let is_last = group.separator.is_none();
        groups.push(group);
        if is_last {
            return;
        }
        start = text.len() - after.as_str().len();
    }
}

/// How many groups in a row the first one's separator joins.
fn chain_length(groups: &[Group]) -> usize {
    let separator = groups[0].separator;
    1 + groups.iter().take_while(|group| separator.is_some() && group.separator == separator).count()
}

/// How many groups make up a whole number parted into thousands, or in the Indian way (`12,34,567`). 1 if none do.
fn thousands_length(groups: &[Group]) -> usize {
    let first = &groups[0];
    let chain = &groups[1..chain_length(groups)];
    let has_leading_zero = first.value == 0 || length(first.value) < first.length;
    if first.length > 3 || has_leading_zero {
        return 1;
    }
    let count = |digits: usize| chain.iter().take_while(|group| group.length == digits).count();
    let is_indian = first.length <= 2 && count(2) + 1 == chain.len() && chain[count(2)].length == 3;
    match first.separator {
        Some(Separator::Space | Separator::Thousands) => 1 + count(3),
        Some(Separator::Comma) if is_indian => 1 + chain.len(),
        Some(Separator::Comma | Separator::Point) if count(3) == chain.len() => 1 + chain.len(),
        _ => 1,
    }
}

/// How many groups make up a list such as `4.3.2021` or `1,2,3`. 0 if none do.
pub(super) fn list_length(groups: &[Group]) -> usize {
    let is_punctuated = matches!(groups[0].separator, Some(Separator::Point | Separator::Comma));
    let chain = chain_length(groups);
    if is_punctuated && chain > 2 && thousands_length(groups) == 1 { chain } else { 0 }
}

/// The number that begins with the first of `groups`: its thousands, then its fraction.
pub(super) fn quantity(groups: &[Group]) -> Number {
    let whole = thousands_length(groups);
    let has_fraction = matches!(
        groups[whole - 1].separator,
        Some(Separator::Point | Separator::Comma | Separator::Fraction)
    );
    let used = &groups[..whole + usize::from(has_fraction)];
    let last = &used[used.len() - 1];
    let digits = used.iter().fold(0, |value, group| append_digits(value, group.value, group.length));
    let key = Decimal::new(digits, if has_fraction { -(last.length as i32) } else { 0 });
    let mut number = Number::new(used[0].span.start..last.span.end, key, NumberKind::Plain);
    if used.len() == 2 && whole == 2 && matches!(used[0].separator, Some(Separator::Point | Separator::Comma))
    {
        number.readings.push(key.times_ten_to(-3));
    }
    if used.len() > 1 {
        // The first group may be a number of its own, before one that has separators too: "on May 5 12 000 came".
        let rest = used[1..].iter().fold(0, |value, group| append_digits(value, group.value, group.length));
        let places = if has_fraction && used.len() > 2 { last.length as i32 } else { 0 };
        if rest != 0 {
            number.parts = vec![used[0].value.into(), Decimal::new(rest, -places)];
        }
    }
    number
}
