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
        let Scorer { model, classifier, groups, is_held_out } = self;
        let sizes = groups.as_ref().map(GroupSizes::new);
        pairs.par_sort_unstable();
        pairs.dedup();
        let score_all = |linker: &mut Linker, same: &[Both<usize>]| {
            linker.set_source(model.stores.source.sentence(same[0].source).words);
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
        let by_source: Vec<_> = pairs.chunk_by(|one, next| one.source == next.source).collect();
        load_balanced(by_source.into_par_iter())
            .map_init(|| model.linker(), score_all)
            .flatten_iter()
            .collect()
    }
}
