//! The numbers of a text by value, so that `2,150`, `2 150` and `٢١٥٠` are one number.
//!
//! Each number has one key, chosen so that a text and its translation get the same even where the writing is
//! ambiguous: `1.234` and `1,234` are both 1234, and hours are counted on a clock of twelve. Dates and times are
//! several numbers, since the order of day and month cannot be known: `03/04/2021`, `4 March 2021` and
//! `2021年3月4日` all give 3, 4 and 2021. Other possible readings are kept for [`Number::agrees_with`].

use std::fmt;
use std::ops::Range;

use unicode_normalization::char::decompose_canonical;

use crate::language::{CLOCK_MARKS, HOUR_WORDS, Language, ORDINAL_SUFFIXES, Resources};

/// An exact decimal, `digits × 10^exponent`, with no trailing zero in `digits`. It is shown in plain ASCII.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Decimal {
    digits: u64,
    exponent: i32,
}

impl Decimal {
    pub fn new(mut digits: u64, mut exponent: i32) -> Decimal {
        while digits != 0 && digits.is_multiple_of(10) {
            (digits, exponent) = (digits / 10, exponent + 1);
        }
        Decimal { digits, exponent: if digits == 0 { 0 } else { exponent } }
    }

    /// Its digits without leading or trailing zeros: 25 for 2.5 and for 2,500,000.
    pub fn significant_digits(self) -> u64 {
        self.digits
    }

    pub fn to_f64(self) -> f64 {
        self.digits as f64 * 10f64.powi(self.exponent)
    }

    fn times_ten_to(self, power: i32) -> Decimal {
        Decimal::new(self.digits, self.exponent + power)
    }

    fn checked_add(self, other: Decimal) -> Option<Decimal> {
        let exponent = self.exponent.min(other.exponent);
        let aligned =
            |term: Decimal| term.digits.checked_mul(10u64.checked_pow((term.exponent - exponent) as u32)?);
        Some(Decimal::new(aligned(self)?.checked_add(aligned(other)?)?, exponent))
    }
}

impl From<u64> for Decimal {
    fn from(integer: u64) -> Decimal {
        Decimal::new(integer, 0)
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let places = self.exponent.unsigned_abs() as usize;
        if self.exponent >= 0 {
            return write!(formatter, "{}{}", self.digits, "0".repeat(places));
        }
        let padded =
            format!("{}{}", "0".repeat((places + 1).saturating_sub(length(self.digits))), self.digits);
        let (whole, fraction) = padded.split_at(padded.len() - places);
        write!(formatter, "{whole}.{fraction}")
    }
}

