//! Sentence segmentation.
//!
//! `lines` joins wrapped lines into paragraphs. In each, `stops` finds the marks that may end a sentence, and
//! `boundaries` decides which do. A full stop is the hard one (`full_stop`): it takes the lists of `abbreviations`,
//! and what `usage` has learnt from the corpus. `asides` keeps brackets and short quotations whole, and `thai`
//! finds the spaces that end sentences.

mod abbreviations;
mod asides;
mod boundaries;
mod full_stop;
mod lines;
mod stops;
#[cfg(test)]
mod tests;
mod thai;
mod usage;

use std::ops::Range;

use self::abbreviations::Abbreviations;
pub use self::usage::StopUsage;
use crate::analyzer::Analyzer;
use crate::words::span_in;

/// How a text is cut into sentences.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Segmentation {
    /// By the language's punctuation and abbreviations, and at line breaks that are not mere wrapping.
    #[default]
    Sentences,
    /// Each line is one sentence already.
    Lines,
}

impl Analyzer {
    /// The byte range of each sentence, in order, without the white space around it. Each holds a letter
    /// or a digit.
    pub fn sentences(&self, text: &str, segmentation: Segmentation) -> Vec<Range<usize>> {
        match segmentation {
            Segmentation::Lines => spans(text, text.split(lines::BREAKS)).collect(),
            Segmentation::Sentences => self.sentences_by(text, &StopUsage::default()),
        }
    }

    /// The same, with what has been learnt of the corpus that the text is from.
    pub fn sentences_by(&self, text: &str, usage: &StopUsage) -> Vec<Range<usize>> {
        let splitter = Splitter { analyzer: self, abbreviations: Abbreviations::of(self.language()), usage };
        let mut sentences = Vec::new();
        for paragraph in lines::paragraphs(text, self) {
            let mut start = 0;
            let ends = splitter.ends(paragraph).into_iter().chain([paragraph.len()]);
            sentences
                .extend(spans(text, ends.map(|end| &paragraph[std::mem::replace(&mut start, end)..end])));
        }
        sentences
    }

    /// Whether a word is a stop word with a capital, as few are but at the start of a sentence.
    fn is_capitalised_stop_word(&self, word: &str) -> bool {
        word.starts_with(char::is_uppercase)
            && !word.chars().skip(1).any(char::is_uppercase)
            && self.is_stop_word(&word.to_lowercase())
    }
}

/// All that is known of a text's punctuation.
struct Splitter<'a> {
    analyzer: &'a Analyzer,
    abbreviations: Abbreviations,
    usage: &'a StopUsage,
}

fn spans<'a>(text: &str, parts: impl Iterator<Item = &'a str>) -> impl Iterator<Item = Range<usize>> {
    parts.filter(|part| part.contains(char::is_alphanumeric)).map(|part| span_in(text, part.trim()))
}
