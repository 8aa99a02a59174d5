//! The mined sentences that each two documents share.

use std::collections::BTreeMap;

use bicorp_base::{Both, Side};
use bicorp_index::{CorpusIndex, CorpusPair, Location};
use bicorp_text::Segmentation;

use crate::sentences::{MinedPair, Mining};

/// A sentence that more documents hold is boilerplate, and says nothing of any one.
const MOST_HOLDERS: usize = 10;

/// For two documents: their sentence pairs, each with the share of it that falls to them.
pub(super) struct SharedSentences<'a>(BTreeMap<Both<usize>, Vec<(&'a MinedPair, f32)>>);

impl<'a> SharedSentences<'a> {
    pub fn new(pair: &CorpusPair, mining: &'a Mining, segmentation: Segmentation) -> SharedSentences<'a> {
        let mut shared: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (mined, locations) in mining.candidates.iter().zip(mining.locations(pair)) {
            let Some(locations) = locations else { continue };
            let [sources, targets] =
                &Side::BOTH.map(|side| holders(&pair.sides[side], &locations[side], segmentation));
            let share = mined.score / sources.len().max(targets.len()) as f32;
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

/// The documents that hold an excerpt. Mining names only the first of those that repeat a sentence.
fn holders(index: &CorpusIndex, location: &Location, segmentation: Segmentation) -> Vec<usize> {
    let sentences = index.sentences(segmentation);
    let words = &index.tokens.all()[sentences.positions(sentences.overlapping(location))];
    let forms: Vec<usize> = words.iter().map(|token| token.id()).collect();
    let mut holders = Vec::new();
    for repeat in index.occurrences(&forms, segmentation) {
        holders.push(sentences[repeat.start].document);
        holders.dedup();
        if holders.len() > MOST_HOLDERS {
            return Vec::new();
        }
    }
    holders
}
