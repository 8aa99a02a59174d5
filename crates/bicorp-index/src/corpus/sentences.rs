//! The sentences of a corpus, numbered in reading order.

use std::ops::{Deref, Range};

use bicorp_text::{Analyzer, Segmentation, StopUsage, Tokens};
use rayon::prelude::*;

use crate::records::Document;

/// One sentence of a corpus, whose index gives its text and tokens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sentence {
    pub document: usize,
    /// Whether it is in the document's title rather than its text.
    pub in_title: bool,
    /// Its bytes in that title or text.
    pub span: Range<usize>,
    /// The characters before it there, which is how results give offsets.
    pub offset: usize,
    /// The positions of its words in the corpus; never empty.
    pub tokens: Range<usize>,
}

impl Sentence {
    /// A key for the title or text that holds it, which ascends in reading order.
    #[inline]
    fn part(&self) -> (usize, bool) {
        (self.document, !self.in_title)
    }
}

/// A stretch of a document. Unlike a sentence's number, it means the same under any segmentation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    pub document: usize,
    pub in_title: bool,
    /// Its Unicode characters in that title or text.
    pub characters: Range<usize>,
}

/// Every sentence that holds a word, a document's title before its text.
pub struct Sentences(Vec<Sentence>);

impl Deref for Sentences {
    type Target = [Sentence];

    #[inline]
    fn deref(&self) -> &[Sentence] {
        &self.0
    }
}

impl Sentences {
    /// Without the corpus's `usage` of stops, each line is a sentence.
    pub(super) fn new(
        documents: &[Document],
        tokens: &Tokens,
        analyzer: &Analyzer,
        usage: Option<&StopUsage>,
    ) -> Sentences {
        let split = |(number, document): (usize, &Document)| {
            let spans = |text| match usage.filter(|_| !document.is_parsed()) {
                Some(usage) => analyzer.sentences_by(text, usage),
                None => analyzer.sentences(text, Segmentation::Lines),
            };
            let (mut sentences, mut first_token) = (Vec::new(), tokens.starts()[number]);
            for (in_title, text) in [(true, &document.title), (false, &document.text)] {
                let (mut starts, mut counted, mut offset) = (Vec::new(), 0, 0);
                analyzer.find_words(text, |word| starts.push(word.start));
                let token_at = |byte: usize| first_token + starts.partition_point(|&start| start < byte);
                for span in spans(text) {
                    offset += text[std::mem::replace(&mut counted, span.start)..span.start].chars().count();
                    let tokens = token_at(span.start)..token_at(span.end);
                    if !tokens.is_empty() {
                        sentences.push(Sentence { document: number, in_title, span, offset, tokens });
                    }
                }
                first_token += starts.len();
            }
            sentences
        };
        Sentences(documents.par_iter().enumerate().flat_map_iter(split).collect())
    }

    /// The sentence that holds a position.
    #[inline]
    pub fn at(&self, position: usize) -> usize {
        self.partition_point(|sentence| sentence.tokens.start <= position).saturating_sub(1)
    }

    /// The sentences that overlap a stretch of text. Each counts as reaching to the start of the next.
    pub fn overlapping(&self, location: &Location) -> Range<usize> {
        let (part, characters) = ((location.document, !location.in_title), &location.characters);
        let before = |offset: usize| self.partition_point(|one| (one.part(), one.offset) < (part, offset));
        before(characters.start + 1).saturating_sub(1).max(before(0))..before(characters.end)
    }

    /// The positions of the words of some consecutive sentences.
    #[inline]
    pub fn positions(&self, sentences: Range<usize>) -> Range<usize> {
        match &self[sentences] {
            [] => 0..0,
            [first, .., last] | [first @ last] => first.tokens.start..last.tokens.end,
        }
    }

    /// The consecutive sentences of one title or text whose words are exactly those at some positions.
    pub(super) fn spanning_exactly(&self, positions: Range<usize>) -> Option<Range<usize>> {
        let (first, last) = (self.at(positions.start), self.at(positions.end - 1));
        let fits = self[first].part() == self[last].part() && self.positions(first..last + 1) == positions;
        fits.then_some(first..last + 1)
    }
}
