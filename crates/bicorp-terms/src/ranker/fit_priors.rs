//! Fits the table of `priors.rs` from scratch. The example `fit_term_priors` of the `bicorp` crate runs this.

use bicorp_base::Silent;
use bicorp_index::CorpusPair;
use bicorp_text::Segmentation;
use strum::VariantArray;

use super::features::vector::{FEATURES, Feature};
use super::priors::{is_estimated, prior_weights};
use super::train::{Prior, TrainingSet};
use super::{PHRASES, Ranker, WORDS};
use crate::problem::Problem;
use crate::ranker::parameters::TRAINING;

/// The lines of the table of prior weights, fitted on the dictionaries of some pairs together.
///
/// Each pair is ranked as in `terms --no-mining`, which gives the features of its entries. The weights are then
/// fitted on all of those from 0, except that the estimated ones are copied from the present table.
pub fn fit_prior_weights(pairs: &[CorpusPair]) -> String {
    let mut examples = [Vec::new(), Vec::new()];
    for pair in pairs {
        let problem = Problem::new(pair, &[], &[], Segmentation::default());
        let ranker = Ranker::fit(&problem, &Silent);
        let training_set = TrainingSet::new(&problem, &problem.sides.source.words());
        for (examples, sources) in examples.iter_mut().zip(&training_set.sources) {
            examples.extend(ranker.examples(&problem, sources));
        }
    }
    let prior = Prior { mean: [0.0; FEATURES], penalty: TRAINING.from_scratch_penalty };
    let fitted = examples.each_ref().map(|examples| prior.fit(examples));

    let (present, [words, phrases]) = (prior_weights(), examples.each_ref().map(Vec::len));
    let mut table = format!("        // Fitted on {words} words and {phrases} phrases.\n");
    for &feature in Feature::VARIANTS {
        let estimated = is_estimated(feature);
        let [word, phrase] = [WORDS, PHRASES].map(|kind| {
            let weights = if estimated[kind] { &present } else { &fitted };
            to_tenths(weights[kind][feature as usize])
        });
        let note = match estimated {
            [true, true] => " // Estimated.",
            [true, false] => " // Estimated for words.",
            [false, true] => " // Estimated for phrases.",
            [false, false] => "",
        };
        table += &format!("        Feature::{feature:?} => [{word:.1}, {phrase:.1}],{note}\n");
    }
    table
}

/// Adding 0 turns −0 into 0.
fn to_tenths(weight: f32) -> f32 {
    (weight * 10.0).round() / 10.0 + 0.0
}
