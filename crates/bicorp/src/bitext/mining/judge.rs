//! The maximum-entropy classifier, which scores a pair by its features alone.

use super::features::Features;
use super::model::Model;
use super::pool::Passage;
use crate::Both;
use crate::math::logistic::{Example, Logistic};
use crate::math::mean;

/// With fewer translations than this to learn from, the model's own score is the safer one.
const FEWEST_POSITIVES: usize = 30;
/// The most translations, and the wrong pairs of the usual sort, that are worth learning from.
pub(super) const MOST_POSITIVES: usize = 2000;
pub(super) const PLAIN_EXAMPLES: usize = 1000;
const PENALTY: f64 = 3.0;

/// What a judge learns from.
#[derive(Default)]
pub(super) struct Examples<'a> {
    /// Translations, all of which taught the model.
    pub positives: Vec<Both<Passage<'a>>>,
    /// Wrong pairs that are hard to tell from them.
    pub hard: Vec<Both<Passage<'a>>>,
    /// Wrong pairs of the usual sort.
    pub plain: Vec<Both<Passage<'a>>>,
}

/// Trained or not, it scores on the scale of the first feature.
pub(super) struct Judge(Option<Logistic>);

impl Judge {
    pub fn train(model: &Model, examples: &Examples) -> Judge {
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