fn length(digits: u64) -> usize {
    digits.checked_ilog10().unwrap_or(0) as usize + 1
}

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

    /// Takes in `million`, `mil millones` or `億2000万` after a number. Returns whether there was any.
    fn apply_magnitude(&self, text: &str, number: &mut Number) -> bool {
        let Some((mut power, mut end)) = self.magnitude(text, number.span.end) else { return false };
        // Before a magnitude, `1.234` is read by the language's own decimal mark.
        let decimal_mark = if self.resources.has_decimal_comma { ',' } else { '.' };
        let written = number.key;
        let as_fraction =
            number.readings.first().filter(|_| text[number.span.clone()].contains(decimal_mark));
        let mut total = as_fraction.unwrap_or(&written).times_ten_to(power);
        let other_totals: Vec<Decimal> =
            number.readings.iter().chain([&written]).map(|value| value.times_ten_to(power)).collect();
        // Chinese, Japanese and Korean add smaller terms: 2万5000, or with a space at every joint.
        let gap = if text[number.span.end..].starts_with(' ') { " " } else { "" };
        let (mut groups, mut last_term) = (Vec::new(), total);
        let mut larger_terms = Decimal::from(0);
        while text[..end].ends_with(is_han_or_hangul)
            && let Some(rest) = text[end..].strip_prefix(gap).filter(|rest| rest.starts_with(is_digit))
        {
            read_groups(text, text.len() - rest.len(), &mut groups);
            let term = quantity(&groups);
            let (next_power, next_end) = self.magnitude(text, term.span.end).unwrap_or((0, term.span.end));
            let terms = if next_power > power {
                // In 2千500万, 万 multiplies 2千 too.
                last_term.checked_add(term.key).map(|sum| (larger_terms, sum.times_ten_to(next_power)))
            } else {
                let term = term.key.times_ten_to(next_power);
                (term.to_f64() < 10f64.powi(power)).then_some((total, term))
            };
            let Some((larger, last)) = terms else { break };
            let Some(sum) = larger.checked_add(last) else { break };
            (larger_terms, last_term, total, power, end) = (larger, last, sum, next_power, next_end);
        }
        number.readings.extend(other_totals.into_iter().filter(|&other| other != total));
        number.readings.push(if self.multiplies_keys { written } else { total });
        if self.multiplies_keys {
            (number.key, number.span.end) = (total, end);
        }
        true
    }

    /// The power of ten that the words at `start` name, and where they end.
    fn magnitude(&self, text: &str, start: usize) -> Option<(i32, usize)> {
        let (mut total, mut last, mut end) = (0, 0, start);
        // 多 and 余 mean "more than", and stand before the magnitude.
        while let Some((power, rest)) =
            self.strip_magnitude(text[end..].trim_start_matches(|c| is_space(c) || matches!(c, '多' | '余')))
            && power > last
        {
            (total, last, end) = (total + power, power, text.len() - rest.len());
        }
        (total > 0).then_some((total, end))
    }

    fn strip_magnitude<'a>(&self, text: &'a str) -> Option<(i32, &'a str)> {
        let first = text.chars().next().filter(|c| c.is_alphabetic())?;
        // Han and Hangul magnitudes are one character, with no space after. The listed words are units.
        let is_one_character = is_han_or_hangul(first);
        if is_one_character
            && ["千米", "千克", "千瓦", "千卡", "百分"].iter().any(|unit| text.starts_with(unit))
        {
            return None;
        }
        let word = if is_one_character { &text[..first.len_utf8()] } else { leading_word(text) };
        let is_word = |listed: &str| word.chars().flat_map(char::to_lowercase).eq(listed.chars());
        let (power, _) = self.resources.magnitudes.iter().find(|(_, words)| words.iter().any(is_word))?;
        Some((i32::from(*power), &text[word.len()..]))
    }

    /// Adds the months that are named next to a day or a year.
    fn add_months(&self, text: &str, numbers: &mut Vec<Number>) {
        if self.resources.months.is_empty() {
            return;
        }
        let count = numbers.len();
        for at in 0..count {
            let Number { span, key, kind, .. } = &numbers[at];
            let is_day_or_year = key.exponent >= 0 && matches!(key.to_f64() as u64, 1..=31 | 1000..=2200);
            if *kind != NumberKind::Plain || !is_day_or_year {
                continue;
            }
            let taken = at.checked_sub(1).map_or(0, |previous| numbers[previous].span.end);
            let free = numbers[..count].get(at + 1).map_or(text.len(), |next| next.span.start);
            for word in [word_before(text, span.start), word_after(text, span.end)] {
                let is_new = numbers[count..].last().is_none_or(|last| last.span.end <= word.start);
                if is_new
                    && (taken <= word.start && word.end <= free)
                    && let Some(month) = self.month(&text[word.clone()])
                {
                    numbers.push(Number::new(word, month.into(), NumberKind::Month));
                }
            }
        }
        numbers.sort_by_key(|number| number.span.start);
    }

    /// The month that a word names, in full or by its first three or four letters.
    fn month(&self, word: &str) -> Option<u64> {
        let letters = || word.chars().map(plain_letter);
        let count = word.chars().count();
        let is_named = |name: &str| {
            letters().eq(name.chars()) || (matches!(count, 3 | 4) && letters().eq(name.chars().take(count)))
        };
        (1..).zip(self.resources.months.iter()).find(|(_, name)| is_named(name)).map(|(month, _)| month)
    }
}

/// What stands between two groups of digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Separator {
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
struct Group {
    span: Range<usize>,
    value: u64,
    length: usize,
    /// What joins it to the next group, if there is one.
    separator: Option<Separator>,
}

impl Group {
    fn at(text: &str, start: usize) -> Group {
        let mut group = Group { span: start..start, value: 0, length: 0, separator: None };
        for (character, digit) in text[start..].chars().map_while(|c| Some((c, digit_value(c)?))) {
            group.span.end += character.len_utf8();
            group.value = append_digits(group.value, digit, 1);
            group.length += 1;
        }
        group
    }

