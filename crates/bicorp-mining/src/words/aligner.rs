//! Training by EM, and the links that the two directions agree on.

use bicorp_base::{Both, Progress, Side};
use bicorp_math::Matrix;
use rayon::prelude::*;

use super::fertility::Fertility;
use super::hmm::Jumps;
use super::parameters::{SMOOTHING, TRAINING};
use super::table::TranslationTable;

#[derive(Clone, Copy, PartialEq)]
enum Model {
    One,
    Hmm,
    Fertility,
}

/// The models in the order of training, each with its EM iterations.
const SCHEDULE: [(Model, usize); 3] = [
    (Model::One, TRAINING.model_one_iterations),
    (Model::Hmm, TRAINING.hmm_iterations),
    (Model::Fertility, TRAINING.fertility_iterations),
];

/// Whether a pair is past the length that is aligned.
pub(crate) fn is_too_long(pair: &Both<Vec<u32>>) -> bool {
    pair.source.len().max(pair.target.len()) > TRAINING.max_words
}

/// The links of each pair, as positions in ascending order, learnt from the pairs themselves. `is_seed` says
/// which words are likely translations beforehand, and `null_odds` are the odds of the NULL word in the HMM.
pub(crate) fn align_words(
    pairs: &[Both<Vec<u32>>],
    is_seed: impl Fn(Both<u32>) -> bool + Sync,
    null_odds: f32,
    progress: &dyn Progress,
) -> Vec<Vec<Both<usize>>> {
    progress.begin("Linking words", SCHEDULE.iter().map(|stage| stage.1).sum());
    let is_usable =
        |pair: &Both<Vec<u32>>| !pair.source.is_empty() && !pair.target.is_empty() && !is_too_long(pair);
    let usable: Vec<_> = pairs.iter().filter(|pair| is_usable(pair)).collect();
    let (table, slots) =
        TranslationTable::new(&usable, |words| if is_seed(words) { SMOOTHING.seed_links } else { 0.0 });
    let fertility = Both::from_fn(|side| {
        let last_origin = usable.iter().flat_map(|pair| &pair[side.other()]).max();
        Fertility::new(last_origin.map_or(0, |&last| last as usize + 1))
    });
    let mut aligner = Aligner { table, jumps: Both::from_fn(|_| Jumps::new()), fertility, null_odds };
    let all = || usable.par_iter().zip(&slots);
    for model in SCHEDULE.into_iter().flat_map(|(model, rounds)| std::iter::repeat_n(model, rounds)) {
        all().for_each(|(pair, slots)| aligner.count(pair, slots, model));
        aligner.estimate();
        progress.advance(1);
    }
    let mut links = all().map(|(pair, slots)| aligner.links(pair, slots)).collect::<Vec<_>>().into_iter();
    pairs.iter().map(|pair| is_usable(pair).then(|| links.next()).flatten().unwrap_or_default()).collect()
}

struct Aligner {
    table: TranslationTable,
    jumps: Both<Jumps>,
    fertility: Both<Fertility>,
    null_odds: f32,
}

impl Aligner {
    /// The E step, by alignment by agreement (Liang, Taskar and Klein, 2006): a link counts as the product of
    /// the two directions' posteriors. This keeps a rare word from being a garbage collector for untranslated
    /// ones.
    fn count(&self, pair: &Both<Vec<u32>>, slots: &[u32], model: Model) {
        let links = self.posteriors(pair, slots, model, true);
        if model == Model::One {
            // Its posteriors are so flat that their product would vanish, so take their geometric mean.
            return self.table.count(slots, &combine(&links, |one, other| (one * other).sqrt()));
        }
        let agreed = combine(&links, |one, other| one * other);
        self.table.count(slots, &agreed);
        Side::BOTH.iter().for_each(|&side| self.fertility[side].count(&pair[side.other()], &links[side]));
    }

    fn estimate(&mut self) {
        self.table.estimate();
        for side in Side::BOTH {
            self.jumps[side].estimate();
            self.fertility[side].estimate();
        }
    }

    /// For each direction, word × origin: the probability of each link.
    fn posteriors(&self, pair: &Both<Vec<u32>>, slots: &[u32], model: Model, counting: bool) -> Both<Matrix> {
        let emissions = self.table.emissions(slots, pair.as_ref().map(Vec::len));
        Both::from_fn(|side| {
            let (emissions, jumps, origins) = (&emissions[side], &self.jumps[side], &pair[side.other()]);
            let mut null_weights = self.table.null_weights(side, &pair[side]);
            if model == Model::One {
                return model_one(emissions, &null_weights);
            }
            null_weights.iter_mut().for_each(|weight| *weight *= self.null_odds);
            let links = jumps.posteriors(emissions, &null_weights, counting && model == Model::Hmm);
            if model == Model::Hmm {
                return links;
            }
            jumps.posteriors(
                &self.fertility[side].reweight(origins, emissions, &links),
                &null_weights,
                counting,
            )
        })
    }

    /// The links that are more likely than not, on the mean of the two directions.
    fn links(&self, pair: &Both<Vec<u32>>, slots: &[u32]) -> Vec<Both<usize>> {
        let mean = combine(&self.posteriors(pair, slots, Model::Fertility, false), f32::midpoint);
        let kept = (0..).zip(mean.values()).filter(|&(_, &probability)| probability > 0.5);
        kept.map(|(cell, _)| Both::new(cell / mean.width(), cell % mean.width())).collect()
    }
}

/// IBM Model 1's posteriors: t(word | origin) / (t(word | NULL) + Σ t(word | each origin)).
fn model_one(emissions: &Matrix, null_weights: &[f32]) -> Matrix {
    let mut links = emissions.clone();
    for (word, null_weight) in null_weights.iter().enumerate() {
        let total = null_weight + emissions.row(word).iter().sum::<f32>();
        links.row_mut(word).iter_mut().for_each(|link| *link /= total);
    }
    links
}

/// Source × target: a function of the two directions' probabilities of each link.
fn combine(links: &Both<Matrix>, function: impl Fn(f32, f32) -> f32) -> Matrix {
    let mut combined = links.source.clone();
    for (target, links) in links.target.rows().enumerate() {
        for (source, &link) in links.iter().enumerate() {
            let cell = &mut combined.row_mut(source)[target];
            *cell = function(*cell, link);
        }
    }
    combined
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn model_one_shares_a_word_among_its_origins_and_none() {
        let emissions = Matrix::new(2, 2, vec![0.5, 0.25, 0.125, 0.125]).unwrap();
        assert_eq!(model_one(&emissions, &[0.25, 0.25]).values(), [0.5, 0.25, 0.25, 0.25]);
    }
}
