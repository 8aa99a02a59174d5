//! The mined sentences that each two documents share.

use std::collections::BTreeMap;

use bicorp_base::Both;
use bicorp_index::{CorpusIndex, CorpusPair, Location, NearCopies};
use bicorp_text::Segmentation;

use super::parameters::{RETRIEVAL, SIMILARITY};
use crate::sentences::{MinedPair, Mining};

/// For two documents: their sentence pairs, each with the share of it that falls to them.
pub(super) struct SharedSentences<'a>(BTreeMap<Both<usize>, Vec<(&'a MinedPair, f32)>>);

impl<'a> SharedSentences<'a> {
    pub fn new(
        pair: &CorpusPair,
        groups: &Both<NearCopies>,
        mining: &'a Mining,
        segmentation: Segmentation,
    ) -> SharedSentences<'a> {
        let locations = mining.locations(pair);
        let holders = Both::in_parallel(|side| {
            let of_pair = |locations: &Option<Both<Location>>| {
                locations
                    .as_ref()
                    .map(|both| documents_with(&pair.sides[side], &groups[side], &both[side], segmentation))
            };
            Vec::from_iter(locations.iter().map(|locations| of_pair(locations).unwrap_or_default()))
        });
        let mut shared: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (mined, ((sources, source_groups), (targets, target_groups))) in
            mining.candidates.iter().zip(holders.source.iter().zip(&holders.target))
        {
            let share = mined.score / *source_groups.max(target_groups) as f32;
            for &source in sources {
                targets.iter().for_each(|&target| {
                    shared.entry(Both::new(source, target)).or_default().push((mined, share))
                });
            }
        }
        SharedSentences(shared)
    }

    /// Every two documents that share any.
    pub fn documents(&self) -> impl Iterator<Item = Both<usize>> {
        self.0.keys().copied()
    }

    /// How many they are expected to share.
    pub fn count(&self, documents: Both<usize>) -> f32 {
        self.0.get(&documents).into_iter().flatten().map(|(_, share)| share).sum()
    }

    /// Those that are more likely translations than not.
    pub fn texts(&self, documents: Both<usize>) -> Vec<Both<String>> {
        let likely = self.0.get(&documents).into_iter().flatten().filter(|(mined, _)| mined.score > 0.5);
        likely.map(|(mined, _)| mined.sides.as_ref().map(|excerpt| excerpt.text.clone())).collect()
    }
}

/// The documents that contain an excerpt, and the number of their groups of copies; none if it is boilerplate.
/// Mining names only the first of those that repeat a sentence.
fn documents_with(
    index: &CorpusIndex,
    groups: &NearCopies,
    location: &Location,
    segmentation: Segmentation,
) -> (Vec<usize>, usize) {
    let sentences = index.sentences(segmentation);
    let words = &index.tokens.all()[sentences.positions(sentences.overlapping(location))];
    let forms: Vec<usize> = words.iter().map(|token| token.id()).collect();
    let mut by_group: BTreeMap<u32, Vec<usize>> = BTreeMap::new();
    for document in index.occurrences(&forms, segmentation).map(|repeat| sentences[repeat.start].document) {
        let copies = by_group.entry(groups.copies[document]).or_default();
        if copies.len() < RETRIEVAL.copies && !copies.contains(&document) {
            copies.push(document);
        }
        if by_group.len() > SIMILARITY.max_document_frequency {
            return (Vec::new(), 0);
        }
    }
    (by_group.values().flatten().copied().collect(), by_group.len())
}
