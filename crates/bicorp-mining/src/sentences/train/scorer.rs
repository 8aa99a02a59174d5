//! One round's translation model and classifier, applied to pairs of sentences.

use bicorp_base::Both;
use bicorp_math::load_balanced;
use rayon::prelude::*;

use super::classifier::Classifier;
use crate::matching::Candidate;
use crate::sentences::model::{Linker, Model};
use crate::sentences::store::passages;

pub(crate) struct Scorer<'a> {
    pub model: &'a Model<'a>,
    pub classifier: &'a Classifier,
    /// Whether the model was trained on a pair, or on a copy of it. Those are scored leave-one-out.
    pub is_held_out: &'a (dyn Fn(Both<usize>) -> bool + Sync),
}

impl Scorer<'_> {
    /// Scores each distinct pair, and gives them in the order of their sentences.
    pub fn score(&self, mut pairs: Vec<Both<usize>>) -> Vec<Candidate> {
        let Scorer { model, classifier, is_held_out } = self;
        pairs.par_sort_unstable();
        pairs.dedup();
        let score_all = |linker: &mut Linker, same: &[Both<usize>]| {
            linker.set_source(model.stores.source.sentence(same[0].source).words);
            let score = |&pair: &Both<usize>| {
                let features = model.features(linker, passages(model.stores, pair), is_held_out(pair));
                Candidate::new(pair, classifier.score(&features))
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
