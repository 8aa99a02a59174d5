//! The mined sentences that each two documents share.

use std::collections::BTreeMap;

use bicorp_base::{Both, Side};
use bicorp_index::{Collection, CorpusPair};
use bicorp_text::Segmentation;
use foldhash::HashMap;

use crate::sentences::{Excerpt, MinedPair, Mining};

/// A sentence that more documents hold is boilerplate, and says nothing of any one.
const MOST_HOLDERS: usize = 10;

/// For two documents: their sentence pairs, each with the share of it that falls to them.
pub(super) struct SharedSentences<'a>(BTreeMap<Both<usize>, Vec<(&'a MinedPair, f32)>>);

impl<'a> SharedSentences<'a> {
    pub fn new(pair: &CorpusPair, mining: &'a Mining) -> SharedSentences<'a> {
        let mined = &mining.candidates;
        let holders = Both::in_parallel(|side| {
            holders(&pair.sides[side], &mined.iter().map(|mined| &mined.sides[side]).collect::<Vec<_>>())
        });
        let mut shared: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (at, mined) in mined.iter().enumerate() {
            let [sources, targets] = Side::BOTH.map(|side| &holders[side][at]);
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

/// The documents that hold each excerpt. Mining names only the first of those that repeat a sentence.
fn holders(collection: &Collection, excerpts: &[&Excerpt]) -> Vec<Vec<usize>> {
    let positions: HashMap<&str, usize> =
        collection.documents().iter().map(|document| &*document.id).zip(0..).collect();
    let mut by_text: HashMap<&str, Vec<usize>> =
        excerpts.iter().map(|excerpt| (&*excerpt.text, Vec::new())).collect();
    for sentence in collection.sentences(Segmentation::Sentences) {
        if let Some(holders) = by_text.get_mut(collection.sentence_text(&sentence)) {
            holders.push(sentence.document);
        }
    }
    let holders = |excerpt: &&Excerpt| {
        let mut holders = by_text[&*excerpt.text].clone();
        holders.extend(positions.get(&*excerpt.id));
        holders.sort_unstable();
        holders.dedup();
        if holders.len() > MOST_HOLDERS { Vec::new() } else { holders }
    };
    excerpts.iter().map(holders).collect()
}
