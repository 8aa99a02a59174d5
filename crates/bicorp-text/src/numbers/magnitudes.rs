//! Words that multiply the number before them.

use super::digits::is_digit;
use super::groups::{quantity, read_groups};
use super::{Decimal, Number, NumberReader, is_space, leading_word};

impl NumberReader {
    /// Takes in `million`, `mil millones` or `億2000万` after a number. Returns whether there was any.
    pub(super) fn apply_magnitude(&self, text: &str, number: &mut Number) -> bool {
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

fn is_han_or_hangul(character: char) -> bool {
    matches!(character, '\u{3400}'..='\u{d7a3}')
}