    fn number(&self) -> Number {
        Number::new(self.span.clone(), self.value.into(), NumberKind::Plain)
    }

    fn is_minutes(&self) -> bool {
        self.length == 2 && self.value < 60
    }
}

/// Beyond 19 digits a number is an identifier, and wrapping makes its value a hash.
fn append_digits(value: u64, digits: u64, count: usize) -> u64 {
    value.wrapping_mul(10u64.wrapping_pow(count as u32)).wrapping_add(digits)
}

/// Fills `groups` with the groups of digits from `start` that single separators join. A row of a table may have
/// any number of them, so it stops once it has more than one number can.
fn read_groups(text: &str, mut start: usize, groups: &mut Vec<Group>) {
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
fn list_length(groups: &[Group]) -> usize {
    let is_punctuated = matches!(groups[0].separator, Some(Separator::Point | Separator::Comma));
    let chain = chain_length(groups);
    if is_punctuated && chain > 2 && thousands_length(groups) == 1 { chain } else { 0 }
}

/// The number that begins with the first of `groups`: its thousands, then its fraction.
fn quantity(groups: &[Group]) -> Number {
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

/// Adds the hour and the minutes of a time of day, if `groups` begin with one. Minutes of `00` are no number.
fn read_time(text: &str, groups: &[Group], numbers: &mut Vec<Number>) -> bool {
    let hour = &groups[0];
    if hour.length > 2 || hour.value > 24 {
        return false;
    }
    let joined = groups.get(1).filter(|next| next.is_minutes());
    let marked_minutes;
    let minutes = match (hour.separator, joined) {
        (Some(Separator::Colon), Some(minutes)) => Some(minutes),
        (Some(Separator::Point), Some(minutes)) if clock_mark(text, minutes.span.end).is_some() => {
            Some(minutes)
        }
        (None, _) => {
            let Some(end) = clock_mark(text, hour.span.end) else { return false };
            marked_minutes = Group::at(text, text.len() - text[end..].trim_start_matches(is_space).len());
            Some(&marked_minutes).filter(|minutes| minutes.is_minutes())
        }
        _ => return false,
    };
    // A bare `24 h` is a duration.
    if hour.value == 24 && minutes.is_none() {
        return false;
    }
    let on_dial = (hour.value + 11) % 12 + 1;
    let mut number = Number::new(hour.span.clone(), on_dial.into(), NumberKind::Time);
    number.readings = vec![hour.value.into(), (on_dial + 12).into(), (on_dial % 12).into()];
    match minutes {
        Some(minutes) if minutes.value > 0 => {
            numbers.extend([number, Number { kind: NumberKind::Time, ..minutes.number() }]);
        }
        Some(minutes) => numbers.push(Number { span: hour.span.start..minutes.span.end, ..number }),
        None => numbers.push(number),
    }
    true
}

/// Where the `p.m.`, `h`, `Uhr` or `時` that follows `start` ends, if one does.
fn clock_mark(text: &str, start: usize) -> Option<usize> {
    let after = text[start..].trim_start_matches(is_space);
    let is_mark = |mark: &&str| {
        let is_there = after.get(..mark.len()).is_some_and(|found| found.eq_ignore_ascii_case(mark));
        // 時間 and 시간 are durations.
        let goes_on = |c: char| if mark.is_ascii() { c.is_alphabetic() } else { matches!(c, '間' | '간') };
        is_there && !after[mark.len()..].starts_with(goes_on)
    };
    CLOCK_MARKS.iter().find(is_mark).map(|mark| text.len() - after.len() + mark.len())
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

fn is_date_gap(character: char) -> bool {
    is_space(character) || matches!(character, '.' | ',' | '-' | '/')
}

/// The word that follows a day or a year, past the `of` of "4th of March".
fn word_after(text: &str, start: usize) -> Range<usize> {
    let rest = text[start..].trim_start_matches(is_date_gap);
    let rest = rest.strip_prefix("of ").or(rest.strip_prefix("de ")).unwrap_or(rest);
    let start = text.len() - rest.len();
    start..start + leading_word(rest).len()
}

fn word_before(text: &str, end: usize) -> Range<usize> {
    let rest = text[..end].trim_end_matches(is_date_gap);
    let rest = rest.strip_suffix(" of").or(rest.strip_suffix(" de")).unwrap_or(rest);
    rest.trim_end_matches(char::is_alphabetic).len()..rest.len()
}

/// A letter in lower case and without its accent.
fn plain_letter(letter: char) -> char {
    if letter.is_ascii() {
        return letter.to_ascii_lowercase();
    }
    let mut base = None;
    decompose_canonical(letter, |part| _ = base.get_or_insert(part));
    base.and_then(|base| base.to_lowercase().next()).unwrap_or(letter)
}

/// Spaces within a line: plain, no-break, figure, thin, hair and narrow.
fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\u{a0}' | '\u{2007}'..='\u{200a}' | '\u{202f}')
}

fn is_han_or_hangul(character: char) -> bool {
    matches!(character, '\u{3400}'..='\u{d7a3}')
}

fn is_digit(character: char) -> bool {
    digit_value(character).is_some()
}

/// The zero of each script of the Basic Multilingual Plane that has decimal digits in living use.
const ZEROS: [u32; 25] = [
    0x660, 0x6f0, 0x7c0, 0x966, 0x9e6, 0xa66, 0xae6, 0xb66, 0xbe6, 0xc66, 0xce6, 0xd66, 0xde6, 0xe50, 0xed0,
    0xf20, 0x1040, 0x1090, 0x17e0, 0x1810, 0x1946, 0x19d0, 0x1b50, 0x1c50, 0xff10,
];

#[inline]
fn digit_value(character: char) -> Option<u64> {
    if character.is_ascii() {
        return character.to_digit(10).map(u64::from);
    }
    let code = character as u32;
    let zero = ZEROS[..ZEROS.partition_point(|&zero| zero <= code)].last()?;
    (code - zero < 10).then(|| u64::from(code - zero))
}

/// Where the next digit is. Only the bytes with which a digit can begin are decoded.
#[inline]
fn find_digit(text: &str, from: usize) -> Option<usize> {
    let may_begin_digit = |byte: u8| matches!(byte, b'0'..=b'9' | 0xd9 | 0xdb | 0xdf..=0xe1 | 0xef);
    let mut bytes = (from..).zip(&text.as_bytes()[from..]);
    bytes.find(|&(at, &byte)| may_begin_digit(byte) && text[at..].starts_with(is_digit)).map(|(at, _)| at)
}

#[cfg(test)]
mod tests {
    use bicorp_math::random::seeded;
    use rand::seq::IndexedRandom;

    use super::*;

    fn read(tag: &str, text: &str) -> Vec<Number> {
        NumberReader::new(&tag.parse().unwrap()).read(text)
    }

    /// Asserts that each `tag text` gives these keys, in any order.
    fn assert_keys(expected: &str, texts: &[&str]) {
        let mut expected: Vec<&str> = expected.split_terminator(' ').collect();
        expected.sort();
        for tagged in texts {
            let (tag, text) = tagged.split_once(' ').unwrap();
            let mut keys: Vec<String> = read(tag, text).iter().map(|number| number.key.to_string()).collect();
            keys.sort();
            assert_eq!(keys, expected, "{tagged}");
        }
    }

    #[test]
    fn separators_and_scripts_do_not_change_a_value() {
        assert_keys(
            "2150",
            &["en 2,150", "de 2.150", "fr 2 150", "fr 2\u{a0}150", "fr 2\u{202f}150", "de 2'150"],
        );
        assert_keys("2150", &["ar ٢١٥٠", "ar ٢٬١٥٠", "fa ۲۱۵۰", "hi २,१५०", "ja ２，１５０人", "en 002150"]);
        assert_keys("1234567.5", &["en 1,234,567.50", "de 1.234.567,5", "fr 1 234 567,5", "hi 12,34,567.5"]);
        assert_keys("0.05", &["en 0.05", "fr 0,050", "en p < .05", "ar ٠٫٠٥"]);
        assert_keys("", &["en no digit", "hi कोई अंक नहीं"]);
    }

    #[test]
    fn neighbours_stay_apart() {
        assert_keys("2019 2150", &["fr en 2019 2 150 cas", "en in 2019, 2,150 cases"]);
        assert_keys("1 2 3", &["en 1,2,3", "en 1.2.3", "en 1 2 3", "en 1-2/3"]);
        assert_keys("192 168 1 20", &["en 192.168.1.20"]);
        assert_eq!(read("en", "on day 5 150 came")[0].parts, [5.into(), 150.into()]);
    }

    #[test]
    fn times_are_the_same_on_either_clock() {
        assert_keys(
            "3 30",
            &["en 3:30 p.m.", "en 3.30pm", "en 15:30", "fr 15 h 30", "fr 15h30", "de 15.30 Uhr"],
        );
        assert_keys("3 30", &["zh 下午3点30分", "ja 15時30分"]);
        assert_keys("7", &["en 7 p.m.", "ru 19:00", "fr 19 h", "fr 19h00", "de 19 Uhr", "en 07:00"]);
        assert_keys("24", &["fr 24 h", "en 24 hours"]);
        assert!(read("en", "3 in the afternoon")[0].agrees_with(&read("fr", "15 heures")[0]));
    }

    #[test]
    fn dates_are_the_same_in_any_order() {
        assert_keys("4 3 2021", &["en 03/04/2021", "de 4.3.2021", "sv 2021-03-04", "zh 2021年3月4日"]);
        assert_keys(
            "4 3 2021",
            &["en 4 March 2021", "en Mar. 4th, 2021", "de 4. März 2021", "ru 4 марта 2021 г."],
        );
        assert_keys("4 3 2021", &["es 4 de marzo de 2021", "en the 4th of March 2021"]);
    }

    #[test]
    fn magnitudes_multiply() {
        assert_keys(
            "2500000",
            &["en 2.5 million", "fr 2,5 millions", "de 2,5 Mio.", "zh 250万", "ru 2,5 млн"],
        );
        assert_keys("125000000", &["zh 1.25 亿", "ja 1億2500万", "ja 1億2千500万", "en £125 million"]);
        assert_keys("25000", &["ja 2万5000人", "ja 2 万 5 千人", "ko 2만5천", "ar 25 ألف", "es 25 mil"]);
        assert_keys("1234000000", &["en 1.234 billion", "en 1,234 million", "es 1,234 mil millones"]);
        assert_keys("300", &["zh 300千米", "en 300 millionaires"]);
        let [english, swahili] = ["en", "sw"].map(|tag| tag.parse().unwrap());
        assert_eq!(
            NumberReader::paired_with(&english, &swahili).read("2.5 million")[0].key.to_string(),
            "2.5"
        );
    }

    #[test]
    fn ambiguous_numbers_agree_under_either_reading() {
        let agree = |one: &str, other: &str| read("en", one)[0].agrees_with(&read("fr", other)[0]);
        assert!(agree("1.500", "1,5") && agree("1,500", "1500") && agree("the 1980s", "les années 80"));
        assert!(!agree("1941", "2041") && !agree("20", "200") && !agree("2 million", "2 milliards"));
    }

    #[test]
    fn spans_cover_suffixes_and_names_are_marked() {
        let text = "le 1er mai, 2 150 cas de H1N1";
        let numbers = read("fr", text);
        let spans: Vec<&str> = numbers.iter().map(|number| &text[number.span.clone()]).collect();
        assert_eq!(spans, ["1er", "mai", "2 150", "1", "1"]);
        assert_eq!([numbers[1].kind, numbers[3].kind], [NumberKind::Month, NumberKind::InName]);
    }

    #[test]
    fn spans_are_in_order_and_cover_every_digit() {
        let pieces: Vec<&str> =
            "0|1|12|30|150|99999999999|٣| | |.|,|:|'|h|pm|万|千|億|時|may|million|th|é".split('|').collect();
        for case in 0..5000 {
            let mut random = seeded(1, case);
            let text: String = (0..12).map(|_| *pieces.choose(&mut random).unwrap()).collect();
            for tag in ["en", "ja"] {
                let numbers = read(tag, &text);
                assert!(numbers.is_sorted_by(|one, next| one.span.end <= next.span.start), "{text}");
                let is_covered = |at: usize| numbers.iter().any(|number| number.span.contains(&at));
                assert!(text.char_indices().all(|(at, c)| !is_digit(c) || is_covered(at)), "{text}");
            }
        }
    }
}
