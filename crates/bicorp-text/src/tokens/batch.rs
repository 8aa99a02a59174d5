//! The texts that one thread reads, with ids of its own.
//!
//! A *run* is what lies between two spaces or line breaks. Its words do not depend on its neighbours, so each distinct
//! run goes through the tokeniser once, and is looked up after that.

use std::num::NonZeroU32;
use std::ops::Range;

use foldhash::HashMap;

use super::Token;
use crate::analyzer::{Analysis, Analyzer};
use crate::words::first_sixteen;

/// The bytes that are searched for separators at once: one for each bit of a mask.
const WINDOW: usize = u64::BITS as usize;

/// So many line breaks end a phrase, and a punctuation mark counts as this many.
const BREAK: usize = 2;

/// Few texts have shorter words on average, so their tokens need room only once.
const BYTES_PER_WORD: usize = 5;

/// A short string, which is compared without reading the text again.
type InlineKey = [u64; 2];

/// What is known of a short string.
#[derive(Default)]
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
struct Place {
    span: Range<usize>,
    /// What follows it, counted in line breaks.
    gap: u8,
    known: Option<Run>,
}

#[derive(Default)]
pub(super) struct Batch<'a> {
    /// Scratch space.
    places: Vec<Place>,
    short: HashMap<InlineKey, Known>,
    long_forms: HashMap<&'a str, u32>,
    pub spellings: Vec<&'a str>,
    pub tokens: Vec<Token>,
    /// Where each text ends among the tokens.
    pub ends: Vec<usize>,
}

