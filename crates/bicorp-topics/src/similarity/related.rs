//! Words of the two languages that belong to the same subjects, for corpora whose dictionary was learnt.
//!
//! They are seldom translations, so they only carry topics and labels, and are in no dictionary. No document needs
//! a partner. Each language's words get vectors by latent semantic analysis of its own documents. The names and
//! words that are already linked turn one space onto the other (orthogonal Procrustes), and each common word is then
//! linked to its nearest by CSLS. Those links then refine the turn, as in Conneau et al. 2018.

use bicorp_base::{Both, Side};
use bicorp_index::CorpusPair;
use bicorp_math::neighbours::csls;
use bicorp_math::svd::principal_coordinates;
use bicorp_math::{Matrix, SparseRows, Top, dot, ratio};

use super::parameters::RELATED_WORDS;
use crate::order::Order;

/// The translation matrices `links` with related words added. `documents` holds unit vectors of terms in `order`.
pub(super) fn with_related_words(
    pair: &CorpusPair,
    order: &Order,
    documents: &Both<SparseRows>,
    links: &Both<SparseRows>,
    seed: u64,
) -> Both<SparseRows> {
    let vectors = Both::in_parallel(|side| word_vectors(&documents[side], seed));
    let words = Both::from_fn(|side| common_words(pair, order, side, &documents[side]));
    if Side::BOTH.iter().any(|&side| words[side].is_empty()) {
        return links.clone();
    }
    let common = Both::from_fn(|side| vectors[side].select(&words[side]));
    let needs = Both::from_fn(|side| needs(&common[side], &words[side], &links[side]));
    let directions = common.map(Matrix::normalized);

    // An encoder has linked the common words better than these links could, so refining would only blur the turn.
    let rounds = if pair.seeds.is_some() { 1 } else { RELATED_WORDS.rounds };
    let mut forward = links.source.clone();
    for _ in 0..rounds {
        let axes = shared_axes(&vectors, &forward, seed);
        if axes.source.height() == 0 {
            break;
        }
        let turned = Both::from_fn(|side| directions[side].products(&axes[side]));
        let mut cells = Vec::new();
        for (source, row) in (0..).zip(links.source.rows()) {
            cells.extend(row.iter().map(|(target, weight)| (source, target, weight)));
        }
        for (found, _) in csls(&turned, RELATED_WORDS.links, RELATED_WORDS.hub_neighbours) {
            let need = (needs.source[found.source] * needs.target[found.target]).sqrt();
            let terms = Both::from_fn(|side| words[side][found[side]] as u32);
            cells.push((terms.source, terms.target, RELATED_WORDS.weight * need));
        }
        forward = SparseRows::from_cells(forward.height(), forward.width(), cells);
    }
    let backward = forward.transposed();
    Both::new(forward, backward)
}

/// How much each of some `words` needs links, up to 1. One that is spread over all subjects has a short vector, and
/// one that has a translation has less need of others.
fn needs(vectors: &Matrix, words: &[usize], links: &SparseRows) -> Vec<f32> {
    let lengths: Vec<f32> = vectors.rows().map(|vector| dot(vector, vector).sqrt()).collect();
    let longest = lengths.iter().copied().fold(0.0, f32::max);
    let need = |(length, &word): (&f32, &usize)| {
        ratio(length * (1.0 - RELATED_WORDS.translated_discount * links.row(word).sum()).max(0.0), longest)
    };
    lengths.iter().zip(words).map(need).collect()
}

/// Each term as the weighted sum of its documents' latent vectors.
fn word_vectors(documents: &SparseRows, seed: u64) -> Matrix {
    let rank =
        RELATED_WORDS.dimensions.min(documents.height().div_ceil(RELATED_WORDS.documents_per_dimension));
    let latent = principal_coordinates(&documents.shared_columns().normalized(), rank, seed);
    documents.transposed().normalized().times_dense(&latent.centred().normalized().centred())
}

/// For each side, as rows, the axes along which linked words agree: the singular vectors of SᵀLT, where S and T
/// hold the words' vectors and L the links.
fn shared_axes(vectors: &Both<Matrix>, links: &SparseRows, seed: u64) -> Both<Matrix> {
    let covariance = vectors.source.transposed().products(&links.times_dense(&vectors.target).transposed());
    let mut rows = SparseRows::new(covariance.width());
    covariance.rows().for_each(|row| rows.push((0..).zip(row.iter().copied())));
    let source = principal_coordinates(&rows, rows.height(), seed).transposed().normalized();
    let target = source.products(&covariance.transposed()).normalized();
    Both::new(source, target)
}

/// The content words that are in most of the documents.
fn common_words(pair: &CorpusPair, order: &Order, side: Side, documents: &SparseRows) -> Vec<usize> {
    let is_used = |&(term, count): &(usize, u32)| {
        count >= RELATED_WORDS.min_documents
            && pair.sides[side].vocabulary().is_content_word(order.terms[side].terms[term])
    };
    let counts = documents.column_counts().into_iter().enumerate().filter(is_used);
    let commonest = Top::of(RELATED_WORDS.words, counts.map(|(term, count)| (term, count as f32)));
    commonest.iter().map(|word| word.index).collect()
}
