//! One round's translation model and classifier, applied to pairs of sentences.

use std::hint::black_box;

use bicorp_base::{Both, Side};
use bicorp_index::NearCopies;
use bicorp_math::load_balanced;
use rayon::prelude::*;

use super::classifier::Classifier;
use crate::groups::GroupSizes;
use crate::matching::Candidate;
use crate::sentences::features::Feature;
use crate::sentences::model::{Linker, Model};
use crate::sentences::parameters::FEATURES;
use crate::sentences::store::{Passage, passages};

/// The sentences of so many pairs are loaded before any is scored, so that their cache misses overlap.
const BLOCK: usize = 128;

pub(crate) struct Scorer<'a> {
    pub model: &'a Model<'a>,
    pub classifier: &'a Classifier,
    pub groups: &'a Both<NearCopies>,
    /// Whether the model was trained on a pair, or on a copy of it. Those are scored leave-one-out.
    pub is_held_out: &'a (dyn Fn(Both<usize>) -> bool + Sync),
}

impl Scorer<'_> {
    /// Scores each distinct pair, and gives them in the order of their sentences.
    pub fn score(&self, mut pairs: Vec<Both<usize>>) -> Vec<Candidate> {
        pairs.par_sort_unstable();
        pairs.dedup();
        // A sentence is set in the linker once for all its pairs, so a pair goes with the one that has more.
        let mut counts = self.model.stores.as_ref().map(|store| vec![0_u32; store.len()]);
        for pair in &pairs {
            Side::BOTH.iter().for_each(|&side| counts[side][pair[side]] += 1);
        }
        let (by_source, mut by_target): (Vec<_>, Vec<_>) =
            pairs.into_iter().partition(|pair| counts.source[pair.source] >= counts.target[pair.target]);
        by_target.par_sort_unstable_by_key(|pair| pair.target);
        let sizes = self.groups.as_ref().map(GroupSizes::new);
        let mut candidates = self.score_from(Side::Source, &by_source, &sizes);
        candidates.extend(self.score_from(Side::Target, &by_target, &sizes));
        candidates.par_sort_by_key(|candidate| candidate.pair);
        candidates
    }

    /// Scores pairs that are in the order of their sentences on one side.
    fn score_from(&self, side: Side, pairs: &[Both<usize>], sizes: &Both<GroupSizes>) -> Vec<Candidate> {
        let Scorer { model, classifier, is_held_out, .. } = self;
        let score_all = |linker: &mut Linker, block: &[Both<usize>]| {
            let texts: Vec<_> = block.iter().map(|&pair| passages(model.stores, pair)).collect();
            black_box(texts.iter().fold(0, |all, pair| all ^ ends(pair.source) ^ ends(pair.target)));
            let mut set = None;
            let score = |(&pair, texts): (&Both<usize>, Both<Passage>)| {
                if set.replace(pair[side]) != Some(pair[side]) {
                    linker.set(texts[side].words);
                }
                let features = model.features(linker, texts, is_held_out(pair));
                // Elsewhere another number may be a converted measure. In a template it is what tells siblings apart.
                let is_sibling = features[Feature::ReplacedNumber] > FEATURES.replaced_number
                    && Side::BOTH.iter().any(|&side| sizes[side].has_siblings(pair[side]));
                let penalty = if is_sibling { FEATURES.sibling_penalty } else { 0.0 };
                Candidate::new(pair, classifier.score(&features) - penalty)
            };
            block.iter().zip(texts).map(score).collect::<Vec<_>>()
        };
        load_balanced(pairs.par_chunks(BLOCK))
            .map_init(|| model.linker_from(side), score_all)
            .flatten_iter()
            .collect()
    }
}

/// Reads both ends of a passage, and with them most of it.
#[inline]
fn ends(passage: Passage) -> u32 {
    passage.words.first().unwrap_or(&0) ^ passage.words.last().unwrap_or(&0)
}
