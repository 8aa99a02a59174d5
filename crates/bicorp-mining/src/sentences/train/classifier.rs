//! The maximum-entropy classifier, which scores a pair by its features alone.

use bicorp_base::{Both, Side};
use bicorp_math::logistic::{Example, Logistic};
use bicorp_math::{evenly_spaced, mean};
use foldhash::HashSet;
use strum::EnumCount;

use super::training_set::TrainingSet;
use crate::matching::{Candidate, Matching};
use crate::sentences::features::{Feature, Features};
use crate::sentences::model::Model;
use crate::sentences::parameters::CLASSIFIER;
use crate::sentences::store::{Passage, SentenceStore};

/// The classifier's training set.
#[derive(Default)]
pub(crate) struct Examples<Pair> {
    /// Translations, all of which the translation model was trained on.
    pub positives: Vec<Pair>,
    /// Hard negatives: wrong pairs that score like translations.
    pub hard: Vec<Pair>,
    /// Easy negatives: typical wrong candidates.
    pub easy: Vec<Pair>,
    /// Whether they are all of distinctive text, which needs no caution.
    pub are_distinctive: bool,
}

impl Examples<Both<usize>> {
    /// The positives are the likeliest of the accepted training pairs, and the negatives are wrong candidates.
    ///
    /// Where distinctive text has enough pairs, it alone gives examples. The near misses of formulaic text would teach
    /// that every unaligned word is a fault, and free translations would be lost.
    pub fn choose(last: &Matching, training: &TrainingSet, sentences: Both<usize>) -> Self {
        let items = |pairs: &[Both<usize>]| {
            Both::from_fn(|side| pairs.iter().map(|pair| pair[side]).collect::<HashSet<_>>())
        };
        let distinctive = items(&last.distinctive);
        let is_distinctive =
            |pair: &Both<usize>| Side::BOTH.iter().any(|&side| distinctive[side].contains(&pair[side]));
        let mut trained_on = training.pairs[..training.accepted].to_vec();
        let are_distinctive =
            trained_on.iter().filter(|pair| is_distinctive(pair)).count() >= CLASSIFIER.min_distinctive;
        let is_example = |pair: &Both<usize>| !are_distinctive || is_distinctive(pair);
        trained_on.retain(is_example);
        let positives = evenly_spaced(
            &trained_on[..(trained_on.len() as f32 * CLASSIFIER.positive_share) as usize],
            CLASSIFIER.max_positives,
        );
        let chosen = items(&positives);
        let is_runner_up = |candidate: &Candidate| {
            Side::BOTH.iter().any(|&side| {
                candidate.ranks[side] <= CLASSIFIER.runners_up && chosen[side].contains(&candidate.pair[side])
            })
        };
        let unmatched: Vec<&Candidate> = last
            .candidates
            .iter()
            .filter(|candidate| candidate.is_wrong() && is_example(&candidate.pair))
            .collect();
        let depth =
            caution(sentences, are_distinctive) * (CLASSIFIER.hard_per_positive * trained_on.len()) as f64;
        let (best, rest) = unmatched.split_at(unmatched.len().min(depth as usize));
        let best = evenly_spaced(best, CLASSIFIER.hard_per_positive * positives.len());
        Examples {
            are_distinctive,
            positives,
            hard: best
                .iter()
                .chain(rest.iter().filter(|candidate| is_runner_up(candidate)))
                .map(|candidate| candidate.pair)
                .collect(),
            easy: evenly_spaced(rest, CLASSIFIER.easy_negatives)
                .iter()
                .map(|candidate| candidate.pair)
                .collect(),
        }
    }
}

impl<Pair> Examples<Pair> {
    pub fn map<'a, Other>(&'a self, convert: impl Fn(&'a [Pair]) -> Vec<Other>) -> Examples<Other> {
        Examples {
            positives: convert(&self.positives),
            hard: convert(&self.hard),
            easy: convert(&self.easy),
            are_distinctive: self.are_distinctive,
        }
    }
}

/// Logistic regression, rescaled so that the easy negatives and the positives have the mean scores that
/// [`Feature::Score`] gives them. Until it is trained, it gives that feature.
#[derive(Clone, Default)]
pub(crate) struct Classifier(Option<Logistic>);

impl Classifier {
    pub fn train(model: &Model, examples: &Examples<Both<Passage>>) -> Classifier {
        if examples.positives.len() < CLASSIFIER.min_positives {
            return Classifier(None);
        }
        let positives = model.features_of_pairs(&examples.positives, |_| true);
        let [hard, easy] =
            [&examples.hard, &examples.easy].map(|pairs| model.features_of_pairs(pairs, |_| false));
        let mut labelled = Vec::new();
        for (group, label) in [(&positives, 1.0), (&hard, 0.0), (&easy, 0.0)] {
            labelled.extend(group.iter().map(|features| Example {
                features: features.as_slice(),
                label,
                weight: 1.0,
            }));
        }
        let mut fitted = Logistic::fit(
            &labelled,
            CLASSIFIER.l2_penalty
                * caution(model.stores.as_ref().map(SentenceStore::len), examples.are_distinctive).powi(2),
        );

        let groups = [&easy, &positives];
        let [low, high] = groups.map(|group| mean_score(group, |features| features[Feature::Score]));
        let log_odds = |features: &Features| fitted.log_odds(features.as_slice());
        let [own_low, own_high] = groups.map(|group| mean_score(group, log_odds));
        if high <= low || own_high <= own_low {
            return Classifier(None);
        }
        let scale = (high - low) / (own_high - own_low);
        fitted.weights.iter_mut().for_each(|weight| *weight *= scale);
        fitted.bias = (fitted.bias - own_low) * scale + low;
        Classifier(Some(fitted))
    }

    /// The weighted mean of it and the translation model's own score, as one linear model.
    pub fn shrunk(&self, score_share: f32) -> Logistic {
        let (mut model, score_share) = match &self.0 {
            Some(fitted) => (fitted.clone(), score_share),
            None => (Logistic { weights: vec![0.0; Feature::COUNT], bias: 0.0 }, 1.0),
        };
        model.weights.iter_mut().chain([&mut model.bias]).for_each(|weight| *weight *= 1.0 - score_share);
        model.weights[Feature::Score as usize] += score_share;
        model
    }

    pub fn linear(model: Logistic) -> Classifier {
        Classifier(Some(model))
    }

    #[inline]
    pub fn score(&self, features: &Features) -> f32 {
        self.0.as_ref().map_or(features[Feature::Score], |fitted| fitted.log_odds(features.as_slice()))
    }
}

/// 1 for distinctive text or a small corpus, and then in proportion to its size, up to a limit. The more sentences are searched, the
/// more wrong pairs pass for positives, and the more the best negatives are siblings of one template. A
/// classifier that fits those closely goes astray. So the negatives come from this many times as deep in the
/// ranking, and the L2 penalty grows by its square.
fn caution(sentences: Both<usize>, is_distinctive: bool) -> f64 {
    if is_distinctive {
        return 1.0;
    }
    let (small, large) = CLASSIFIER.caution.into_inner();
    sentences.source.min(sentences.target).clamp(small, large) as f64 / small as f64
}

fn mean_score(group: &[Features], score: impl Fn(&Features) -> f32) -> f32 {
    mean(group.iter().map(|features| score(features).into())) as f32
}
