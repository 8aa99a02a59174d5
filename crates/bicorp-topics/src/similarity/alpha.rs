//! α, the weight of induced similarity, chosen by grid search.
//!
//! Each α gives every document of a sample its nearest neighbours. The best α is the one whose neighbours
//! best predict what was held out: the document's label, or else some of its words.

use bicorp_base::{Both, Side};
use bicorp_index::CorpusPair;
use bicorp_math::random::{sample, sample_of, seeded};
use bicorp_math::{Matrix, Products, Top, argmax};
use rayon::prelude::*;

use super::documents::{Similarity, mix};
use super::options::SimilarityOptions;
use super::parameters::ALPHA_SEARCH;
use crate::order::Order;

/// A value for each α of the grid.
type GridScores = [f32; ALPHA_SEARCH.grid.len()];

/// The α for Marteau and Ke's classifier: the one given, or else chosen by `classes` if there are enough, or
/// else by held-out words.
pub(crate) fn choose_alpha(
    pair: &CorpusPair,
    classes: &Both<Vec<Option<usize>>>,
    options: &SimilarityOptions,
) -> f32 {
    let order = Order::as_given(pair);
    let sampled = |side: Side, documents: &[usize]| {
        let documents = sample_of(documents, ALPHA_SEARCH.sample_size, &mut seeded(options.seed, 0));
        let native = pair.sides[side].tf_idf().select(&documents);
        (Similarity::by_landmarks(pair, &order, side, &documents, native, options), documents)
    };
    let by_labels = || {
        let samples = Both::from_fn(|side| sampled(side, &labelled(&classes[side])));
        let classes: Both<Vec<_>> =
            Both::from_fn(|side| samples[side].1.iter().map(|&at| classes[side][at]).collect());
        alpha_by_labels(&samples.map(|(similarity, _)| similarity), &classes, options.seed)
    };
    options.alpha.or_else(by_labels).unwrap_or_else(|| {
        let samples = Both::from_fn(|side| sampled(side, &order.documents[side]).0);
        alpha_by_held_out_words(pair, &order, &samples, options.seed)
    })
}

fn labelled(classes: &[Option<usize>]) -> Vec<usize> {
    (0..classes.len()).filter(|&at| classes[at].is_some()).collect()
}

/// The α whose neighbours most often share a document's class, by leave-one-out validation; `None` if too few
/// have a class. `classes` has an entry for each document of `similarities`.
pub(crate) fn alpha_by_labels(
    similarities: &Both<Similarity>,
    classes: &Both<Vec<Option<usize>>>,
    seed: u64,
) -> Option<f32> {
    let labelled = classes.as_ref().map(|classes| labelled(classes));
    (labelled.source.len().max(labelled.target.len()) >= ALPHA_SEARCH.min_labelled).then(|| {
        best_alpha(Both::from_fn(|side| {
            let chosen = sample_of(&labelled[side], ALPHA_SEARCH.sample_size, &mut seeded(seed, 0));
            let class = |at: usize| classes[side][chosen[at]];
            let agreement =
                Matrix::from_fn(chosen.len(), chosen.len(), |a, b| f32::from(class(a) == class(b)));
            neighbour_agreement(&similarities[side].select(&chosen), &agreement)
        }))
    })
}

/// The α whose neighbours share most of a document's held-out words. Every second term that the dictionary
/// lacks is held out of the native similarity; the induced one never sees such terms. The terms are in `order`.
pub(crate) fn alpha_by_held_out_words(
    pair: &CorpusPair,
    order: &Order,
    similarities: &Both<Similarity>,
    seed: u64,
) -> f32 {
    best_alpha(Both::in_parallel(|side| {
        let all = &similarities[side];
        let mut chosen = all.select(&sample(all.len(), ALPHA_SEARCH.sample_size, &mut seeded(seed, 0)));
        let is_held_out = |rank: usize| {
            rank.is_multiple_of(2) && !pair.translations[side].has_entry(order.terms[side].terms[rank])
        };
        let [held_out, observed] = [true, false].map(|wanted| {
            let masked = |term, weight| if is_held_out(term) == wanted { weight } else { 0.0 };
            chosen.native.map(masked).normalized()
        });
        chosen.native = observed;
        neighbour_agreement(&chosen, &Products::new(&held_out, &held_out).matrix())
    }))
}

/// For each α, the summed `agreement` of the documents with their nearest neighbours.
fn neighbour_agreement(documents: &Similarity, agreement: &Matrix) -> GridScores {
    let (native, induced) = (documents.matrix(0.0), documents.matrix(1.0));
    let neighbours =
        ALPHA_SEARCH.neighbours.min(documents.len().div_ceil(ALPHA_SEARCH.documents_per_neighbour));
    ALPHA_SEARCH.grid.map(|alpha| {
        let of_document = |document: usize| {
            let both = native.row(document).iter().zip(induced.row(document));
            let mut mixed: Vec<f32> = both.map(|(&native, &induced)| mix(alpha, induced, native)).collect();
            mixed[document] = f32::NEG_INFINITY;
            let nearest = Top::of_finite(neighbours, &mixed);
            nearest.iter().map(|other| agreement.row(document)[other.index]).sum()
        };
        (0..documents.len()).into_par_iter().map(of_document).collect::<Vec<f32>>().iter().sum()
    })
}

/// The α with the highest score over both sides.
fn best_alpha(scores: Both<GridScores>) -> f32 {
    let total = |at: usize| Side::BOTH.iter().map(|&side| scores[side][at]).sum();
    let totals: Vec<f32> = (0..ALPHA_SEARCH.grid.len()).map(total).collect();
    ALPHA_SEARCH.grid[argmax(&totals)]
}
