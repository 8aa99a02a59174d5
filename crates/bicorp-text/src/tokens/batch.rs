//! The texts that one thread reads, with ids of its own.
//!
//! A *run* is what lies between two spaces or line breaks. Its words do not depend on its neighbours, so each distinct
//! run goes through the tokeniser once, and is looked up after that.

use std::num::NonZeroU32;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};
use foldhash::HashMap;

use super::Token;
use super::short_strings::{Key, ShortStrings};
use crate::analyzer::{Analysis, Analyzer};

/// The bytes that are searched for separators at once: one for each bit of a mask.
const WINDOW: usize = u64::BITS as usize;

/// So many line breaks end a phrase, and a punctuation mark counts as this many.
const BREAK: usize = 2;

/// Few texts have shorter words on average, so their tokens need room only once.
const BYTES_PER_WORD: usize = 5;

/// The runs that are looked up together. What is known of them stays in the first-level cache.
const RUNS_AT_ONCE: usize = 128;

/// What is known of a short string.
#[derive(Clone, Copy, Default)]
struct Known {
    /// Its id plus one, if it has been a word. So an entry of the table fills half a cache line.
    form: Option<NonZeroU32>,
    /// Its words, if it has been a run of no more than two.
    run: Option<Run>,
}

#[derive(Clone, Copy)]
struct Run {
    tokens: [u32; 2],
    words: u8,
    ends_with_mark: bool,
}

/// A run in a text.
struct Place<'a> {
    run: &'a str,
    key: Key,
    /// What follows it, counted in line breaks.
    gap: u8,
    ends_text: bool,
}

#[derive(Default)]
pub(super) struct Batch<'a> {
    short: ShortStrings<Known>,
    long_forms: HashMap<&'a str, u32>,
    pub spellings: Vec<&'a str>,
    pub tokens: Vec<Token>,
    /// Where each text ends among the tokens.
    pub ends: Vec<usize>,
    /// What follows the last token, counted in line breaks.
    gap: usize,
}

