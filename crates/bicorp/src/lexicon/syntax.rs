//! The tags of an indexed corpus, where its input has them.

use std::collections::BTreeMap;

use super::expressions::Expression;
use super::index::Index;
use crate::corpus::{Annotation, PartOfSpeech};

/// The occurrences that are read to choose a word's class.
const READ_PLACES: usize = 200;

impl Index<'_> {
    /// The annotations of the document that holds a position, and the number of the position's own.
    pub fn annotation_at(&self, position: usize) -> Option<(&[Annotation], usize)> {
        let sentence =
            self.sentences.get(self.sentence_at(position)).filter(|sentence| !sentence.in_title)?;
        let document = &self.collection.documents()[sentence.document];
        Some((&document.annotations, document.annotation_at(self.span(position).start)?))
    }

    /// The annotation of an occurrence's head: of its words that depend on none of its others, the first noun
    /// or else the first.
    pub fn head_of(&self, positions: std::ops::Range<usize>) -> Option<(&[Annotation], usize)> {
        let (words, first) = self.annotation_at(positions.start)?;
        let inside = first..=self.annotation_at(positions.end - 1)?.1;
        let heads = inside.clone().filter(|&at| words[at].head.is_none_or(|head| !inside.contains(&head)));
        Some((words, heads.min_by_key(|&at| words[at].part_of_speech != Some(PartOfSpeech::Noun))?))
    }

    /// The class that an expression's head most often has.
    pub fn part_of_speech(&self, expression: &Expression) -> Option<PartOfSpeech> {
        let mut counts = BTreeMap::<PartOfSpeech, usize>::new();
        let heads = expression.spread(READ_PLACES).filter_map(|place| self.head_of(place.positions()));
        heads
            .filter_map(|(words, at)| words[at].part_of_speech)
            .for_each(|tag| *counts.entry(tag).or_default() += 1);
        counts.into_iter().rev().max_by_key(|&(_, count)| count).map(|(tag, _)| tag)
    }
}
