//! Text with spans that are marked together with their partners in the other language.

use std::collections::BTreeMap;
use std::ops::Range;

use memchr::{memchr_iter, memmem};
use serde::Serialize;

/// Up to this length a text is searched in less time than a clever search takes to prepare.
const SHORT_BYTES: usize = 1024;

/// A start and an end in UTF-16 units, by which JavaScript counts, and the number that its partner has too.
pub(super) type Mark = [usize; 3];

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(super) struct Marked {
    pub text: String,
    /// In order, and not overlapping.
    pub marks: Vec<Mark>,
}

/// Spans in bytes that do not overlap: each one's end and link, by its start.
#[derive(Default)]
struct Spans(BTreeMap<usize, (usize, usize)>);

/// A test of a span of a text.
type Test = fn(&str, Range<usize>) -> bool;

impl Spans {
    /// Takes a span unless it is empty or overlaps another, and says whether it did.
    fn claim(&mut self, span: Range<usize>, link: usize) -> bool {
        let before = self.0.range(..span.end).next_back();
        let is_free = !span.is_empty() && before.is_none_or(|(_, &(end, _))| end <= span.start);
        if is_free {
            self.0.insert(span.start, (span.end, link));
        }
        is_free
    }

    /// Takes the first free occurrence of `sought` that is wanted, and says whether there was one.
    fn claim_first(&mut self, text: &str, sought: &str, link: usize, is_wanted: Test) -> bool {
        occurrences(text, sought).any(|span| is_wanted(text, span.clone()) && self.claim(span, link))
    }

    fn mark(self, text: String) -> Marked {
        let (mut bytes, mut units) = (0, 0);
        let mut advance = |to: usize| {
            (bytes, units) = (to, units + text[bytes..to].encode_utf16().count());
            units
        };
        let marks =
            self.0.into_iter().map(|(start, (end, link))| [advance(start), advance(end), link]).collect();
        Marked { text, marks }
    }
}

impl Marked {
    /// A sentence with each of `words` marked by its position among them. Mining gives words without their
    /// places, so one that recurs takes its occurrences in turn.
    pub fn words<'a>(text: String, words: impl Iterator<Item = &'a str>) -> Marked {
        let mut spans = Spans::default();
        for (link, word) in words.enumerate() {
            // In a script without spaces no word seems whole.
            _ = spans.claim_first(&text, word, link, is_whole_word)
                || spans.claim_first(&text, word, link, anywhere);
        }
        spans.mark(text)
    }

    /// A title and a text with each of `sentences` marked once, by its position among them.
    pub fn sentences<'a>(parts: [String; 2], sentences: impl Iterator<Item = &'a str>) -> [Marked; 2] {
        let mut sentences: Vec<(usize, &str)> = sentences.enumerate().collect();
        // A short sentence, such as a heading, may also stand inside a longer one.
        sentences.sort_by_key(|(_, sentence)| std::cmp::Reverse(sentence.len()));
        let mut spans = [Spans::default(), Spans::default()];
        for (link, sentence) in sentences {
            let mut claim = |is_wanted: Test| {
                (0..2).any(|part| spans[part].claim_first(&parts[part], sentence, link, is_wanted))
            };
            _ = claim(stands_alone) || claim(anywhere);
        }
        let ([title, text], [in_title, in_text]) = (parts, spans);
        [in_title.mark(title), in_text.mark(text)]
    }

    /// A text with some spans of characters marked, all as one link.
    pub fn characters(text: String, places: &[[usize; 2]]) -> Marked {
        let bytes: Vec<usize> = text.char_indices().map(|(at, _)| at).collect();
        let byte = |character: usize| bytes.get(character).copied().unwrap_or(text.len());
        let mut spans = Spans::default();
        for &[start, end] in places {
            spans.claim(byte(start)..byte(end), 0);
        }
        spans.mark(text)
    }
}

/// Where `sought` stands, without overlaps.
fn occurrences<'a>(text: &'a str, sought: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
    let (text, sought, mut from) = (text.as_bytes(), sought.as_bytes(), 0);
    std::iter::from_fn(move || {
        let (rest, &first) = (&text[from..], sought.first()?);
        let start = from
            + match rest.len() <= SHORT_BYTES {
                true => memchr_iter(first, rest).find(|&at| rest[at..].starts_with(sought))?,
                false => memmem::find(rest, sought)?,
            };
        from = start + sought.len();
        Some(start..from)
    })
}

fn anywhere(_: &str, _: Range<usize>) -> bool {
    true
}

fn is_whole_word(text: &str, span: Range<usize>) -> bool {
    !text[..span.start].ends_with(char::is_alphanumeric)
        && !text[span.end..].starts_with(char::is_alphanumeric)
}

/// Whether a span continues no word or clause on its line.
fn stands_alone(text: &str, span: Range<usize>) -> bool {
    let before = text[..span.start].trim_end_matches(' ');
    let is_open = text[span.clone()].ends_with(char::is_alphanumeric);
    let goes_on = is_open && text[span.end..].trim_start_matches(' ').starts_with(char::is_alphanumeric);
    !before.ends_with(char::is_alphanumeric) && !goes_on
}

/// How many characters the first `units` of UTF-16 are; none if they end inside a character or beyond the text.
pub(super) fn characters_before(text: &str, units: usize) -> Option<usize> {
    let ends = text.chars().scan(0, |end, character| {
        *end += character.len_utf16();
        Some(*end)
    });
    std::iter::once(0).chain(ends).position(|end| end == units)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_words_are_marked_in_turn_by_utf_16_units() {
        let marked = Marked::words("😀 étés été, été".into(), ["été", "hiver", "été"].into_iter());
        assert_eq!(marked.marks, [[8, 11, 0], [13, 16, 2]]);
        assert_eq!(
            Marked::words("80 000 风力发电".into(), ["80 000", "发电"].into_iter()).marks,
            [[0, 6, 0], [9, 11, 1]]
        );
        assert_eq!(Marked::characters("𝒜 b".into(), &[[2, 3], [0, 1]]).marks, [[0, 2, 0], [3, 4, 0]]);
        assert_eq!(
            [0, 1, 2, 4, 5].map(|units| characters_before("𝒜 b", units)),
            [Some(0), None, Some(1), Some(3), None]
        );
    }

    #[test]
    fn a_sentence_is_marked_where_it_stands_alone_and_a_repeated_one_in_turn() {
        let parts = ["Go.", "Print it. Go. Print\nEnd."].map(String::from);
        let [title, text] = Marked::sentences(parts, ["Print", "Go.", "Go.", "Stop."].into_iter());
        assert_eq!((title.marks, text.marks), (vec![[0, 3, 1]], vec![[10, 13, 2], [14, 19, 0]]));
    }
}
