//! Marteau and Ke's classifier: the majority vote of the k nearest labelled documents.

use bicorp_base::Side;
use bicorp_index::CorpusPair;
use bicorp_math::random::{sample, seeded};
use bicorp_math::{Matrix, Scored, Top, mean, ratio};
use rayon::prelude::*;

use super::classes::Labels;
use super::options::ClassifyOptions;
use super::parameters::SAMPLING;
use crate::comparability::document_matrix;
use crate::similarity::Similarity;

/// Unlabelled documents compared at a time with the other language's labelled ones.
const BATCH_DOCUMENTS: usize = 2048;

/// The class of each unlabelled document of a side. Its neighbours are found by mixed similarity, or in the
/// other language if this one has no labels.
pub(super) fn predict(
    pair: &CorpusPair,
    side: Side,
    labels: &Labels,
    alpha: f32,
    options: &ClassifyOptions,
) -> Vec<Option<Scored>> {
    let (unlabelled, settings) = (labels.unlabelled(side), &options.similarity);
    let (labelled, classes) = labels.known(side);
    if unlabelled.is_empty() {
        return Vec::new();
    }
    if labelled.is_empty() {
        return predict_cross_lingually(pair, side, labels, &unlabelled, options);
    }
    let all = Similarity::new(pair, side, settings);
    let (queries, references) = (all.select(&unlabelled), all.select(&labelled));
    let nearest = queries.nearest(&references, options.neighbours, alpha, settings.computation(pair));
    nearest.iter().map(|neighbours| vote(neighbours, &classes)).collect()
}

/// Neighbours by comparability, for a side that is all `unlabelled`. Each labelled document's mean
/// comparability is subtracted against hubness: a long one would be every document's neighbour.
fn predict_cross_lingually(
    pair: &CorpusPair,
    side: Side,
    labels: &Labels,
    unlabelled: &[usize],
    options: &ClassifyOptions,
) -> Vec<Option<Scored>> {
    let settings = &options.similarity;
    let (labelled, classes) = labels.known(side.other());
    let chosen = sample(labelled.len(), settings.exact_limit, &mut seeded(settings.seed, 0));
    let (labelled, classes): (Vec<usize>, Vec<usize>) =
        chosen.iter().map(|&at| (labelled[at], classes[at])).unzip();
    let sampled = sample(unlabelled.len(), SAMPLING.hubness_documents, &mut seeded(settings.seed, 1));
    let with_sampled = document_matrix(pair, settings.measure, side.other(), &labelled, &sampled);
    let row_mean = |row: &[f32]| mean(row.iter().map(|&value| value.into())) as f32;
    let means: Vec<f32> = with_sampled.rows().map(row_mean).collect();
    let mut votes = Vec::new();
    for batch in unlabelled.chunks(BATCH_DOCUMENTS) {
        for row in document_matrix(pair, settings.measure, side, batch, &labelled).rows() {
            let centred = row.iter().zip(&means).map(|(value, mean)| value - mean).enumerate();
            votes.push(vote(&Top::of(options.neighbours, centred), &classes));
        }
    }
    votes
}

/// The class most frequent among neighbours, given best first, and its share of them. The nearer wins a tie.
fn vote(neighbours: &[Scored], classes: &[usize]) -> Option<Scored> {
    let mut votes: foldhash::HashMap<usize, usize> = Default::default();
    neighbours.iter().for_each(|neighbour| *votes.entry(classes[neighbour.index]).or_default() += 1);
    let majority =
        neighbours.iter().rev().map(|neighbour| classes[neighbour.index]).max_by_key(|class| votes[class])?;
    Some(Scored { index: majority, score: votes[&majority] as f32 / neighbours.len() as f32 })
}

/// The cross-validated error rate of k-NN: each item is classified by its nearest `neighbours` in other
/// folds.
pub fn cross_validated_error(
    similarity: &Matrix,
    classes: &[usize],
    folds: &[usize],
    neighbours: usize,
) -> f64 {
    let is_wrong = |&item: &usize| {
        let others = similarity
            .row(item)
            .iter()
            .copied()
            .enumerate()
            .filter(|(other, _)| folds[*other] != folds[item]);
        vote(&Top::of(neighbours, others), classes).is_none_or(|majority| majority.index != classes[item])
    };
    ratio((0..classes.len()).into_par_iter().filter(is_wrong).count() as f64, classes.len() as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_majority_wins_and_the_nearer_breaks_a_tie() {
        let neighbours: Vec<Scored> = (0..4).map(|index| Scored { index, score: 1.0 }).collect();
        assert_eq!(vote(&neighbours, &[7, 5, 5, 3]), Some(Scored { index: 5, score: 0.5 }));
        assert_eq!(vote(&neighbours, &[7, 5, 5, 7]).unwrap().index, 7);
        assert_eq!(vote(&[], &[]), None);
    }
}
