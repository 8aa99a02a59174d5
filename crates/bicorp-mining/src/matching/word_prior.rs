//! A prior from a match's words: translations cluster in some subjects and sources, and wrong pairs that score well in
//! others.
//!
//! A word's *log-ratio* compares its shares of the likely matches and of the best decoys. A pair's *leaning* is the sum
//! over its words, divided by the root of their number. Well-known words also raise the margin, which has been counted
//! already, so the part that the margin predicts is taken off. A logistic regression of the likely matches against those
//! decoys turns the rest into a likelihood ratio.

use bicorp_base::Both;
use bicorp_math::logistic::{Example, Logistic};
use bicorp_math::{evenly_spaced, ratio};
use rayon::prelude::*;

use super::Match;
use super::word_totals::{WordTotals, Words};
use crate::calibration::weighted_mean;
use crate::parameters::{CALIBRATION, WORD_PRIOR};

/// A match or a decoy, and what it counts as: of a right pair, and of a wrong one.
type Counted = (Match, [f32; 2]);

/// Multiplies the odds of each of the `matches` by its likelihood ratio.
pub(super) fn reweight(matches: &mut [Match], decoys: &[Match], words: Words) {
    let is_possible = |matched: &Match| matched.probability >= WORD_PRIOR.min_probability;
    let possible: Vec<Match> = matches.iter().copied().filter(is_possible).collect();
    let mut decoys = decoys.to_vec();
    decoys.sort_by(|one, other| other.margin.total_cmp(&one.margin));
    let right =
        evenly_spaced(&possible, WORD_PRIOR.max_matches).into_iter().map(|one| (one, [one.probability, 0.0]));
    let wrong = decoys.into_iter().take(CALIBRATION.fitted_decoys).map(|one| (one, [0.0, 1.0]));
    let Some(prior) = WordPrior::fit(&right.chain(wrong).collect::<Vec<_>>(), words) else { return };
    matches.par_iter_mut().filter(|matched| is_possible(matched)).for_each(|matched| {
        let right = matched.probability * prior.log_likelihood_ratio(matched).exp();
        matched.probability = right / (right + (1.0 - matched.probability));
    });
}

struct WordPrior<'a> {
    leanings: Leanings<'a>,
    /// What a unit of margin adds to the leaning.
    slope: f32,
    regression: Logistic,
}

impl<'a> WordPrior<'a> {
    /// `None` if there are too few pairs of either kind to learn from, or if words tell nothing that margins do not.
    fn fit(pairs: &[Counted], words: Words<'a>) -> Option<WordPrior<'a>> {
        let sizes = [0, 1].map(|kind| pairs.iter().map(|(_, counts)| counts[kind]).sum::<f32>());
        if sizes[0].min(sizes[1]) < WORD_PRIOR.min_pairs {
            return None;
        }
        let counts: Vec<_> = pairs.iter().map(|&(one, counts)| (one.pair, counts)).collect();
        let leanings = Leanings { totals: WordTotals::new(&counts, words), odds: sizes[0] / sizes[1] };
        let own: Vec<f32> = pairs.par_iter().map(|(one, _)| leanings.of(one.pair)).collect();
        let slope = slope_on_margin(pairs, &own);
        let rests: Vec<[f32; 1]> =
            pairs.iter().zip(own).map(|((one, _), leaning)| [leaning - slope * one.margin]).collect();
        let examples: Vec<_> = rests
            .iter()
            .zip(pairs)
            .map(|(features, &(_, [right, wrong]))| Example {
                features,
                label: 1.0 - wrong,
                weight: right + wrong,
            })
            .collect();
        let regression = Logistic::fit(&examples, WORD_PRIOR.l2_penalty);
        (regression.weights[0] > 0.0).then_some(WordPrior { leanings, slope, regression })
    }

    fn log_likelihood_ratio(&self, matched: &Match) -> f32 {
        let rest = self.leanings.of(matched.pair) - self.slope * matched.margin;
        let log_ratio = self.regression.log_odds(&[rest]) - self.leanings.odds.ln();
        log_ratio.clamp(-WORD_PRIOR.max_log_ratio, WORD_PRIOR.max_log_ratio)
    }
}

struct Leanings<'a> {
    totals: WordTotals<'a>,
    /// The right pairs for each wrong one.
    odds: f32,
}

impl Leanings<'_> {
    fn of(&self, pair: Both<usize>) -> f32 {
        // Shared out as all pairs are, so that an unseen word has a log-ratio of 0.
        let unseen = CALIBRATION.word_pseudocount / (1.0 + self.odds);
        let (sum, words) =
            self.totals.sum(pair, |[right, wrong]| ((right / self.odds + unseen) / (wrong + unseen)).ln());
        ratio(sum, words.sqrt())
    }
}

/// The least-squares slope of the `leanings` on the margins, within the right pairs and within the wrong.
fn slope_on_margin(pairs: &[Counted], leanings: &[f32]) -> f32 {
    let (mut covariance, mut variance) = (0.0, 0.0);
    for kind in [0, 1] {
        let centre = weighted_mean(pairs.iter().map(|(one, counts)| (counts[kind], one.margin)));
        for ((one, counts), leaning) in pairs.iter().zip(leanings) {
            covariance += counts[kind] * (one.margin - centre) * leaning;
            variance += counts[kind] * (one.margin - centre).powi(2);
        }
    }
    ratio(covariance, variance)
}

#[cfg(test)]
mod tests {
    use bicorp_math::random::seeded;
    use rand::RngExt;

    use super::*;

    const SURE: usize = 200;
    const DECOYS: usize = 1000;

    /// The probabilities of two even matches, on subjects 0 and 1, beside sure matches and decoys with these subjects.
    fn even_matches(subject_of_sure: fn(usize) -> usize, sure: usize) -> [f32; 2] {
        let mut random = seeded(0, 0);
        let subjects =
            [0, 1].into_iter().chain((0..sure).map(subject_of_sure)).chain((0..DECOYS).map(|at| at % 2));
        let text =
            |subject: usize| (0..12).map(|_| 500 * subject as u32 + random.random_range(0..500)).collect();
        let texts: Vec<Vec<u32>> = subjects.map(text).collect();
        let matched = |at: usize| Match {
            pair: Both::new(at, at),
            margin: if at < 2 + sure { 5.0 } else { 1.0 },
            probability: if at < 2 { 0.5 } else { 1.0 },
        };
        let mut all: Vec<Match> = (0..texts.len()).map(matched).collect();
        let (matches, decoys) = all.split_at_mut(2 + sure);
        reweight(matches, decoys, &|_, item| &texts[item][..]);
        [matches[0].probability, matches[1].probability]
    }

    #[test]
    fn a_match_gains_if_its_subject_has_the_translations_and_else_loses() {
        let [on_subject, off_subject] = even_matches(|_| 0, SURE);
        assert!(on_subject > 0.55 && off_subject < 0.1, "{on_subject} and {off_subject}");
    }

    #[test]
    fn words_that_tell_nothing_and_few_pairs_change_little() {
        let found = even_matches(|at| at % 2, SURE);
        assert!(found.iter().all(|probability| (probability - 0.5).abs() < 0.08), "{found:?}");
        assert_eq!(even_matches(|_| 0, 10), [0.5; 2]);
    }
}
