//! Text with spans that are highlighted together with their links in the other language.

use std::ops::Range;

use bicorp_text::Analyzer;
use serde::Serialize;

/// What stands for text that is left out.
const ELLIPSIS: &str = " […] ";

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(super) struct Highlighted {
    text: String,
    /// In order: a start and an end in Unicode characters, and the number of the link.
    marks: Vec<[usize; 3]>,
}

impl Highlighted {
    /// A sentence with each of `words` marked by its position among them. Mining gives words without their
    /// places, so one that recurs takes its occurrences in turn.
    pub fn words<'a>(text: &str, words: impl Iterator<Item = &'a str>, analyzer: &Analyzer) -> Highlighted {
        let mut free = Vec::new();
        analyzer.find_words(text, |span| free.push(span));
        let place = |(link, word): (usize, &str)| {
            let at = free.iter().position(|span| text[span.clone()] == *word)?;
            Some((free.remove(at), link))
        };
        Highlighted::new(text, words.enumerate().filter_map(place).collect(), text.len())
    }

    /// A text's first `characters`, and each of `sentences` wherever it stands, marked by its position among them.
    pub fn sentences<'a>(
        text: &str,
        sentences: impl Iterator<Item = &'a str>,
        characters: usize,
    ) -> Highlighted {
        let place =
            |(link, sentence): (usize, &str)| text.find(sentence).map(|at| (at..at + sentence.len(), link));
        Highlighted::new(
            text,
            sentences.enumerate().filter_map(place).collect(),
            prefix(text, characters).len(),
        )
    }

    /// Keeps the first `kept` bytes and the spans. Of spans that overlap, the first is kept.
    fn new(text: &str, mut spans: Vec<(Range<usize>, usize)>, kept: usize) -> Highlighted {
        spans.sort_by_key(|(span, _)| span.start);
        let between = |Range { start, end }: Range<usize>| {
            let (shown, rest) = text[start..end].split_at(kept.clamp(start, end) - start);
            [shown, if rest.trim().is_empty() { rest } else { ELLIPSIS }].concat()
        };
        let (mut marked, mut read, mut written) = (Highlighted::default(), 0, 0);
        for (span, link) in spans {
            if span.start >= read {
                let (before, inside) = (between(read..span.start), &text[span.clone()]);
                let start = written + before.chars().count();
                (read, written) = (span.end, start + inside.chars().count());
                marked.text.extend([&before, inside]);
                marked.marks.push([start, written, link]);
            }
        }
        marked.text += &between(read..text.len());
        marked
    }
}

/// At most the first `characters` of a text.
pub(super) fn prefix(text: &str, characters: usize) -> &str {
    text.char_indices().nth(characters).map_or(text, |(end, _)| &text[..end])
}

#[cfg(test)]
mod tests {
    use bicorp_text::Analysis;

    use super::*;

    #[test]
    fn whole_words_are_marked_in_turn_by_unicode_characters() {
        let analyzer = Analyzer::new("fr".parse().unwrap(), Analysis::Standard);
        let marked = Highlighted::words("😀 étés été, été", ["été", "hiver", "été"].into_iter(), &analyzer);
        assert_eq!(marked.marks, [[7, 10, 0], [12, 15, 2]]);
    }

    #[test]
    fn a_long_text_keeps_its_opening_and_its_marked_sentences() {
        let marked =
            Highlighted::sentences("Né. Two. Six. Ten. End.", ["Ten.", "Six.", "x. T"].into_iter(), 3);
        assert_eq!(marked.text, "Né. […] Six. Ten. […] ");
        assert_eq!(marked.marks, [[8, 12, 1], [13, 17, 0]]);
    }
}
