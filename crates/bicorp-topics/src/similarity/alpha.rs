//! The weight of induced similarity, chosen from the data.
//!
//! Each candidate α gives every document of a sample its nearest neighbours, and the α whose neighbours
//! tell most about what was kept from it wins: the document's label, or else some of its words.

use bicorp_base::{Both, Side};
use bicorp_index::CorpusPair;
use bicorp_math::random::{sample, sample_of, seeded};
use bicorp_math::{Matrix, Products, Top, argmax};
use rayon::prelude::*;

use super::documents::{Similarity, SimilarityOptions};

/// Ascending, so that a tie goes to the native similarity.
const CANDIDATES: [f32; 6] = [0.0, 0.1, 0.25, 0.5, 0.75, 0.9];

/// Documents a side on which candidates are tried.
const SAMPLE: usize = 1000;

/// The neighbours that are asked. A small sample takes fewer, or all would be neighbours.
const NEIGHBOURS: usize = 10;
const DOCUMENTS_PER_NEIGHBOUR: usize = 5;

/// With fewer labelled documents, cross-validation would choose by chance.
const FEWEST_LABELLED: usize = 50;

/// The α for the paper's methods: the one given, or else chosen by `classes` if there are enough, or else
/// by hidden words.
pub(crate) fn choose_alpha(
    pair: &CorpusPair,
    classes: Option<&Both<Vec<Option<usize>>>>,
    options: &SimilarityOptions,
) -> f32 {
    let sampled = |side: Side, documents: &[usize]| {
        let documents = sample_of(documents, SAMPLE, &mut seeded(options.seed, 0));
        let native = pair.sides[side].tf_idf().select(&documents);
        (Similarity::by_landmarks(pair, side, &documents, native, options), documents)
    };
    let by_labels = || {
        let classes = classes?;
        let found = Both::from_fn(|side| sampled(side, &labelled(&classes[side])));
        let classes: Both<Vec<_>> =
            Both::from_fn(|side| found[side].1.iter().map(|&at| classes[side][at]).collect());
        alpha_by_labels(&found.map(|found| found.0), &classes, options.seed)
    };
    options.alpha.or_else(by_labels).unwrap_or_else(|| {
        let found = Both::from_fn(|side| sampled(side, &(0..pair.sizes()[side]).collect::<Vec<_>>()).0);
        alpha_by_hidden_words(pair, &found, options.seed)
    })
}

fn labelled(classes: &[Option<usize>]) -> Vec<usize> {
    (0..classes.len()).filter(|&at| classes[at].is_some()).collect()
}

/// The α whose neighbours most often share a document's class, each document left out in turn; `None`
/// if too few have a class. `classes` has an entry for each document of `similarities`.
pub(crate) fn alpha_by_labels(
    similarities: &Both<Similarity>,
    classes: &Both<Vec<Option<usize>>>,
    seed: u64,
) -> Option<f32> {
    let labelled = classes.as_ref().map(|classes| labelled(classes));
    (labelled.source.len().max(labelled.target.len()) >= FEWEST_LABELLED).then(|| {
        best(Both::from_fn(|side| {
            let chosen = sample_of(&labelled[side], SAMPLE, &mut seeded(seed, 0));
            let class = |at: usize| classes[side][chosen[at]];
            let agreement =
                Matrix::from_fn(chosen.len(), chosen.len(), |a, b| f32::from(class(a) == class(b)));
            merits(&similarities[side].select(&chosen), &agreement)
        }))
    })
}

/// The α whose neighbours share most of a document's hidden words. Every second word that the dictionary
/// lacks is hidden from the native similarity; the induced one never sees such words.
pub(crate) fn alpha_by_hidden_words(pair: &CorpusPair, similarities: &Both<Similarity>, seed: u64) -> f32 {
    best(Both::in_parallel(|side| {
        let all = &similarities[side];
        let mut chosen = all.select(&sample(all.len(), SAMPLE, &mut seeded(seed, 0)));
        let is_hidden = |term: usize| term.is_multiple_of(2) && !pair.translations[side].has_entry(term);
        let [hidden, shown] = [true, false].map(|wanted| {
            chosen
                .native
                .map(|term, weight| if is_hidden(term) == wanted { weight } else { 0.0 })
                .normalized()
        });
        chosen.native = shown;
        merits(&chosen, &Products::new(&hidden, &hidden).matrix())
    }))
}

/// For each candidate, the total agreement of the documents with their nearest neighbours.
fn merits(documents: &Similarity, agreement: &Matrix) -> [f32; CANDIDATES.len()] {
    let (native, induced) = (documents.matrix(0.0), documents.matrix(1.0));
    let neighbours = NEIGHBOURS.min(documents.len().div_ceil(DOCUMENTS_PER_NEIGHBOUR));
    CANDIDATES.map(|alpha| {
        let merit = |document: usize| {
            let both = native.row(document).iter().zip(induced.row(document));
            let mut mixed: Vec<f32> =
                both.map(|(native, induced)| (1.0 - alpha) * native + alpha * induced).collect();
            mixed[document] = f32::NEG_INFINITY;
            let nearest = Top::of_finite(neighbours, &mixed);
            nearest.iter().map(|other| agreement.row(document)[other.index]).sum()
        };
        (0..documents.len()).into_par_iter().map(merit).collect::<Vec<f32>>().iter().sum()
    })
}

fn best(merits: Both<[f32; CANDIDATES.len()]>) -> f32 {
    let totals: Vec<f32> =
        (0..CANDIDATES.len()).map(|at| Side::BOTH.iter().map(|&side| merits[side][at]).sum()).collect();
    CANDIDATES[argmax(&totals)]
}
