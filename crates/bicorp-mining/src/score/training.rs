//! Self-training of the lexicon and the classifier, with cross-fitting: the features of a fold's pairs come from a
//! lexicon of the other folds, so that no pair vouches for itself.

use bicorp_base::{Both, Progress};
use bicorp_index::Entry;
use bicorp_math::evenly_spaced;
use bicorp_math::random::seeded;
use rand::RngExt;
use rayon::prelude::*;

use super::chance::Chance;
use super::classifier::{Classifier, Posterior};
use super::damage::{DAMAGES, KINDS, MISALIGNED};
use super::features::Features;
use super::lengths::LengthModel;
use super::lexicon::Lexicon;
use super::pair::{Pair, PairReader};
use super::parameters::{SYNTHESIS, TRAINING};
use super::seeds::Seeds;

pub(super) struct Trained {
    pub lexicon: Lexicon,
    pub lengths: LengthModel,
    pub classifier: Classifier,
    /// Of each training pair.
    pub posteriors: Vec<Posterior>,
}

/// The first round learns words from all pairs and has no trained classifier. Later ones learn both from the pairs
/// that the last accepted.
pub(super) fn train(
    reader: &PairReader,
    dictionary: &[Entry],
    pairs: &[&Pair],
    progress: &dyn Progress,
) -> Trained {
    progress.begin("Learning from the pairs", TRAINING.rounds);
    let count = if pairs.len() > TRAINING.large_pairs { TRAINING.folds_when_large } else { TRAINING.folds };
    let (all, folds): (Vec<usize>, _) = ((0..pairs.len()).collect(), Folds { pairs, count });
    let decoy_texts = folds.damaged_texts(MISALIGNED, &evenly_spaced(&all, TRAINING.max_decoys), 0.0);
    let decoys = read_synthetic(reader, &decoy_texts);
    let chance = Chance::new(pairs, &decoys.iter().map(|decoy| &decoy.damaged).collect::<Vec<_>>());
    let trainer = Trainer { seeds: Seeds::new(reader, dictionary), chance, folds };
    let mut round = trainer.round(&all, &decoys, &Examples::default());
    progress.advance(1);

    let originals = evenly_spaced(&round.accepted(), TRAINING.max_examples);
    let texts: [_; KINDS] =
        std::array::from_fn(|kind| folds.damaged_texts(kind, &originals, SYNTHESIS.neighbour_rate));
    let mut examples =
        Examples { originals, damaged: texts.each_ref().map(|texts| read_synthetic(reader, texts)) };
    for _ in 1..TRAINING.rounds {
        let accepted = round.accepted();
        examples.retain(&accepted);
        round = trainer.round(&accepted, &decoys, &examples);
        progress.advance(1);
    }
    let lexicon = trainer.lexicon(&round.accepted());
    Trained { lexicon, lengths: round.lengths, classifier: round.classifier, posteriors: round.posteriors }
}

/// A damaged pair, or its texts, and the position of the pair that it was made from.
struct Synthetic<T> {
    original: usize,
    damaged: T,
}

fn read_synthetic<'a>(reader: &PairReader, texts: &'a [Synthetic<Both<String>>]) -> Vec<Synthetic<Pair<'a>>> {
    let read = |texts: &'a Synthetic<Both<String>>| Synthetic {
        original: texts.original,
        damaged: reader.pair(texts.damaged.as_ref().map(String::as_str)),
    };
    texts.par_iter().map(read).collect()
}

/// The classifier's training set.
#[derive(Default)]
struct Examples<'a> {
    originals: Vec<usize>,
    damaged: [Vec<Synthetic<Pair<'a>>>; KINDS],
}

impl Examples<'_> {
    fn retain(&mut self, accepted: &[usize]) {
        self.originals.retain(|at| accepted.binary_search(at).is_ok());
        for damaged in &mut self.damaged {
            damaged.retain(|pair| accepted.binary_search(&pair.original).is_ok());
        }
    }
}

struct Round {
    lengths: LengthModel,
    classifier: Classifier,
    posteriors: Vec<Posterior>,
}

impl Round {
    fn accepted(&self) -> Vec<usize> {
        (0..self.posteriors.len()).filter(|&at| self.posteriors[at].sound > 0.5).collect()
    }
}

struct Trainer<'a> {
    seeds: Seeds,
    chance: Chance,
    folds: Folds<'a>,
}

impl Trainer<'_> {
    fn round(&self, accepted: &[usize], decoys: &[Synthetic<Pair>], examples: &Examples) -> Round {
        let lengths = LengthModel::fit(&if accepted.is_empty() {
            self.folds.pairs.to_vec()
        } else {
            self.select(accepted)
        });
        let without_fold = |fold: usize| {
            let others: Vec<usize> =
                accepted.iter().copied().filter(|&at| self.folds.of(at) != fold).collect();
            self.lexicon(&others)
        };
        let lexicons: Vec<Lexicon> = (0..self.folds.count).map(without_fold).collect();
        let measure = |at: usize, pair: &Pair| Features::new(&lexicons[self.folds.of(at)], &lengths, pair);
        let measure_all = |synthetic: &[Synthetic<Pair>]| -> Vec<Features> {
            synthetic.par_iter().map(|pair| measure(pair.original, &pair.damaged)).collect()
        };
        let features: Vec<Features> =
            self.folds.pairs.par_iter().enumerate().map(|(at, pair)| measure(at, pair)).collect();

        let sound: Vec<&Features> = examples.originals.iter().map(|&at| &features[at]).collect();
        let damaged = examples.damaged.each_ref().map(|damaged| measure_all(damaged));
        let classifier = Classifier::train(&sound, &damaged).with_priors_of(&features, &measure_all(decoys));
        let posteriors = features.iter().map(|features| classifier.posterior(features)).collect();
        Round { lengths, classifier, posteriors }
    }

    fn lexicon(&self, positions: &[usize]) -> Lexicon {
        Lexicon::fit(&self.seeds, &self.chance, &self.select(positions))
    }

    fn select(&self, positions: &[usize]) -> Vec<&Pair<'_>> {
        positions.iter().map(|&at| self.folds.pairs[at]).collect()
    }
}

/// Folds take two pairs at a time, so that each pair has a neighbour in its own.
const FOLD_RUN: usize = 2;

#[derive(Clone, Copy)]
struct Folds<'a> {
    pairs: &'a [&'a Pair<'a>],
    count: usize,
}

impl Folds<'_> {
    fn of(&self, position: usize) -> usize {
        position / FOLD_RUN % self.count
    }

    /// Damages each of the `originals` with another pair of its fold: its neighbour at this rate, which shares its
    /// topic as in a slipped alignment, and else one from far away.
    fn damaged_texts(
        &self,
        kind: usize,
        originals: &[usize],
        neighbour_rate: f64,
    ) -> Vec<Synthetic<Both<String>>> {
        let (count, cycle) = (self.pairs.len(), FOLD_RUN * self.count);
        let damage = |&original: &usize| {
            let mut random = seeded(kind as u64, original as u64);
            let cycles = count.div_ceil(cycle);
            let skipped = if random.random_bool(neighbour_rate) { 0 } else { cycles / 2 };
            // The other pair of its run. Whole cycles further on, the fold is the same.
            let neighbour = original ^ 1;
            let other = (neighbour + skipped * cycle) % (cycles * cycle);
            let damaged = DAMAGES[kind].apply(self.pairs[original], self.pairs.get(other)?, &mut random)?;
            Some(Synthetic { original, damaged })
        };
        originals.iter().filter_map(damage).collect()
    }
}
