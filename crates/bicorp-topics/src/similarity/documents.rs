//! Mixed similarity between the documents of one language, from vectors and never from a stored matrix.
//!
//! Native similarity is the cosine of tf-idf vectors, or of the user's embeddings. Induced similarity is the
//! cosine of rows of the comparability matrix. On large input a random sample of its columns, the landmarks,
//! estimates that.

use std::ops::Range;

use bicorp_base::Side;
use bicorp_index::CorpusPair;
use bicorp_math::neighbours::{self, PrunedIndex};
use bicorp_math::{Matrix, Products, Scored, SparseRows, Top, dot, load_balanced};
use rayon::prelude::*;

use super::options::{Computation, SimilarityOptions};
use super::parameters::{RETRIEVAL, SAMPLING};
use crate::comparability::document_matrix;
use crate::order::Order;

/// Documents as two unit vectors each, whose dot products are their native and induced similarities.
#[derive(Clone)]
pub struct Similarity {
    pub native: SparseRows,
    /// The user's embeddings. With them, `native` only serves to retrieve candidates.
    pub embeddings: Option<Matrix>,
    pub induced: Matrix,
}

impl Similarity {
    /// A side's documents, with no induced part.
    pub fn native(pair: &CorpusPair, side: Side) -> Similarity {
        Similarity::from_comparability(pair, side, Matrix::zeros(pair.sides[side].len(), 0))
    }

    /// A side's documents, given their rows of the comparability.
    fn from_comparability(pair: &CorpusPair, side: Side, comparability: Matrix) -> Similarity {
        let (native, induced) = rayon::join(|| pair.sides[side].tf_idf(), || comparability.normalized());
        Similarity { native, embeddings: pair.sides[side].vectors.clone(), induced }
    }

    /// A side's documents, exactly or by landmarks as the size of the input calls for.
    pub fn new(pair: &CorpusPair, side: Side, options: &SimilarityOptions) -> Similarity {
        let sizes = pair.sizes();
        let rows: Vec<usize> = (0..sizes[side]).collect();
        if options.computation(pair) == Computation::Sampled {
            return Similarity::by_landmarks(
                pair,
                &Order::as_given(pair),
                side,
                &rows,
                pair.sides[side].tf_idf(),
                options,
            );
        }
        let columns: Vec<usize> = (0..sizes[side.other()]).collect();
        Similarity::from_comparability(
            pair,
            side,
            document_matrix(pair, options.measure, side, &rows, &columns),
        )
    }

    /// Some documents, given their `native` vectors, with induced vectors over the landmarks.
    pub(super) fn by_landmarks(
        pair: &CorpusPair,
        order: &Order,
        side: Side,
        documents: &[usize],
        native: SparseRows,
        options: &SimilarityOptions,
    ) -> Similarity {
        let columns = landmarks(order, side.other(), options.seed);
        Similarity {
            native,
            embeddings: pair.sides[side].vectors.as_ref().map(|vectors| vectors.select(documents)),
            induced: document_matrix(pair, options.measure, side, documents, &columns).normalized(),
        }
    }

    pub fn len(&self) -> usize {
        self.native.height()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn select(&self, documents: &[usize]) -> Similarity {
        let embeddings = self.embeddings.as_ref().map(|vectors| vectors.select(documents));
        Similarity {
            native: self.native.select(documents),
            embeddings,
            induced: self.induced.select(documents),
        }
    }

    /// The mixed similarity of every document with every other.
    pub fn matrix(&self, alpha: f32) -> Matrix {
        let mixed = self.mixed(self, alpha);
        Matrix::symmetric(self.len(), |rows, block| mixed.add_first(rows.clone(), rows.end, block))
    }

    /// The `count` most similar `references` of every document, best first.
    pub fn nearest(
        &self,
        references: &Similarity,
        count: usize,
        alpha: f32,
        computation: Computation,
    ) -> Vec<Vec<Scored>> {
        if computation == Computation::Exact {
            let mixed = self.mixed(references, alpha);
            return neighbours::exact(self.len(), references.len(), count, |rows, block| {
                mixed.add(rows, block)
            });
        }
        let index = PrunedIndex::new(&references.native, RETRIEVAL.max_postings);
        let scratch = || (index.accumulator(), vec![0.0; self.native.width()]);
        load_balanced((0..self.len()).into_par_iter())
            .map_init(scratch, |(sums, query), document| {
                let terms = self.native.row(document);
                let candidates =
                    index.candidates(terms, RETRIEVAL.query_terms, RETRIEVAL.candidates.max(2 * count), sums);
                terms.iter().for_each(|(term, weight)| query[term as usize] = weight);
                let mixed = |other: usize| {
                    let induced = dot(self.induced.row(document), references.induced.row(other));
                    let native = match (&self.embeddings, &references.embeddings) {
                        (Some(own), Some(others)) => dot(own.row(document), others.row(other)),
                        _ => references.native.row(other).dot(query),
                    };
                    (other, mix(alpha, induced, native))
                };
                let best = Top::of(count, candidates.iter().map(|candidate| mixed(candidate.index)));
                terms.columns.iter().for_each(|&term| query[term as usize] = 0.0);
                best
            })
            .collect()
    }

    /// The mixed similarity of these documents with `others`, ready to be computed.
    pub fn mixed<'a>(&'a self, others: &'a Similarity, alpha: f32) -> MixedProducts<'a> {
        let native = match (&self.embeddings, &others.embeddings) {
            (Some(own), Some(others)) => NativeProducts::Embeddings(own, others),
            _ => NativeProducts::Terms(Products::new(&self.native, &others.native)),
        };
        MixedProducts { native, induced: (&self.induced, &others.induced), alpha }
    }
}

/// The documents of a side whose comparability with those of the other stands for that of all.
pub(crate) fn landmarks(order: &Order, side: Side, seed: u64) -> Vec<usize> {
    order.sample(side, SAMPLING.landmarks, seed)
}

/// The mixed similarity of two sets of documents, a block of rows at a time.
pub struct MixedProducts<'a> {
    native: NativeProducts<'a>,
    induced: (&'a Matrix, &'a Matrix),
    alpha: f32,
}

enum NativeProducts<'a> {
    Terms(Products<'a>),
    Embeddings(&'a Matrix, &'a Matrix),
}

impl MixedProducts<'_> {
    /// Adds the similarities of some rows to `block`.
    pub fn add(&self, rows: Range<usize>, block: &mut [f32]) {
        self.add_first(rows, self.induced.1.height(), block);
    }

    /// The same for only the first `count` columns.
    pub fn add_first(&self, rows: Range<usize>, count: usize, block: &mut [f32]) {
        self.induced.0.add_products(rows.clone(), self.induced.1, count, self.alpha, block);
        match &self.native {
            NativeProducts::Terms(products) => products.add_first(rows, count, 1.0 - self.alpha, block),
            NativeProducts::Embeddings(own, others) => {
                own.add_products(rows, others, count, 1.0 - self.alpha, block)
            }
        }
    }
}

/// Marteau and Ke's equation 2: α × induced + (1 − α) × native.
#[inline]
pub(super) fn mix(alpha: f32, induced: f32, native: f32) -> f32 {
    alpha * induced + (1.0 - alpha) * native
}
