//! Marteau and Ke's clustering: k-medoids in each language on its mixed similarity, then alignment.
//!
//! Two things differ from the paper, on all but small corpora. The commonest words count as stop words, since its
//! measures have no idf. And induced similarity comes from the strongest directions of the comparability matrix, in
//! place of the cubic product of the whole with itself.

use bicorp_base::{Both, Progress, Result, Side};
use bicorp_index::{CorpusIndex, CorpusPair};
use bicorp_math::random::{sample, seeded};
use bicorp_math::svd::row_and_column_coordinates;
use bicorp_math::{Matrix, SparseRows, dot, members, quantile, ratio};
use bicorp_text::Analysis;

use super::alignment::align_by_means;
use super::joint::choose_k;
use super::kmedoids::Distances;
use super::options::ClusterOptions;
use super::parameters::COMMON_WORDS;
use super::partition::{Partition, groups_in_order};
use crate::comparability::{DocumentScorer, group_means, sampled_group_means};
use crate::order::Order;
use crate::similarity::parameters::INDUCED_RANK;
use crate::similarity::{Computation, Similarity, SimilarityOptions, alpha_by_held_out_words, landmarks};

pub(super) fn partition(
    pair: &CorpusPair,
    order: &Order,
    options: &ClusterOptions,
    progress: &dyn Progress,
) -> Result<Partition> {
    let (sizes, settings) = (pair.sizes(), &options.similarity);
    let chosen_k = || choose_k(pair, order, options, progress).min(sizes.source).min(sizes.target);
    let (k, computation) = (options.k.unwrap_or_else(chosen_k), settings.computation(pair));
    progress.begin("Clustering each language", 3);
    let max_frequencies = pair.sides.as_ref().map(max_frequency);
    let scorer = DocumentScorer::new(pair, settings.measure).up_to_frequency(max_frequencies);
    let [first, second] = order.sides;
    let whole = (computation == Computation::Exact)
        .then(|| scorer.matrix(first, &order.documents[first], &order.documents[second]));
    let induced = || match &whole {
        Some(comparability) => order.oriented(induced_by_all(comparability)),
        None => Both::from_fn(|side| {
            scorer
                .matrix(side, &order.documents[side], &landmarks(order, side.other(), settings.seed))
                .normalized()
        }),
    };
    let native = || Both::in_parallel(|side| tf_idf(&pair.sides[side], order, side, max_frequencies[side]));
    let (native, induced) = rayon::join(native, induced);
    let similarity = |side: Side, native: SparseRows, induced: Matrix| {
        let embeddings =
            pair.sides[side].vectors.as_ref().map(|vectors| vectors.select(&order.documents[side]));
        Similarity { native, embeddings, induced }
    };
    let similarities = Both::new(
        similarity(Side::Source, native.source, induced.source),
        similarity(Side::Target, native.target, induced.target),
    );
    let alpha =
        settings.alpha.unwrap_or_else(|| alpha_by_held_out_words(pair, order, &similarities, settings.seed));
    progress.advance(1);

    let clusters = Both::in_parallel(|side| {
        let found = match computation {
            Computation::Exact => {
                Distances::of(&similarities[side], alpha).cluster(k, settings.seed)?.clusters
            }
            Computation::Sampled => clara(&similarities[side], k, alpha, settings)?,
        };
        progress.advance(1);
        Ok(found)
    });
    let in_order: Both<Vec<usize>> = Both::<Result<_>>::transpose(clusters)?;
    let clusters = Both::from_fn(|side| order.restored(side, &in_order[side]));
    let means = match &whole {
        Some(comparability) => {
            let groups = Both::new(first, second).map(|side| members(&in_order[side], k));
            group_means(comparability, groups.as_ref().map(Vec::as_slice))
        }
        None => {
            let groups = Both::from_fn(|side| groups_in_order(order, side, &clusters[side], k));
            sampled_group_means(&scorer, first, groups.as_ref().map(Vec::as_slice), settings.seed)
        }
    };

    // A cluster of the second side takes the number of the one that it is aligned with, or else a new one.
    let (mut topics, mut topic_of) = (clusters.clone(), Vec::from_iter(k..2 * k));
    align_by_means(&means).iter().for_each(|pair| topic_of[pair.target] = pair.source);
    topics[second].iter_mut().for_each(|cluster| *cluster = topic_of[*cluster]);
    Ok(Partition { k, alpha, clusters, topics })
}

/// The most documents that a word may be in. Text that is already prepared keeps all its words.
fn max_frequency(index: &CorpusIndex) -> u32 {
    if index.analyzer.analysis() == Analysis::Verbatim {
        return u32::MAX;
    }
    let frequencies =
        index.document_frequencies.iter().filter(|&&count| count > 0).map(|&count| count as f32);
    let by_vocabulary = quantile(frequencies, 1.0 - COMMON_WORDS.max_vocabulary_share) as u32;
    (index.len() as u32 / COMMON_WORDS.one_document_in).max(COMMON_WORDS.min_documents).max(by_vocabulary)
}

/// A side's documents as unit vectors of tf × idf, both in `order`.
fn tf_idf(index: &CorpusIndex, order: &Order, side: Side, max_frequency: u32) -> SparseRows {
    let (idf, ranks) = (index.idf(), &order.terms[side].ranks);
    let vectors = SparseRows::build(index.len(), ranks.len(), |row, vector| {
        for (term, count) in index.counts.row(order.documents[side][row]).iter() {
            if index.document_frequencies[term as usize] <= max_frequency {
                vector.add(ranks[term as usize], count * idf[term as usize]);
            }
        }
    });
    vectors.normalized()
}

/// Vectors whose products are the cosines between the rows of the whole comparability matrix, and between its columns.
fn induced_by_all(matrix: &Matrix) -> Both<Matrix> {
    if matrix.width() <= INDUCED_RANK.max_whole_columns {
        return Both::new(matrix.clone(), matrix.transposed()).map(Matrix::normalized);
    }
    let (mut coordinates, mut squares) = (
        row_and_column_coordinates(matrix, INDUCED_RANK.rank),
        Both::new(Vec::new(), vec![0.0; matrix.width()]),
    );
    for row in matrix.rows() {
        squares.source.push(dot(row, row));
        squares.target.iter_mut().zip(row).for_each(|(sum, value)| *sum += value * value);
    }
    // By the whole lengths: what the coordinates lack is peculiar to one document, and lowers all its cosines.
    for side in Side::BOTH {
        coordinates[side].update_rows(|row, values| {
            let scale = ratio(1.0, squares[side][row].sqrt());
            values.iter_mut().for_each(|value| *value *= scale);
        });
    }
    coordinates
}

/// Kaufman and Rousseeuw's CLARA with one sample: medoids come from the sample, and every document joins its
/// nearest.
fn clara(all: &Similarity, k: usize, alpha: f32, options: &SimilarityOptions) -> Result<Vec<usize>> {
    let chosen = sample(all.len(), options.exact_limit.max(k), &mut seeded(options.seed, 0));
    let found = Distances::of(&all.select(&chosen), alpha).cluster(k, options.seed)?;
    let medoids: Vec<usize> = found.medoids.iter().map(|&medoid| chosen[medoid]).collect();
    let nearest = all.nearest(&all.select(&medoids), 1, alpha, Computation::Exact);
    let mut clusters: Vec<usize> = nearest.iter().map(|nearest| nearest[0].index).collect();
    medoids.iter().enumerate().for_each(|(cluster, &medoid)| clusters[medoid] = cluster);
    Ok(clusters)
}
