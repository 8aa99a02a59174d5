//! The maximum-entropy classifier, which scores a pair by its features alone.

use bicorp_base::{Both, Side};
use bicorp_math::logistic::{Example, Logistic};
use bicorp_math::{mean, spread};
use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use super::rounds::MOST_LESSONS;
use crate::sentences::features::Features;
use crate::sentences::matching::{Candidate, Contest};
use crate::sentences::model::Model;
use crate::sentences::store::Passage;

/// With fewer translations than this to learn from, the model's own score is the safer one.
const FEWEST_POSITIVES: usize = 30;
/// The most translations, and the wrong pairs of the usual sort, that are worth learning from.
pub(crate) const MOST_POSITIVES: usize = 2000;
pub(crate) const PLAIN_EXAMPLES: usize = 1000;
const PENALTY: f64 = 3.0;

/// The best losers that the judge sees for each positive.
const HARD_PER_POSITIVE: usize = 4;
/// The judge also sees so many rivals on each side of a positive. This share of the pairs are positives.
const RIVALS_PER_POSITIVE: u8 = 3;
const SURE_SHARE: f32 = 0.9;

/// The pairs that a judge learns from.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Examples<Pair> {
    /// Translations, all of which taught the model.
    pub positives: Vec<Pair>,
    /// Wrong pairs that are hard to tell from them.
    pub hard: Vec<Pair>,
    /// Wrong pairs of the usual sort.
    pub plain: Vec<Pair>,
}

impl Examples<Both<usize>> {
    /// A sentence has one translation at most, so every pair that has lost is an example of a wrong one.
    pub fn choose(last: &Contest, accepted: &[Both<usize>]) -> Self {
        let taught = spread(accepted, MOST_LESSONS);
        let positives = spread(&taught[..(taught.len() as f32 * SURE_SHARE) as usize], MOST_POSITIVES);
        let chosen = Both::from_fn(|side| positives.iter().map(|pair| pair[side]).collect::<HashSet<_>>());
        let is_rival = |loser: &Candidate| {
            Side::BOTH.iter().any(|&side| {
                loser.ranks[side] <= RIVALS_PER_POSITIVE && chosen[side].contains(&loser.pair[side])
            })
        };
        let losers: Vec<&Candidate> = last.candidates.iter().filter(|candidate| !candidate.wins()).collect();
        let (best, rest) = losers.split_at(losers.len().min(HARD_PER_POSITIVE * taught.len()));
        let best = spread(best, HARD_PER_POSITIVE * positives.len());
        Examples {
            positives,
            hard: best
                .iter()
                .chain(rest.iter().filter(|loser| is_rival(loser)))
                .map(|loser| loser.pair)
                .collect(),
            plain: spread(rest, PLAIN_EXAMPLES).iter().map(|loser| loser.pair).collect(),
        }
    }
}

impl<Pair> Examples<Pair> {
    pub fn map<'a, Other>(&'a self, convert: impl Fn(&'a [Pair]) -> Vec<Other>) -> Examples<Other> {
        Examples {
            positives: convert(&self.positives),
            hard: convert(&self.hard),
            plain: convert(&self.plain),
        }
    }
}

/// Trained or not, it scores on the scale of the first feature.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Judge(Option<Logistic>);

impl Judge {
    pub fn train(model: &Model, examples: &Examples<Both<Passage>>) -> Judge {
        if examples.positives.len() < FEWEST_POSITIVES {
            return Judge(None);
        }
        let positives = model.describe(&examples.positives, |_| true);
        let [hard, plain] = [&examples.hard, &examples.plain].map(|pairs| model.describe(pairs, |_| false));
        let labelled =
            [(&positives, 1.0), (&hard, 0.0), (&plain, 0.0)].into_iter().flat_map(|(group, label)| {
                group.iter().map(move |features| Example { features, label, weight: 1.0 })
            });
        let mut fitted = Logistic::fit(&labelled.collect::<Vec<_>>(), PENALTY);

        let means = |score: &dyn Fn(&Features) -> f32| {
            [&plain, &positives].map(|group| mean(group.iter().map(|features| score(features).into())) as f32)
        };
        let ([low, high], [own_low, own_high]) =
            (means(&|features| features[0]), means(&|f| fitted.log_odds(f)));
        if high <= low || own_high <= own_low {
            return Judge(None);
        }
        let scale = (high - low) / (own_high - own_low);
        fitted.weights.iter_mut().for_each(|weight| *weight *= scale);
        fitted.bias = (fitted.bias - own_low) * scale + low;
        Judge(Some(fitted))
    }

    #[inline]
    pub fn score(&self, features: &Features) -> f32 {
        self.0.as_ref().map_or(features[0], |fitted| fitted.log_odds(features))
    }
}