impl<'a> Batch<'a> {
    /// Reads texts of about so many `bytes` in all, each given as its parts.
    pub fn of<const PARTS: usize>(
        analyzer: &Analyzer,
        texts: impl Iterator<Item = [&'a str; PARTS]>,
        bytes: usize,
    ) -> Batch<'a> {
        let mut batch =
            Batch { tokens: Vec::with_capacity(bytes / BYTES_PER_WORD), gap: BREAK, ..Batch::default() };
        let (mut places, analysis, level) =
            (Vec::with_capacity(RUNS_AT_ONCE), analyzer.analysis(), Level::new());
        // Runs wait for each other across texts, since a dictionary's entries have only one or two.
        for (part, text) in texts.flat_map(|parts| (1..).zip(parts)) {
            dispatch!(level, simd => find_runs(simd, text, analysis, #[inline(always)] |place| {
                places.push(Place { ends_text: place.ends_text && part == PARTS, ..place });
                if places.len() == RUNS_AT_ONCE {
                    batch.read(analyzer, &places);
                    places.clear();
                }
            }));
        }
        batch.read(analyzer, &places);
        batch
    }

    #[inline(never)]
    fn read(&mut self, analyzer: &Analyzer, places: &[Place<'a>]) {
        self.short.prefetch(places.iter().map(|place| place.key));
        let mut gap = self.gap;
        for place in places {
            let first = self.tokens.len();
            let ends_with_mark = match self.short.get(place.key).run {
                Some(run) => {
                    // Adding both and taking back the unused ones needs no branch.
                    self.tokens.extend_from_slice(&run.tokens.map(Token));
                    self.tokens.truncate(first + usize::from(run.words));
                    run.ends_with_mark
                }
                None => self.tokenise(analyzer, place),
            };
            if let Some(token) = self.tokens.get_mut(first) {
                (token.0, gap) = (token.0 | u32::from(gap >= BREAK), 0);
            }
            gap += BREAK * usize::from(ends_with_mark) + usize::from(place.gap);
            if place.ends_text {
                self.ends.push(self.tokens.len());
            }
        }
        self.gap = gap;
    }

    /// Adds the words of a run that is new, or too long to be kept, and tells whether a mark follows the last.
    #[inline(never)]
    fn tokenise(&mut self, analyzer: &Analyzer, &Place { run, key, .. }: &Place<'a>) -> bool {
        let (first, mut end) = (self.tokens.len(), 0);
        analyzer.find_words(run, |word| {
            let gap = &run[end..word.start];
            let is_hyphenated = end > 0 && matches!(gap, "-" | "‐" | "‑");
            end = word.end;
            let id = if word.len() == run.len() { self.id_by(key, run) } else { self.id(&run[word]) };
            let token = Token::new(id, has_mark(gap) && !is_hyphenated);
            self.tokens.push(token);
        });
        let (words, ends_with_mark) = (&self.tokens[first..], has_mark(&run[end..]));
        if key.is_short() && words.len() <= 2 {
            let tokens = [0, 1].map(|at| words.get(at).map_or(0, |token| token.0));
            self.short.get_mut(key).run = Some(Run { tokens, words: words.len() as u8, ends_with_mark });
        }
        ends_with_mark
    }

    pub fn id(&mut self, spelling: &'a str) -> u32 {
        self.id_by(Key::new(spelling.as_bytes(), spelling.len()), spelling)
    }

    fn id_by(&mut self, key: Key, spelling: &'a str) -> u32 {
        let next = self.spellings.len() as u32;
        let id = if key.is_short() {
            self.short.get_mut(key).form.get_or_insert(NonZeroU32::MIN.saturating_add(next)).get() - 1
        } else {
            *self.long_forms.entry(spelling).or_insert(next)
        };
        if id == next {
            self.spellings.push(spelling);
        }
        id
    }

    pub fn append(mut self, next: Batch<'a>) -> Batch<'a> {
        let ids: Vec<u32> = next.spellings.iter().map(|spelling| self.id(spelling)).collect();
        self.ends.extend(next.ends.iter().map(|end| end + self.tokens.len()));
        self.tokens.extend(next.tokens.iter().map(|token| token.with_id(ids[token.id()])));
        self
    }
}

/// Finds at least one run, and a break follows the last.
#[inline(always)]
fn find_runs<'a>(simd: impl Simd, text: &'a str, analysis: Analysis, mut found: impl FnMut(Place<'a>)) {
    let (bytes, mut start) = (text.as_bytes(), 0);
    for window in (0..=bytes.len()).step_by(WINDOW) {
        let mut ends = run_ends(simd, &bytes[window..]);
        while ends != 0 {
            let end = window + ends.trailing_zeros() as usize;
            ends &= ends - 1;
            // A final comma or stop is in no word, and without it there are far fewer distinct runs.
            let last = bytes[start..end].last().copied().unwrap_or_default();
            let has_stop = (analysis != Analysis::Verbatim) & ((last == b',') | (last == b'.'));
            let after = bytes.get(end).map_or(BREAK as u8, |&byte| u8::from(byte == b'\n'));
            let (run, gap) =
                (&text[start..end - usize::from(has_stop)], BREAK as u8 * u8::from(has_stop) + after);
            found(Place {
                run,
                key: Key::new(&bytes[start..], run.len()),
                gap,
                ends_text: end == bytes.len(),
            });
            start = end + 1;
        }
    }
}

/// A bit for each of the first `WINDOW` positions that has a space or a line break, or is the end of the text.
#[inline(always)]
fn run_ends(simd: impl Simd, bytes: &[u8]) -> u64 {
    let mut padded = [0; WINDOW];
    let (window, end) = match bytes.first_chunk() {
        Some(window) => (window, 0),
        None => {
            padded[..bytes.len()].copy_from_slice(bytes);
            (&padded, 1 << bytes.len())
        }
    };
    let window = u8x64::from_slice(simd, window);
    (window.simd_eq(b' ') | window.simd_eq(b'\n')).to_bitmask() | end
}

fn has_mark(gap: &str) -> bool {
    !gap.chars().all(char::is_whitespace)
}

#[cfg(test)]
mod tests {
    use bicorp_math::random::seeded;
    use rand::seq::IndexedRandom;

    use super::*;

    #[test]
    fn runs_give_the_words_and_breaks_of_the_whole_text() {
        let alphabet: Vec<char> = "aalé1    \n\n\t\u{a0}.,'-«".chars().collect();
        let text = |case: u64| -> String {
            let mut random = seeded(3, case);
            (0..case % 140).map(|_| *alphabet.choose(&mut random).unwrap()).collect()
        };
        let texts: Vec<String> = (0..1000).map(text).collect();
        for analysis in [Analysis::Standard, Analysis::Verbatim] {
            let analyzer = Analyzer::new("fr".parse().unwrap(), analysis);
            let batch = Batch::of(&analyzer, texts.iter().map(|text| [&**text]), 0);
            let starts = [&[0], &batch.ends[..]].concat();
            assert_eq!(batch.ends.len(), texts.len());
            for (text, bounds) in texts.iter().zip(starts.windows(2)) {
                let (mut expected, mut end) = (Vec::new(), 0);
                analyzer.find_words(text, |word| {
                    let gap = &text[end..word.start];
                    let joins = gap == "-" || (!has_mark(gap) && gap.matches('\n').count() < BREAK);
                    expected.push((&text[word.clone()], end == 0 || !joins));
                    end = word.end;
                });
                let found = batch.tokens[bounds[0]..bounds[1]]
                    .iter()
                    .map(|t| (batch.spellings[t.id()], t.follows_break()));
                assert_eq!(found.collect::<Vec<_>>(), expected, "{text:?}");
            }
        }
    }
}
