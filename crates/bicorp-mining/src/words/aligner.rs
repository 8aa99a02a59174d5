//! Training by EM, and the links that the two directions agree on.

use bicorp_base::{Both, Progress, Side};
use bicorp_math::Matrix;
use rayon::prelude::*;

use super::fertility::Fertility;
use super::hmm::Jumps;
use super::table::TranslationTable;

/// The most words a side in a pair that is aligned. A longer text is no sentence, and costs its square.
const LONGEST: usize = 500;

#[derive(Clone, Copy, PartialEq)]
enum Model {
    One,
    Hmm,
    Fertility,
}

/// Rounds of EM. Each model starts from what the one before has learnt.
const SCHEDULE: [(Model, usize); 3] = [(Model::One, 3), (Model::Hmm, 2), (Model::Fertility, 2)];

/// The links that two words which are likely translations are imagined to have had already.
const PRIOR_LINKS: f32 = 1.0;

/// Whether a pair is past the length that is aligned.
pub(crate) fn is_too_long(pair: &Both<Vec<u32>>) -> bool {
    pair.source.len().max(pair.target.len()) > LONGEST
}

/// The links of each pair, as positions in ascending order, learnt from the pairs themselves. `is_likely`
/// says which words are thought beforehand to translate each other, and `unlinked_odds` are the odds in the
/// HMM that a word has no origin.
pub(crate) fn align_words(
    pairs: &[Both<Vec<u32>>],
    is_likely: impl Fn(Both<u32>) -> bool + Sync,
    unlinked_odds: f32,
    progress: &dyn Progress,
) -> Vec<Vec<Both<usize>>> {
    progress.begin("Linking words", SCHEDULE.iter().map(|stage| stage.1).sum());
    let is_usable =
        |pair: &Both<Vec<u32>>| !pair.source.is_empty() && !pair.target.is_empty() && !is_too_long(pair);
    let usable: Vec<_> = pairs.iter().filter(|pair| is_usable(pair)).collect();
    let (table, slots) =
        TranslationTable::new(&usable, |words| if is_likely(words) { PRIOR_LINKS } else { 0.0 });
    let fertility = Both::from_fn(|side| {
        let last_origin = usable.iter().flat_map(|pair| &pair[side.other()]).max();
        Fertility::new(last_origin.map_or(0, |&last| last as usize + 1))
    });
    let mut aligner = Aligner { table, jumps: Both::from_fn(|_| Jumps::new()), fertility, unlinked_odds };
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
    unlinked_odds: f32,
}

impl Aligner {
    /// The expectation step. Links count as far as both directions believe in them (Liang, Taskar and
    /// Klein, 2006), which stops a rare word from collecting everything that has no translation.
    fn count(&self, pair: &Both<Vec<u32>>, slots: &[u32], model: Model) {
        let links = self.posteriors(pair, slots, model, true);
        if model == Model::One {
            // Its beliefs are spread so thin that their product would leave nothing.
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
            let mut unlinked = self.table.unlinked(side, &pair[side]);
            if model == Model::One {
                return model_one(emissions, &unlinked);
            }
            unlinked.iter_mut().for_each(|weight| *weight *= self.unlinked_odds);
            let links = jumps.posteriors(emissions, &unlinked, counting && model == Model::Hmm);
            if model == Model::Hmm {
                return links;
            }
            jumps.posteriors(&self.fertility[side].weigh(origins, emissions, &links), &unlinked, counting)
        })
    }

    /// The links that are more likely than not, on the mean of the two directions.
    fn links(&self, pair: &Both<Vec<u32>>, slots: &[u32]) -> Vec<Both<usize>> {
        let mean = combine(&self.posteriors(pair, slots, Model::Fertility, false), f32::midpoint);
        let kept = (0..).zip(mean.values()).filter(|&(_, &probability)| probability > 0.5);
        kept.map(|(cell, _)| Both::new(cell / mean.width(), cell % mean.width())).collect()
    }
}

/// IBM Model 1, in which every origin, and none, is as likely as any other.
fn model_one(emissions: &Matrix, unlinked: &[f32]) -> Matrix {
    let mut links = emissions.clone();
    for (word, unlinked) in unlinked.iter().enumerate() {
        let total = unlinked + emissions.row(word).iter().sum::<f32>();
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
