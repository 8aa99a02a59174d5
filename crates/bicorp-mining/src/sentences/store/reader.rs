//! From a text to its word ids: terms, numbers and marks, in the order that they are written.

use std::ops::Range;

use bicorp_text::{Analyzer, Number, NumberKind};

use super::marks::{self, NEGATION};
use super::numbers::Numbers;

/// The most bytes between the hour and the minutes of a time, as in `15 h 30` or `3点30`.
const MAX_CLOCK_GAP: usize = 5;

#[derive(Clone, Copy)]
pub(super) struct WordReader<'a> {
    pub analyzer: &'a Analyzer,
    pub numbers: &'a Numbers,
    /// Whether each term negates its sentence.
    pub is_negation: &'a [bool],
}

impl WordReader<'_> {
    /// Calls `found` with each word and its bytes, which are empty for a mark. `terms` has the term of each
    /// token, if it is known. The tokens under a number become that number.
    #[inline]
    pub fn read(
        self,
        text: &str,
        mut terms: impl Iterator<Item = Option<u32>>,
        mut found: impl FnMut(u32, Range<usize>),
    ) {
        let first_mark = (self.is_negation.len() + self.numbers.counts.len()) as u32;
        let marks_in = |gap: &'_ str, found: &mut dyn FnMut(u32, Range<usize>)| {
            gap.chars().filter_map(marks::of).for_each(|mark| found(first_mark + mark, 0..0));
        };
        let numbers = self.numbers.read(text);
        // `end` is where the last word ends, with all the tokens that it covers.
        let (mut rest, mut end, mut is_negated) = (&numbers[..], 0, false);
        self.analyzer.find_words(text, |token| {
            let (term, is_covered) = (terms.next().flatten(), token.start < end);
            if !is_covered {
                marks_in(&text[end..token.start], &mut found);
            }
            end = end.max(token.end);
            let (within, later) = rest.split_at(rest.partition_point(|number| number.span.start < token.end));
            rest = later;
            // A version such as `v1.2.3` is a name.
            let is_name = || text[token.clone()].starts_with(|c: char| c.is_lowercase() || c.is_uppercase());
            if let Some(last) = within.last().filter(|_| is_covered || !is_name()) {
                for number in within {
                    self.numbers
                        .word(number.key)
                        .into_iter()
                        .for_each(|word| found(word, number.span.clone()));
                }
                end = end.max(covered_end(last, later.first()));
            } else if let Some(term) = term.filter(|_| !is_covered) {
                found(term, token);
                if self.is_negation[term as usize] && !std::mem::replace(&mut is_negated, true) {
                    found(first_mark + NEGATION, 0..0);
                }
            }
        });
        marks_in(&text[end..], &mut found);
    }
}

/// Where a number ends. An hour takes in the `:` or `h` before its minutes.
fn covered_end(number: &Number, next: Option<&Number>) -> usize {
    let is_minutes = |next: &&Number| {
        [number.kind, next.kind] == [NumberKind::Time; 2]
            && next.span.start - number.span.end <= MAX_CLOCK_GAP
    };
    next.filter(is_minutes).map_or(number.span.end, |minutes| minutes.span.start)
}
