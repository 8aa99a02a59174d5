//! How many of the likeliest pairs to accept.

use bicorp_base::{Result, check_fraction};
use bicorp_math::ratio;
use serde::{Deserialize, Serialize};

use crate::parameters::CUT;

pub(crate) fn check_precision(precision: Option<f32>) -> Result<()> {
    precision.map_or(Ok(()), |precision| check_fraction("the precision", precision))
}

/// The pairs accepted, and what their probabilities promise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cut {
    /// How many are accepted.
    pub pairs: usize,
    /// The share of them that is expected to be right; 0 of none.
    pub precision: f32,
    /// The share of the right pairs among all candidates that they are expected to hold.
    pub recall: f32,
}

impl Cut {
    /// Cuts descending probabilities at the best expected F1, or as late as `precision` allows. For the first
    /// k pairs, expected precision is Σₖp / k and expected recall is Σₖp / Σp.
    #[doc(hidden)]
    pub fn new(probabilities: &[f32], precision: Option<f32>) -> Cut {
        let threshold =
            precision.map_or(CUT.min_probability, |precision| precision * CUT.min_share_of_precision);
        let total: f64 = probabilities.iter().copied().map(f64::from).sum();
        let (mut best, mut expected_right) = (Cut::default(), 0.0);
        for (pairs, &probability) in (1..).zip(probabilities).take_while(|(_, p)| **p >= threshold) {
            expected_right += f64::from(probability);
            let cut = Cut {
                pairs,
                precision: (expected_right / pairs as f64) as f32,
                recall: ratio(expected_right, total) as f32,
            };
            // A pair raises F1 exactly when its probability is above half of it.
            if precision.map_or(probability > best.f1() / 2.0, |precision| cut.precision >= precision) {
                best = cut;
            }
        }
        best
    }

    fn f1(self) -> f32 {
        ratio(2.0 * self.precision * self.recall, self.precision + self.recall)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PROBABILITIES: [f32; 6] = [1.0, 1.0, 0.7, 0.5, 0.3, 0.1];

    #[test]
    fn the_default_cut_has_the_best_expected_f1() {
        // F1 is 5.4 / 6.6 at three pairs, 6.4 / 7.6 at four and 7 / 8.6 at five.
        assert_eq!(Cut::new(&PROBABILITIES, None), Cut { pairs: 4, precision: 0.8, recall: 8.0 / 9.0 });
        assert_eq!(Cut::new(&[0.2, 0.1], None), Cut::default());
    }

    #[test]
    fn a_precision_keeps_as_much_as_it_can_but_no_improbable_pair() {
        let pairs = [1.0, 0.85, 0.5, 0.0].map(|precision| Cut::new(&PROBABILITIES, Some(precision)).pairs);
        assert_eq!(pairs, [2, 3, 5, 6]);
    }
}
