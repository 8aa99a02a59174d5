//! The documents of both languages in one vector space, by cross-language latent semantic indexing.
//!
//! Each document's term vector is joined to its translation through the dictionary, and a truncated SVD of
//! these bilingual vectors gives the latent ones. Rows are the chosen documents of the first side of an [`Order`],
//! then those of the second, and terms are numbered by it.

use std::ops::Range;

use bicorp_base::{Both, Side};
use bicorp_index::CorpusPair;
use bicorp_math::svd::{principal_coordinates, row_and_column_coordinates};
use bicorp_math::{Matrix, SparseRows, ratio};

use super::documents::Similarity;
use super::options::SimilarityOptions;
use super::parameters::{FINE_SPACE, INDUCED_RANK, LatentSpace};
use super::related::with_related_words;
use super::salience::{renumbered_salience_vectors, salience};
use crate::order::Order;

/// Some documents of each language as term vectors and as latent vectors.
pub struct JointSpace {
    /// The documents that it holds.
    pub documents: Both<Vec<usize>>,
    pub(crate) order: Order,
    /// Each document as a unit vector of its own terms.
    pub monolingual: Both<SparseRows>,
    /// Each document as a unit vector of the other language's terms.
    pub(super) translated: Both<SparseRows>,
    /// Each row as a unit vector of the first side's terms, then the second's.
    pub bilingual: SparseRows,
    /// Each document as a dense unit vector, centred on its language's mean. The user's embeddings, if any,
    /// are concatenated to it with equal weight.
    pub latent: Both<Matrix>,
    /// Each row as the user's embedding, centred on its language's mean.
    pub embeddings: Option<Matrix>,
    /// The share of the documents' weight that has a translation, on the side where it is lower.
    pub coverage: f32,
}

impl JointSpace {
    /// The space of some documents, with the source's rows first.
    pub fn new(pair: &CorpusPair, documents: Both<Vec<usize>>, seed: u64) -> JointSpace {
        JointSpace::in_order(pair, Order::as_given(pair), documents, &FINE_SPACE, seed)
    }

    pub(crate) fn in_order(
        pair: &CorpusPair,
        order: Order,
        documents: Both<Vec<usize>>,
        size: &LatentSpace,
        seed: u64,
    ) -> JointSpace {
        let (translation_matrix, monolingual) = rayon::join(
            || translation_matrix(pair, &order),
            || Both::in_parallel(|side| term_vectors(pair, &order, side, &documents[side])),
        );
        let related = pair
            .is_dictionary_learnt()
            .then(|| with_related_words(pair, &order, &monolingual, &translation_matrix, seed));
        let translated = Both::in_parallel(|side| {
            monolingual[side]
                .times(&related.as_ref().unwrap_or(&translation_matrix)[side])
                .top_k_per_row(size.translated_terms)
                .normalized()
        });
        let [first, second] = order.sides;
        let bilingual = SparseRows::stack(
            monolingual.source.width() + monolingual.target.width(),
            vec![
                monolingual[first].beside(&translated[first]),
                translated[second].beside(&monolingual[second]),
            ],
        )
        .normalized();
        let max_rank = bilingual.height().div_ceil(size.documents_per_dimension);
        let rank = size.dimensions.min(max_rank).max(2);
        let coordinates = principal_coordinates(&bilingual.shared_columns(), rank, seed);
        let rows = |side: Side| rows_of(&documents, first, side).collect::<Vec<_>>();
        let embeddings = Both::from_fn(|side| {
            Some(pair.sides[side].vectors.as_ref()?.select(&documents[side]).centred().normalized())
        });
        let latent = Both::from_fn(|side| {
            let latent = coordinates.select(&rows(side)).centred().normalized();
            match &embeddings[side] {
                Some(embeddings) => latent.beside(embeddings).normalized(),
                None => latent,
            }
        });
        let embeddings = embeddings
            .source
            .zip(embeddings.target)
            .map(|(source, target)| stacked(&order, Both::new(source, target)));
        let covered = |side: Side| translatable_share(&monolingual[side], &translation_matrix[side]);
        let coverage = covered(Side::Source).min(covered(Side::Target));
        JointSpace { documents, order, monolingual, translated, bilingual, latent, embeddings, coverage }
    }

    pub fn len(&self) -> usize {
        self.bilingual.height()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The rows of one side's documents.
    pub fn rows(&self, side: Side) -> Range<usize> {
        rows_of(&self.documents, self.order.sides[0], side)
    }

    /// A matrix with all its rows, from one for each side.
    pub(crate) fn stacked(&self, sides: Both<Matrix>) -> Matrix {
        stacked(&self.order, sides)
    }

    /// Any documents of a side, as `monolingual` has its own.
    pub(crate) fn term_vectors(&self, pair: &CorpusPair, side: Side, documents: &[usize]) -> SparseRows {
        term_vectors(pair, &self.order, side, documents)
    }

    /// Each side's documents under Marteau and Ke's model, with the monolingual vectors as the native part.
    pub fn similarities(&self, pair: &CorpusPair, options: &SimilarityOptions) -> Both<Similarity> {
        Both::in_parallel(|side| {
            let (documents, monolingual) = (&self.documents[side], self.monolingual[side].clone());
            let Similarity { native, mut induced, .. } =
                Similarity::by_landmarks(pair, &self.order, side, documents, monolingual, options);
            if induced.height().min(induced.width()) > INDUCED_RANK.max_whole_columns {
                induced = row_and_column_coordinates(&induced, INDUCED_RANK.rank).source;
            }
            Similarity { native, embeddings: None, induced }
        })
    }
}

fn rows_of(documents: &Both<Vec<usize>>, first: Side, side: Side) -> Range<usize> {
    let start = if side == first { 0 } else { documents[first].len() };
    start..start + documents[side].len()
}

fn stacked(order: &Order, sides: Both<Matrix>) -> Matrix {
    let Both { source: mut all, target: second } = order.oriented(sides);
    all.append(second);
    all
}

fn term_vectors(pair: &CorpusPair, order: &Order, side: Side, documents: &[usize]) -> SparseRows {
    let (weights, order) = (salience(&pair.sides[side]), &order.terms[side]);
    let weights: Vec<f32> = order.terms.iter().map(|&term| weights[term]).collect();
    renumbered_salience_vectors(&pair.sides[side], documents, &weights, |term| order.ranks[term as usize])
}

fn translation_matrix(pair: &CorpusPair, order: &Order) -> Both<SparseRows> {
    let (links, Both { source, target }) = (pair.translation_matrix().source, &order.terms);
    let forward = SparseRows::build(links.height(), links.width(), |rank, row| {
        links
            .row(source.terms[rank])
            .iter()
            .for_each(|(term, weight)| row.add(target.ranks[term as usize], weight));
    });
    let backward = forward.transposed();
    Both::new(forward, backward)
}

/// The mean share of a unit vector's squared length that lies on terms with a translation.
fn translatable_share(vectors: &SparseRows, translation_matrix: &SparseRows) -> f32 {
    let entries = vectors.rows().flat_map(|row| row.iter());
    let linked = entries.filter(|&(term, _)| !translation_matrix.row(term as usize).is_empty());
    ratio(linked.map(|(_, weight)| f64::from(weight * weight)).sum(), vectors.height() as f64) as f32
}
