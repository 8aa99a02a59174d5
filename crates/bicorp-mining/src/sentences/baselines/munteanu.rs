//! Munteanu, Fraser and Marcu (2004): match documents, filter their sentence pairs by length and word
//! overlap, and classify the rest with a maximum-entropy model trained on parallel text.

use bicorp_base::{Both, Progress, Side};
use bicorp_index::CorpusPair;
use bicorp_math::logistic::{Example, Logistic, sigmoid};
use bicorp_math::{Matrix, evenly_spaced};
use rayon::prelude::*;

use super::alignments::{alignments, features};
use super::glosses::{Glossed, WordTable};
use super::parameters::MUNTEANU;
use crate::cut::Cut;
use crate::sentences::align::Bead;
use crate::sentences::candidates::MethodOutput;
use crate::sentences::parameters::ROUNDS;
use crate::sentences::store::{Passage, passages};
use crate::sentences::train::{Miner, Round, Stop};

/// The filter: one sentence is at most twice as long as the other, and half of the words of each have a
/// translation in the other.
const MAX_LENGTH_RATIO: usize = 2;
const MIN_OVERLAP: f32 = 0.5;

/// The most negatives for each positive in the training set.
const NEGATIVES_PER_POSITIVE: usize = 5;

pub(crate) fn munteanu(pair: &CorpusPair, miner: &Miner, progress: &dyn Progress) -> MethodOutput {
    let stores = miner.stores;
    let parallel = if miner.known.is_empty() {
        let mined = evenly_spaced(&miner.run(progress).0.result.accepted, ROUNDS.max_training_pairs);
        mined.into_iter().map(|pair| passages(stores, pair)).collect()
    } else {
        miner.known.to_vec()
    };
    progress.begin("Training the classifier", 0);
    // The classifier must not see the lexicon's training pairs, whose overlap is too good.
    let (training, lexicon_pairs) =
        parallel.split_at(MUNTEANU.training_pairs.min(parallel.len().div_ceil(2)));
    let learnt = WordTable::new(pair, stores, &[]).learn(stores, lexicon_pairs);
    let table = WordTable::new(pair, stores, &learnt);
    let classifier = train(&table, training);

    progress.begin("Classifying pairs", 0);
    let glossed = Glossed::new(miner, &table);
    let candidates = glossed.matched_sentences(stores, &glossed.matched_documents());
    let classify = |&pair: &Both<usize>| {
        let features = pair_features(&filter(&table, passages(stores, pair))?);
        Some(Bead::single(pair, sigmoid(classifier.as_ref()?.log_odds(&features))))
    };
    let mut beads: Vec<Bead> = candidates.par_iter().filter_map(classify).collect();
    beads.sort_by(|a, b| b.probability.total_cmp(&a.probability));
    let pairs = Cut::new(&beads.iter().map(|bead| bead.probability).collect::<Vec<_>>(), None).pairs;
    let round = Round { candidates: beads.len(), pairs, new_pairs: pairs, learnt_words: learnt.len() };
    MethodOutput { beads, history: (vec![round], Stop::Converged), learnt: None }
}

/// `None` if no translation passes the filter.
fn train(table: &WordTable, parallel: &[Both<Passage>]) -> Option<Logistic> {
    let weights = |at: Both<usize>| filter(table, Both::from_fn(|side| parallel[at[side]][side]));
    let product = (0..parallel.len().pow(2))
        .into_par_iter()
        .map(|at| Both::new(at / parallel.len(), at % parallel.len()));
    let (positives, negatives): (Vec<_>, Vec<_>) =
        product.filter(|&at| weights(at).is_some()).partition(|at| at.source == at.target);
    let chosen = [evenly_spaced(&negatives, NEGATIVES_PER_POSITIVE * positives.len()), positives].concat();
    let with_evidence: Vec<_> =
        chosen.par_iter().filter_map(|&at| Some((at, pair_features(&weights(at)?)))).collect();
    let examples: Vec<_> = with_evidence
        .iter()
        .map(|(at, features)| Example { features, label: f32::from(at.source == at.target), weight: 1.0 })
        .collect();
    (!examples.is_empty()).then(|| Logistic::fit(&examples, MUNTEANU.l2_penalty))
}

/// Source word × target word: the lexicon's weights for a pair that passes the filter.
fn filter(table: &WordTable, pair: Both<Passage>) -> Option<Matrix> {
    let Both { source, target } = pair.map(|passage| passage.words);
    if source.len().max(target.len()) > MAX_LENGTH_RATIO * source.len().min(target.len()) {
        return None;
    }
    let mut weights = Matrix::zeros(source.len(), target.len());
    for (at, &word) in source.iter().enumerate() {
        let translations = table.0.row(word as usize);
        weights
            .row_mut(at)
            .iter_mut()
            .zip(target)
            .for_each(|(weight, &other)| *weight = translations.get(other));
    }
    Side::BOTH.iter().all(|&side| overlap(&weights, side) >= MIN_OVERLAP).then_some(weights)
}

/// The share of a side's words that have a translation in the other.
fn overlap(weights: &Matrix, side: Side) -> f32 {
    let (sources, targets) = (0..weights.height(), 0..weights.width());
    let are_linked = |source: usize, target: usize| weights.row(source)[target] > 0.0;
    let (translated, words) = match side {
        Side::Source => {
            (sources.filter(|&s| targets.clone().any(|t| are_linked(s, t))).count(), weights.height())
        }
        Side::Target => {
            (targets.filter(|&t| sources.clone().any(|s| are_linked(s, t))).count(), weights.width())
        }
    };
    translated as f32 / words as f32
}

/// The lengths, their difference and ratio, each side's overlap, and the features of every alignment.
fn pair_features(weights: &Matrix) -> Vec<f32> {
    let (source, target) = (weights.height() as f32, weights.width() as f32);
    let mut all = vec![source, target, (source - target).abs(), source.max(target) / source.min(target)];
    all.extend(Side::BOTH.map(|side| overlap(weights, side)));
    all.extend(alignments(weights).iter().flat_map(|alignment| features(alignment, weights)));
    all
}

#[cfg(test)]
mod tests {
    use bicorp_math::SparseRows;

    use super::*;

    #[test]
    fn the_filter_asks_for_like_lengths_and_half_of_the_words() {
        // Words 0 and 1 translate themselves, and 2 has no translation.
        let table = WordTable(SparseRows::from_cells(3, 3, vec![(0, 0, 1.0), (1, 1, 1.0)]));
        let general = |source: &[u32], target: &[u32]| {
            let pair = Both::new(source, target).map(|words| Passage { words, characters: 0.0 });
            filter(&table, pair).map(|weights| pair_features(&weights)[..6].to_vec())
        };
        assert_eq!(general(&[0, 1], &[1, 2, 2, 0]), Some(vec![2.0, 4.0, 2.0, 2.0, 1.0, 0.5]));
        assert_eq!(general(&[0, 1], &[0, 1, 0, 1, 0]), None);
        assert_eq!(general(&[0, 1], &[0, 2, 2]), None);
    }
}
