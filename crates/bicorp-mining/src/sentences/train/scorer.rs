//! One round's translation model and classifier, applied to pairs of sentences.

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
use crate::sentences::store::passages;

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
        let score_all = |linker: &mut Linker, same: &[Both<usize>]| {
            linker.set(model.stores[side].sentence(same[0][side]).words);
            let score = |&pair: &Both<usize>| {
                let features = model.features(linker, passages(model.stores, pair), is_held_out(pair));
                // Elsewhere another number may be a converted measure. In a template it is what tells siblings apart.
                let is_sibling = features[Feature::ReplacedNumber] > FEATURES.replaced_number
                    && Side::BOTH.iter().any(|&side| sizes[side].has_siblings(pair[side]));
                let penalty = if is_sibling { FEATURES.sibling_penalty } else { 0.0 };
                Candidate::new(pair, classifier.score(&features) - penalty)
            };
            same.iter().map(score).collect::<Vec<_>>()
        };
        let groups: Vec<_> = pairs.chunk_by(|one, next| one[side] == next[side]).collect();
        load_balanced(groups.into_par_iter())
            .map_init(|| model.linker_from(side), score_all)
            .flatten_iter()
            .collect()
    }
}