impl<'a> Batch<'a> {
    /// A batch that will read about so many `bytes`.
    pub fn new(bytes: usize) -> Batch<'a> {
        Batch { tokens: Vec::with_capacity(bytes / BYTES_PER_WORD), ..Batch::default() }
    }

    pub fn read(&mut self, analyzer: &Analyzer, parts: &[&'a str]) {
        parts.iter().for_each(|text| self.read_part(analyzer, text));
        self.ends.push(self.tokens.len());
    }

    fn read_part(&mut self, analyzer: &Analyzer, text: &'a str) {
        let mut places = std::mem::take(&mut self.places);
        find_runs(text.as_bytes(), analyzer.analysis(), &mut places);
        // In a loop of their own, the cache misses of the look-ups overlap.
        for Place { span, known, .. } in &mut places {
            *known = inline_key(&text.as_bytes()[span.start..], span.len())
                .and_then(|key| self.short.get(&key)?.run);
        }
        let mut gap = BREAK;
        for place in places.drain(..) {
            let first = self.tokens.len();
            let ends_with_mark = match place.known {
                Some(run) => {
                    // Adding both and taking back the unused ones needs no branch.
                    self.tokens.extend_from_slice(&run.tokens.map(Token));
                    self.tokens.truncate(first + usize::from(run.words));
                    run.ends_with_mark
                }
                None => self.tokenise(analyzer, &text[place.span]),
            };
            if let Some(token) = self.tokens.get_mut(first) {
                (token.0, gap) = (token.0 | u32::from(gap >= BREAK), 0);
            }
            gap += BREAK * usize::from(ends_with_mark) + usize::from(place.gap);
        }
        self.places = places;
    }

    /// Adds the words of a run that is new, or too long to be kept, and tells whether a mark follows the last.
    #[inline(never)]
    fn tokenise(&mut self, analyzer: &Analyzer, run: &'a str) -> bool {
        let (first, mut end) = (self.tokens.len(), 0);
        analyzer.find_words(run, |word| {
            let gap = &run[end..word.start];
            let is_hyphenated = end > 0 && matches!(gap, "-" | "‐" | "‑");
            end = word.end;
            let token = Token::new(self.id(&run[word]), has_mark(gap) && !is_hyphenated);
            self.tokens.push(token);
        });
        let (words, ends_with_mark) = (&self.tokens[first..], has_mark(&run[end..]));
        if let Some(key) = inline_key(run.as_bytes(), run.len()).filter(|_| words.len() <= 2) {
            let tokens = [0, 1].map(|at| words.get(at).map_or(0, |token| token.0));
            self.short.entry(key).or_default().run =
                Some(Run { tokens, words: words.len() as u8, ends_with_mark });
        }
        ends_with_mark
    }

    pub fn id(&mut self, spelling: &'a str) -> u32 {
        let next = self.spellings.len() as u32;
        let id = match inline_key(spelling.as_bytes(), spelling.len()) {
            Some(key) => {
                let form = &mut self.short.entry(key).or_default().form;
                form.get_or_insert(NonZeroU32::MIN.saturating_add(next)).get() - 1
            }
            None => *self.long_forms.entry(spelling).or_insert(next),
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

fn find_runs(bytes: &[u8], analysis: Analysis, places: &mut Vec<Place>) {
    let mut start = 0;
    for window in (0..=bytes.len()).step_by(WINDOW) {
        let mut ends = run_ends(&bytes[window..]);
        while ends != 0 {
            let end = window + ends.trailing_zeros() as usize;
            ends &= ends - 1;
            // A final comma or stop is in no word, and without it there are far fewer distinct runs.
            let last = bytes[start..end].last().copied().unwrap_or_default();
            let has_stop = (analysis != Analysis::Verbatim) & ((last == b',') | (last == b'.'));
            let gap = BREAK as u8 * u8::from(has_stop) + u8::from(bytes.get(end) == Some(&b'\n'));
            places.push(Place { span: start..end - usize::from(has_stop), gap, known: None });
            start = end + 1;
        }
    }
}

/// A bit for each of the first `WINDOW` positions that has a space or a line break, or is the end of the text.
#[inline(always)]
fn run_ends(bytes: &[u8]) -> u64 {
    /// Multiplying by it brings the lowest bits of eight bytes together in the highest byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut flags = [0; WINDOW];
    flags.iter_mut().zip(bytes).for_each(|(flag, &byte)| *flag = u8::from((byte == b' ') | (byte == b'\n')));
    if let Some(end) = flags.get_mut(bytes.len()) {
        *end = 1;
    }
    let eights =
        flags.as_chunks().0.iter().map(|&eight| u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56);
    eights.rev().fold(0, |mask, bits| mask << 8 | bits)
}

/// The first `length` of these bytes and that length, if they fit in 16 bytes together.
#[inline(always)]
fn inline_key(bytes: &[u8], length: usize) -> Option<InlineKey> {
    let unused_bits = (length < size_of::<u128>()).then(|| u128::BITS - 8 * length as u32)?;
    let key = first_sixteen(bytes).unbounded_shl(unused_bits) | length as u128;
    Some([key as u64, (key >> 64) as u64])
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
    fn words_that_differ_in_any_byte_get_different_keys() {
        let changed =
            |length: usize, at: usize| (0..length).map(|i| if i == at { 'b' } else { 'a' }).collect();
        let words: Vec<String> =
            (1..16).flat_map(|length| (0..=length).map(move |at| changed(length, at))).collect();
        let keys: foldhash::HashSet<_> =
            words.iter().map(|word| inline_key(word.as_bytes(), word.len()).unwrap()).collect();
        assert_eq!(keys.len(), words.len());
        assert_eq!(inline_key(b"wind and what follows it", 4), inline_key(b"wind", 4));
    }

    #[test]
    fn runs_give_the_words_and_breaks_of_the_whole_text() {
        let alphabet: Vec<char> = "aalé1    \n\n\t\u{a0}.,'-«".chars().collect();
        let text = |case: u64| -> String {
            let mut random = seeded(3, case);
            (0..case % 140).map(|_| *alphabet.choose(&mut random).unwrap()).collect()
        };
        let texts: Vec<String> = (0..1000).map(text).collect();
        for analysis in [Analysis::Standard, Analysis::Verbatim] {
            let (analyzer, mut batch) = (Analyzer::new("fr".parse().unwrap(), analysis), Batch::default());
            for text in &texts {
                let (mut expected, mut end) = (Vec::new(), 0);
                analyzer.find_words(text, |word| {
                    let gap = &text[end..word.start];
                    let joins = gap == "-" || (!has_mark(gap) && gap.matches('\n').count() < BREAK);
                    expected.push((&text[word.clone()], end == 0 || !joins));
                    end = word.end;
                });
                batch.read(&analyzer, &[text]);
                let found = batch.tokens.drain(..).map(|t| (batch.spellings[t.id()], t.follows_break()));
                assert_eq!(found.collect::<Vec<_>>(), expected, "{text:?}");
            }
        }
    }
}
