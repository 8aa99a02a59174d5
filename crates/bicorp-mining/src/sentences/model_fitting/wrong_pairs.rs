//! The wrong pairs that a model is fitted to.
//!
//! The sentences of an accepted pair have one partner each, so every other pair of such a sentence, but for
//! near-copies, is wrong. Retrieval finds those that score high, and a random sample stands for all the rest.

use bicorp_base::{Both, Side};
use bicorp_index::NearCopies;
use bicorp_math::evenly_spaced;
use bicorp_math::random::{sample_of, seeded};
use foldhash::{HashMap, HashSet};

use crate::sentences::features::Feature;
use crate::sentences::model::Model;
use crate::sentences::parameters::CLASSIFIER;
use crate::sentences::retrieve::InvertedIndex;
use crate::sentences::saved_model::parameters::SAMPLE;
use crate::sentences::store::{Passage, passages};
use crate::sentences::train::Examples;

/// A stratified sample of all the wrong pairs of some paired sentences.
pub(super) struct WrongPairs<'a> {
    /// Those that retrieval finds. Each stands for itself.
    pub retrieved: Vec<Both<Passage<'a>>>,
    /// A sample of the others, each with the number that it stands for.
    pub random: Vec<(Both<Passage<'a>>, f32)>,
    /// The wrong pairs of one sentence.
    pub competitors: f32,
}

impl<'a> WrongPairs<'a> {
    pub fn new(
        model: &Model<'a>,
        eligible: &Both<Vec<usize>>,
        groups: &Both<NearCopies>,
        anchors: &[Both<usize>],
        known: &[Both<Passage<'a>>],
    ) -> WrongPairs<'a> {
        let stores = model.stores;
        let known = evenly_spaced(known, SAMPLE.true_pairs);
        let draws = SAMPLE.random_pairs / (2 * anchors.len() + known.len()).max(1);
        let competitors = eligible.source.len().max(eligible.target.len()).max(known.len()) as f32;
        let mut wrong = WrongPairs { retrieved: Vec::new(), random: Vec::new(), competitors };
        for side in Side::BOTH {
            let queries: Vec<usize> = anchors.iter().map(|anchor| anchor[side.other()]).collect();
            let partners: HashMap<usize, usize> =
                anchors.iter().map(|anchor| (anchor[side.other()], anchor[side])).collect();
            let is_wrong = |pair: &Both<usize>| {
                groups[side].copies[partners[&pair[side.other()]]] != groups[side].copies[pair[side]]
            };
            let mut retrieved =
                InvertedIndex::new(side, &stores[side], &eligible[side]).search(model, &queries);
            retrieved.retain(is_wrong);
            wrong.retrieved.extend(retrieved.iter().map(|&pair| passages(stores, pair)));

            let retrieved: HashSet<Both<usize>> = retrieved.into_iter().collect();
            let draws = draws.min(eligible[side].len());
            let weight = eligible[side].len() as f32 / draws as f32;
            for &query in &queries {
                let mut random = seeded(side as u64, query as u64);
                let drawn = sample_of(&eligible[side], draws, &mut random).into_iter();
                let pairs = drawn.map(|other| Both::from_fn(|of| if of == side { other } else { query }));
                let unseen = pairs.filter(|pair| is_wrong(pair) && !retrieved.contains(pair));
                wrong.random.extend(unseen.map(|pair| (passages(stores, pair), weight)));
            }
        }
        // The user's parallel text cannot be searched, so its wrong pairs are all drawn: by a shift of its targets.
        let shifts = evenly_spaced(&(1..known.len()).collect::<Vec<_>>(), draws);
        let weight = known.len() as f32 / shifts.len() as f32;
        for shift in shifts {
            let shifted = |at: usize| Both::new(known[at].source, known[(at + shift) % known.len()].target);
            wrong.random.extend((0..known.len()).map(|at| (shifted(at), weight)));
        }
        wrong
    }

    /// The classifier's training set. The first `mined` of the training pairs were mined, likeliest first.
    pub fn examples(
        &self,
        model: &Model,
        trained_on: &[Both<Passage<'a>>],
        mined: usize,
    ) -> Examples<Both<Passage<'a>>> {
        let likeliest = &trained_on[..(mined as f32 * CLASSIFIER.positive_share) as usize];
        let positives = evenly_spaced(&[likeliest, &trained_on[mined..]].concat(), CLASSIFIER.max_positives);
        let random = evenly_spaced(&self.random, CLASSIFIER.hard_per_positive * positives.len());
        let pairs: Vec<_> =
            self.retrieved.iter().copied().chain(random.into_iter().map(|drawn| drawn.0)).collect();
        let mut scored: Vec<_> = model
            .features_of_pairs(&pairs, |_| false)
            .iter()
            .map(|all| all[Feature::Score])
            .zip(pairs)
            .collect();
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut hard: Vec<_> = scored.into_iter().map(|(_, pair)| pair).collect();
        let rest = hard.split_off((hard.len() / 2).min(CLASSIFIER.hard_per_positive * positives.len()));
        Examples {
            positives,
            hard,
            easy: evenly_spaced(&rest, CLASSIFIER.easy_negatives),
            are_distinctive: false,
        }
    }
}
