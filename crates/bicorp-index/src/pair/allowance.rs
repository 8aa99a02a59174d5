//! How much text an encoder may read, and what stands for a document.

use bicorp_base::{Side, fingerprint};

use super::CorpusPair;
use crate::parameters::TEACHER;

impl CorpusPair {
    /// The characters of both corpora's titles and texts.
    #[doc(hidden)]
    pub fn characters(&self) -> usize {
        Side::BOTH.into_iter().map(|side| self.characters_of(side)).sum()
    }

    /// The characters that one stage may have encoded, to decide what it leaves in doubt.
    #[doc(hidden)]
    pub fn encoding_allowance(&self) -> usize {
        let words = Side::BOTH
            .into_iter()
            .filter(|_| self.seeds.is_some())
            .flat_map(|side| self.commonest_words(side));
        let spent: usize = words.map(|word| word.chars().count()).sum();
        let left = ((TEACHER.share * self.characters() as f64) as usize).saturating_sub(spent);
        (left / self.encoding_stages).max(TEACHER.free_characters)
    }

    /// Shares that allowance among this many stages.
    #[doc(hidden)]
    pub fn share_encoding(&mut self, stages: usize) {
        if stages != self.encoding_stages {
            (self.encoding_stages, self.fingerprint) = (stages, fingerprint(&(self.fingerprint, stages)));
        }
    }

    /// The start of a document, up to a word's end where its script parts words.
    #[doc(hidden)]
    pub fn opening(&self, side: Side, document: usize) -> String {
        let document = &self.corpus(side).documents()[document];
        let mut opening = String::new();
        let mut words = document.title.split_whitespace().chain(document.text.split_whitespace());
        while let Some(word) = words.next().filter(|_| opening.chars().count() < TEACHER.opening_characters) {
            opening.extend(word.chars().take(TEACHER.opening_characters).chain([' ']));
        }
        opening.trim_end().into()
    }

    pub(super) fn characters_of(&self, side: Side) -> usize {
        let documents = self.corpus(side).documents().iter();
        documents.map(|document| document.title.chars().count() + document.text.chars().count()).sum()
    }
}
