//! Links between documents of two languages, weighted by the z-score of their comparability.
//!
//! Cross-language retrieval gives a few candidates for each document, and only those pairs are scored, so the
//! cost is linear.

use bicorp_base::{Both, Side};
use bicorp_index::CorpusPair;
use bicorp_math::neighbours::PrunedIndex;
use bicorp_math::random::{sample, seeded};
use bicorp_math::{SparseRows, Top, mean, median, ratio};
use rayon::prelude::*;

use super::parameters::{LINKING, RETRIEVAL};
use super::vector_space::VectorSpace;
use crate::comparability::{document_matrix, pair_scores};
use crate::similarity::SimilarityOptions;

/// Two documents, as positions in the lists given.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub ends: Both<usize>,
    /// (comparability − mean) / deviation against each document's background; the lower of the two.
    pub z_score: f32,
}

/// Links between some documents of each language. Those of a `pooled` side are not used as queries. The
/// background comes from the first `originals` of each side, so a pool cannot lower it.
pub(super) fn links(
    pair: &CorpusPair,
    space: &VectorSpace,
    documents: Both<&[usize]>,
    pooled: Option<Side>,
    originals: Both<usize>,
    options: &SimilarityOptions,
) -> Vec<Link> {
    let query_sides = Side::BOTH.into_iter().filter(|&side| Some(side) != pooled);
    let mut ends: Vec<_> = query_sides.flat_map(|side| candidate_pairs(space, side, documents)).collect();
    ends.par_sort_unstable();
    ends.dedup();
    let pairs: Vec<_> = ends.iter().map(|ends| Both::from_fn(|side| documents[side][ends[side]])).collect();
    let background = Both::from_fn(|side| {
        background_statistics(pair, side, documents[side], originals[side.other()], options)
    });
    // A very short text has almost no variance, so one chance match would give it a high z-score. Deviations
    // are floored at the higher of the two sides' medians.
    let medians = background
        .as_ref()
        .map(|background| median(background.iter().map(|&(_, deviation)| deviation as f32)));
    let min_deviation = f64::from(medians.source.max(medians.target));
    let link = |(ends, score): (Both<usize>, f64)| {
        let [source, target] = Side::BOTH.map(|side| {
            let (centre, deviation) = background[side][ends[side]];
            ratio(score - centre, deviation.max(min_deviation)) as f32
        });
        Link { ends, z_score: source.min(target) }
    };
    ends.into_iter().zip(pair_scores(pair, options.measure, &pairs)).map(link).collect()
}

/// For each document of `side`, those of the other that best match the translations of its top-weighted
/// terms.
fn candidate_pairs(space: &VectorSpace, side: Side, documents: Both<&[usize]>) -> Vec<Both<usize>> {
    let index = PrunedIndex::new(
        &space.documents[side.other()].select(documents[side.other()]),
        RETRIEVAL.max_postings,
    );
    let queries =
        SparseRows::build(documents[side].len(), space.translation_matrix[side].width(), |at, query| {
            let terms = space.documents[side].row(documents[side][at]).iter();
            for term in Top::of(RETRIEVAL.query_terms, terms.map(|(term, weight)| (term as usize, weight))) {
                query.add_row(space.translation_matrix[side].row(term.index), term.score);
            }
        });
    let search = |sums: &mut _, at: usize| {
        let found = index.candidates(queries.row(at), RETRIEVAL.query_terms, RETRIEVAL.candidates, sums);
        found.into_iter().map(move |other| Both::from_fn(|end| if end == side { at } else { other.index }))
    };
    (0..queries.height()).into_par_iter().map_init(|| index.accumulator(), search).flatten_iter().collect()
}

/// The mean and standard deviation of each document's comparability with a random sample of the first
/// `others`.
fn background_statistics(
    pair: &CorpusPair,
    side: Side,
    documents: &[usize],
    others: usize,
    options: &SimilarityOptions,
) -> Vec<(f64, f64)> {
    let random_documents =
        sample(others, LINKING.background_documents, &mut seeded(options.seed, side as u64));
    let mean_and_deviation = |scores: &[f32]| {
        let centre = mean(scores.iter().map(|&score| score.into()));
        (centre, mean(scores.iter().map(|&score| (f64::from(score) - centre).powi(2))).sqrt())
    };
    document_matrix(pair, options.measure, side, documents, &random_documents)
        .rows()
        .map(mean_and_deviation)
        .collect()
}
