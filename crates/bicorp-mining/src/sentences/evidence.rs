//! A mined pair as users see it: its texts, their places, and the words that link them.

use std::ops::Range;

use bicorp_base::{Both, Side};
use serde::{Deserialize, Serialize};

use super::model::Linker;
use super::store::SentenceStore;
use crate::groups::{Group, has_no_groups};
use crate::is_from_the_start;

/// One sentence of a document, or a few that follow each other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Excerpt {
    /// The document's id.
    pub id: String,
    /// Whether it is in the document's title rather than its text.
    pub in_title: bool,
    /// Where it is in that title or text, in Unicode characters from 0.
    pub span: Range<usize>,
    /// How many sentences it holds.
    pub sentences: usize,
    /// What stands there.
    pub text: String,
}

/// Two excerpts that may translate each other.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MinedPair {
    /// The probability that they do.
    pub score: f32,
    /// The two excerpts.
    #[serde(flatten)]
    pub sides: Both<Excerpt>,
    /// The linked words as they are written, in the source's order, without function words.
    pub links: Vec<Both<String>>,
    /// The near-copies and the template of each excerpt's first sentence.
    #[serde(default, skip_serializing_if = "has_no_groups")]
    pub groups: Both<Group>,
    /// The addition to a project that brought it, from 1; 0 if it was there from the start.
    #[serde(default, skip_serializing_if = "is_from_the_start")]
    pub added: u32,
}

impl Excerpt {
    #[doc(hidden)]
    pub fn new(id: String, in_title: bool, span: Range<usize>, sentences: usize, text: String) -> Excerpt {
        Excerpt { id, in_title, span, sentences, text }
    }
}

impl MinedPair {
    /// One with no evidence.
    #[doc(hidden)]
    pub fn of_excerpts(sides: Both<Excerpt>, score: f32) -> MinedPair {
        MinedPair { score, sides, links: Vec::new(), groups: Both::default(), added: 0 }
    }
}

impl<'a> SentenceStore<'a> {
    /// The text of some consecutive sentences, with what stands between them.
    pub(super) fn text_of(&self, sentences: Range<usize>) -> &'a str {
        let (first, last) = (&self.sentences[sentences.start], &self.sentences[sentences.end - 1]);
        &self.index.part(first.document, first.in_title)[first.span.start..last.span.end]
    }

    pub(super) fn excerpt(&self, sentences: Range<usize>) -> Excerpt {
        let (first, text) = (&self.sentences[sentences.start], self.text_of(sentences.clone()));
        let start = first.offset;
        Excerpt {
            id: self.index.documents()[first.document].id.clone(),
            in_title: first.in_title,
            span: start..start + text.chars().count(),
            sentences: sentences.len(),
            text: text.to_owned(),
        }
    }

    /// Each word of a passage as it is written; `None` for function words and marks.
    fn written(&self, sentences: Range<usize>) -> Vec<Option<&str>> {
        let shown = |(word, spelling): (u32, _)| self.kinds[word as usize].is_lexical().then_some(spelling);
        sentences.flat_map(|sentence| self.spellings(sentence)).map(shown).collect()
    }
}

impl MinedPair {
    pub(super) fn new(
        stores: &Both<SentenceStore>,
        sentences: &Both<Range<usize>>,
        score: f32,
        linker: &mut Linker,
    ) -> MinedPair {
        linker.set(stores.source.passage(sentences.source.clone()).words);
        linker.link(stores.target.passage(sentences.target.clone()).words, false);
        let written = Both::from_fn(|side| stores[side].written(sentences[side].clone()));
        let words = |at: Both<usize>| {
            Some(Both::new(written.source[at.source]?, written.target[at.target]?).map(String::from))
        };
        let above_chance =
            linker.mutual().filter(|(at, _)| linker.words(Side::Source)[at.source].support > 1.0);
        let sides = Both::from_fn(|side| stores[side].excerpt(sentences[side].clone()));
        MinedPair {
            groups: Both::default(),
            added: 0,
            score,
            sides,
            links: above_chance.filter_map(|(at, _)| words(at)).collect(),
        }
    }
}
