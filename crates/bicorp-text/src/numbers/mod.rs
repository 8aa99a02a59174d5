//! The numbers of a text by value, so that `2,150`, `2 150` and `٢١٥٠` are one number.
//!
//! Each number has one key, chosen so that a text and its translation get the same even where the writing is
//! ambiguous: `1.234` and `1,234` are both 1234, and hours are counted on a clock of twelve. Dates and times are
//! several numbers, since the order of day and month cannot be known: `03/04/2021`, `4 March 2021` and
//! `2021年3月4日` all give 3, 4 and 2021. Other possible readings are kept for [`Number::agrees_with`].

mod clock;
mod decimal;
mod digits;
mod groups;
mod months;

use std::ops::Range;

use self::clock::read_time;
use self::digits::{find_digit, is_digit};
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

fn is_han_or_hangul(character: char) -> bool {
    matches!(character, '\u{3400}'..='\u{d7a3}')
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
