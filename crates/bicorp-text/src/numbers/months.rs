//! Months that are named beside a day or a year.

use std::ops::Range;

use unicode_normalization::char::decompose_canonical;

use super::{Number, NumberKind, NumberReader, is_space, leading_word};

impl NumberReader {
    /// Adds the months that are named next to a day or a year.
    pub(super) fn add_months(&self, text: &str, numbers: &mut Vec<Number>) {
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
