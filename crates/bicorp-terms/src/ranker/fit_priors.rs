//! Fits the table of `priors.rs` from scratch. The example `fit_term_priors` of the `bicorp` crate runs this.

use bicorp_index::CorpusPair;
use bicorp_text::Segmentation;
use strum::VariantArray;

use super::Ranker;
use super::features::FeatureExtractor;
use super::features::vector::{FEATURES, Feature};
use super::priors::{is_estimated, prior_weights};
use super::train::Prior;
use crate::problem::Problem;
use crate::ranker::parameters::TRAINING;

/// The lines of the table of prior weights, fitted on a pair's dictionary.
///
/// Both rounds run as in `terms --no-mining`, but their priors are centred on 0. So the result does not
/// depend on the present table, except that the estimated weights are copied from it.
pub fn fit_prior_weights(pair: &CorpusPair) -> String {
    let problem = Problem::new(pair, &[], &[], Segmentation::default());
    let ranker = Ranker::new(&problem);
    let priors = [(); 2].map(|()| Prior { mean: [0.0; FEATURES], penalty: TRAINING.from_scratch_penalty });
    let lexicon = ranker.induce_lexicon(&[], &priors);
    let fitted = ranker.training_set.fit(&FeatureExtractor::new(&ranker.index, &lexicon), &priors);

    let present = prior_weights();
    let (words, phrases) = (ranker.training_set.words.len(), ranker.training_set.phrases.len());
    let mut table = format!("        // Fitted on {words} words and {phrases} phrases.\n");
    for &feature in Feature::VARIANTS {
        let estimated = is_estimated(feature);
        let [word, phrase] = [0, 1].map(|kind| {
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
