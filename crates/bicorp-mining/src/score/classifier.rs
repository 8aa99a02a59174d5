//! The probability that a pair is sound, and its likeliest damage if it is not.
//!
//! For each kind of damage, logistic regression on balanced classes gives a likelihood ratio Lₖ against sound pairs.
//! With priors π, P(sound) = π₀ / (π₀ + Σ πₖ Lₖ). The priors are estimated from the bitext by EM (Saerens, Latinne
//! and Decaestecker). The fewer the examples, the more the features' untrained ratios count instead.

use bicorp_math::logistic::{Example, Logistic};
use bicorp_math::{argmax, median, softmax};
use serde::{Deserialize, Serialize};

use super::damage::{DAMAGES, Damage, KINDS, MISALIGNED};
use super::features::Features;
use super::parameters::CLASSIFIER;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Classifier {
    /// One for each kind of damage, or none.
    trained: Vec<Regressions>,
    /// Their weight against the untrained ratios, from 0 to 1.
    trust: f32,
    priors: [f32; KINDS],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Regressions {
    #[serde(with = "by_names")]
    against_sound: Logistic,
    /// This one names the damage. The other has seen no other kind, and its ratio may be anything for them.
    #[serde(with = "by_names")]
    against_other_damage: Logistic,
}

mod by_names {
    crate::named_weights::stored_by_names!(super::Features::names);
}

/// The log-odds of each kind of damage before the priors.
struct Ratios {
    against_sound: [f32; KINDS],
    against_other_damage: [f32; KINDS],
}

#[derive(Clone, Copy)]
pub(super) struct Posterior {
    pub sound: f32,
    /// The probability of each kind, given that there is damage.
    kinds: [f32; KINDS],
}

impl Posterior {
    pub fn likeliest_damage(&self) -> Damage {
        DAMAGES[argmax(&self.kinds)]
    }
}

impl Classifier {
    pub fn untrained() -> Classifier {
        Classifier { trained: Vec::new(), trust: 0.0, priors: [CLASSIFIER.initial_prior; KINDS] }
    }

    pub fn train(sound: &[&Features], damaged: &[Vec<Features>; KINDS]) -> Classifier {
        if sound.len() < CLASSIFIER.min_pairs || damaged.iter().any(Vec::is_empty) {
            return Classifier::untrained();
        }
        let regressions = |kind: usize| {
            let own: Vec<&Features> = damaged[kind].iter().collect();
            let others: Vec<&Features> =
                (0..KINDS).filter(|&other| other != kind).flat_map(|other| &damaged[other]).collect();
            Regressions {
                against_sound: balanced_fit(&own, sound),
                against_other_damage: balanced_fit(&own, &others),
            }
        };
        let trust = sound.len() as f32 / (sound.len() as f32 + CLASSIFIER.half_trust_pairs);
        Classifier { trained: (0..KINDS).map(regressions).collect(), trust, ..Classifier::untrained() }
    }

    pub fn is_valid(&self) -> bool {
        [0, KINDS].contains(&self.trained.len())
            && (0.0..=1.0).contains(&self.trust)
            && self.priors.iter().all(|&prior| prior > 0.0 && prior <= 1.0)
    }

    /// Estimates the priors from the bitext's `pairs`. The `decoys` are its sources with other targets.
    pub fn with_priors_of(mut self, pairs: &[Features], decoys: &[Features]) -> Classifier {
        let mut floors = [CLASSIFIER.min_prior; KINDS];
        floors[MISALIGNED] = floors[MISALIGNED].max(misaligned_share(pairs, decoys));
        let ratios: Vec<Ratios> = pairs.iter().map(|features| self.ratios(features)).collect();
        for _ in 0..CLASSIFIER.em_steps {
            let mut counts = [CLASSIFIER.initial_prior * CLASSIFIER.prior_pairs; KINDS];
            for posterior in ratios.iter().map(|ratios| self.weigh(ratios)) {
                (0..KINDS).for_each(|kind| counts[kind] += (1.0 - posterior.sound) * posterior.kinds[kind]);
            }
            let total = pairs.len() as f32 + CLASSIFIER.prior_pairs;
            self.priors = std::array::from_fn(|kind| (counts[kind] / total).max(floors[kind]));
        }
        self
    }

    pub fn posterior(&self, features: &Features) -> Posterior {
        self.weigh(&self.ratios(features))
    }

    fn ratios(&self, features: &Features) -> Ratios {
        let blend = |choose: fn(&Regressions) -> &Logistic| {
            std::array::from_fn(|kind| {
                let trained =
                    self.trained.get(kind).map_or(0.0, |fitted| choose(fitted).log_odds(&features.values));
                self.trust * trained + (1.0 - self.trust) * features.untrained[kind]
            })
        };
        Ratios {
            against_sound: blend(|fitted| &fitted.against_sound),
            against_other_damage: blend(|fitted| &fitted.against_other_damage),
        }
    }

    fn weigh(&self, ratios: &Ratios) -> Posterior {
        let sound = (1.0 - self.priors.iter().sum::<f32>()).max(CLASSIFIER.min_prior);
        let damaged: f32 = (0..KINDS).map(|kind| self.priors[kind] * ratios.against_sound[kind].exp()).sum();
        let mut kinds =
            std::array::from_fn(|kind| self.priors[kind].ln() + ratios.against_other_damage[kind]);
        softmax(&mut kinds, 1.0);
        Posterior { sound: sound / (sound + damaged), kinds }
    }
}

/// Logistic regression with both classes weighing the same, so that its log-odds are a log-likelihood ratio.
fn balanced_fit(positives: &[&Features], negatives: &[&Features]) -> Logistic {
    let each = positives.len().min(negatives.len()) as f32;
    let mut examples = Vec::new();
    for (group, label) in [(positives, 1.0), (negatives, 0.0)] {
        let weight = each / group.len() as f32;
        examples.extend(group.iter().map(|features| Example { features: &features.values, label, weight }));
    }
    Logistic::fit(&examples, CLASSIFIER.l2_penalty)
}

/// A lower bound on the share of misaligned pairs that needs no model to be right: half of them look worse than the
/// median decoy, and next to no translation does (Storey's estimate, less a standard error).
fn misaligned_share(pairs: &[Features], decoys: &[Features]) -> f32 {
    if decoys.is_empty() {
        return 0.0;
    }
    let typical = median(decoys.iter().map(|decoy| decoy.untrained[MISALIGNED]));
    let worse = pairs.iter().filter(|pair| pair.untrained[MISALIGNED] > typical).count() as f32;
    (2.0 * (worse - worse.sqrt()) / pairs.len() as f32).min(1.0)
}
