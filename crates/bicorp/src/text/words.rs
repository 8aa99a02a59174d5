//! Where the words of a text are: Unicode word boundaries (UAX #29), with dictionaries for the scripts
//! that leave no spaces, and elided words split off.

use std::ops::Range;

use icu_segmenter::{WordSegmenter, WordSegmenterBorrowed};

pub(super) const APOSTROPHES: [char; 3] = ['\'', '’', 'ʼ'];

pub(super) struct WordFinder {
    segmenter: WordSegmenterBorrowed<'static>,
    elisions: &'static [&'static str],
}

impl WordFinder {
    pub fn new(elisions: &'static [&'static str]) -> WordFinder {
        WordFinder { segmenter: WordSegmenter::new_dictionary(Default::default()), elisions }
    }

    /// Calls `found` with the byte range of each word, in order.
    #[inline]
    pub fn find(&self, text: &str, mut found: impl FnMut(Range<usize>)) {
        let bytes = text.as_bytes();
        let mut start = 0;
        while start < bytes.len() {
            // Most words are ASCII letters between spaces, and need no segmenter.
            let letters = bytes[start..].iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
            let rest = bytes[start + letters..].iter().take_while(|byte| !byte.is_ascii_whitespace()).count();
            let end = start + letters + rest;
            if rest > 0 {
                // The segmenter would glue the narrow space before French punctuation onto the word.
                for run in text[start..end].split(char::is_whitespace) {
                    self.find_in_run(text, run, &mut found);
                }
            } else if letters > 0 {
                found(start..end);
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

/// Latin and Cyrillic letters, between which Unicode never breaks a word.
fn is_plain_letter(c: char) -> bool {
    matches!(c, 'a'..='z' | 'A'..='Z' | 'À'..='Ö' | 'Ø'..='ö' | 'ø'..='ɏ' | 'Ѐ'..='ҁ')
}

/// The byte range that `part`, a slice of `text`, covers in it.
pub(crate) fn span_in(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr() as usize - text.as_ptr() as usize;
    start..start + part.len()
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;

    use super::*;
    use crate::math::random::seeded;

    #[test]
    fn the_short_cuts_agree_with_the_segmenter() {
        let finder = WordFinder::new(&[]);
        let alphabet: Vec<char> = "aaabZéøЖя19  \n.,'’-_:(«\u{301}×".chars().collect();
        for case in 0..3000 {
            let mut random = seeded(1, case);
            let text: String = (0..12).map(|_| *alphabet.choose(&mut random).unwrap()).collect();
            // A mark with nothing to sit on belongs to no word, wherever it is cut.
            if text.char_indices().any(|(at, c)| c == '\u{301}' && !text[..at].ends_with(char::is_alphabetic))
            {
                continue;
            }
            let ends: Vec<usize> = finder.segmenter.segment_str(&text).collect();
            let segments = ends.windows(2).map(|ends| ends[0]..ends[1]);
            let expected: Vec<_> =
                segments.filter(|s| text[s.clone()].chars().any(char::is_alphanumeric)).collect();
            let mut found = Vec::new();
            finder.find(&text, |span| found.push(span));
            assert_eq!(found, expected, "{text:?}");
        }
    }
}
