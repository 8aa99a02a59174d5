//! Tokenisation: Unicode word boundaries (UAX #29), with dictionaries for the scripts
//! that leave no spaces, and elided words split off.

use std::ops::Range;

use icu_segmenter::{WordSegmenter, WordSegmenterBorrowed};

use crate::language::Words;

pub(super) const APOSTROPHES: [char; 3] = ['\'', '’', 'ʼ'];

pub(super) struct Tokenizer {
    segmenter: WordSegmenterBorrowed<'static>,
    elisions: Vec<&'static str>,
}

impl Tokenizer {
    pub fn new(elisions: Words) -> Tokenizer {
        let elisions = elisions.iter().collect();
        Tokenizer { segmenter: WordSegmenter::new_dictionary(Default::default()), elisions }
    }

    /// Calls `found` with the byte range of each word, in order.
    #[inline]
    pub fn find(&self, text: &str, mut found: impl FnMut(Range<usize>)) {
        let bytes = text.as_bytes();
        let mut start = 0;
        while start < bytes.len() {
            // Most words are ASCII letters before a space, or a comma or stop and a space, and need no segmenter.
            let letters = leading_letters(&bytes[start..]);
            let mut end = start + letters;
            let is_blank = |at: usize| bytes.get(at).is_none_or(u8::is_ascii_whitespace);
            if letters > 0 && (is_blank(end) || (matches!(bytes[end], b',' | b'.') && is_blank(end + 1))) {
                found(start..end);
                end += usize::from(!is_blank(end));
            } else {
                end += bytes[end..].iter().take_while(|byte| !byte.is_ascii_whitespace()).count();
                // The segmenter would glue the narrow space before French punctuation onto the word.
                for run in text[start..end].split(char::is_whitespace) {
                    self.find_in_run(text, run, &mut found);
                }
            }
            start = end + 1;
        }
    }

    fn find_in_run(&self, text: &str, run: &str, found: &mut impl FnMut(Range<usize>)) {
        let run = run.trim_matches(|c: char| c.is_ascii_punctuation() && c != '_');
        if run.chars().all(is_plain_letter) {
            if !run.is_empty() {
                found(span_in(text, run));
            }
            return;
        }
        let mut start = 0;
        for end in self.segmenter.segment_str(run) {
            let mut word = &run[std::mem::replace(&mut start, end)..end];
            while let Some((elided, rest)) = self.split_elision(word) {
                found(span_in(text, elided));
                word = rest;
            }
            // The segmenter's own word flag misses words that end in a combining mark.
            if word.chars().any(char::is_alphanumeric) {
                found(span_in(text, word));
            }
        }
    }

    fn split_elision<'a>(&self, word: &'a str) -> Option<(&'a str, &'a str)> {
        let (before, after) = word.split_once(APOSTROPHES)?;
        let is_elided = self.elisions.iter().any(|elision| elision.eq_ignore_ascii_case(before));
        is_elided.then(|| word.split_at(word.len() - after.len()))
    }
}

/// How many of the first 16 bytes are ASCII letters in a row. All are tested at once, within one integer,
/// which avoids an unpredictable branch.
#[inline]
fn leading_letters(bytes: &[u8]) -> usize {
    const EACH_BYTE: u128 = u128::MAX / 0xff;
    let chunk = first_sixteen(bytes);
    let lower_case = chunk & (EACH_BYTE * 0x7f) | (EACH_BYTE * 0x20);
    // The sum sets the top bit of each byte that is at least `least`.
    let from = |least: u8| lower_case + EACH_BYTE * u128::from(0x80 - least);
    let others = !from(b'a') | from(b'z' + 1) | chunk;
    (others & (EACH_BYTE * 0x80)).trailing_zeros() as usize / 8
}

/// The first 16 bytes as a little-endian number, with zeros for any that are missing.
#[inline(always)]
pub(super) fn first_sixteen(bytes: &[u8]) -> u128 {
    match bytes.first_chunk() {
        Some(&chunk) => u128::from_le_bytes(chunk),
        // Two loads that overlap need no loop.
        None => match (bytes.first_chunk(), bytes.last_chunk()) {
            (Some(&first), Some(&last)) => {
                let [first, last] = [first, last].map(|half| u128::from(u64::from_le_bytes(half)));
                first | last << (8 * (bytes.len() - size_of::<u64>()))
            }
            _ => bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte)).into(),
        },
    }
}

/// Latin and Cyrillic letters, between which Unicode never breaks a word.
#[inline]
fn is_plain_letter(c: char) -> bool {
    matches!(c, 'a'..='z' | 'A'..='Z' | 'À'..='Ö' | 'Ø'..='ö' | 'ø'..='ɏ' | 'Ѐ'..='ҁ')
}

/// The byte range that `part`, a slice of `text`, covers in it.
#[inline]
pub(crate) fn span_in(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr() as usize - text.as_ptr() as usize;
    start..start + part.len()
}

#[cfg(test)]
mod tests {
    use bicorp_math::random::seeded;
    use rand::seq::IndexedRandom;

    use super::*;

    #[test]
    fn the_short_cuts_agree_with_the_segmenter() {
        let tokenizer = Tokenizer::new(crate::Language::unknown().resources().elisions);
        let alphabet: Vec<char> = "aaabzZA@[`{éøЖя19  \n.,'’-_:(«\u{301}×".chars().collect();
        for case in 0..3000 {
            let mut random = seeded(1, case);
            let text: String = (0..20).map(|_| *alphabet.choose(&mut random).unwrap()).collect();
            // A mark with nothing to sit on belongs to no word, wherever it is cut.
            if text.char_indices().any(|(at, c)| c == '\u{301}' && !text[..at].ends_with(char::is_alphabetic))
            {
                continue;
            }
            let ends: Vec<usize> = tokenizer.segmenter.segment_str(&text).collect();
            let segments = ends.windows(2).map(|ends| ends[0]..ends[1]);
            let expected: Vec<_> =
                segments.filter(|s| text[s.clone()].chars().any(char::is_alphanumeric)).collect();
            let mut found = Vec::new();
            tokenizer.find(&text, |span| found.push(span));
            assert_eq!(found, expected, "{text:?}");
        }
    }
}
