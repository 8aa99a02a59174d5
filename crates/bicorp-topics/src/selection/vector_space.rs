//! The vector space model of both corpora, with a translation matrix for cross-language retrieval.

use bicorp_base::Both;
use bicorp_index::CorpusPair;
use bicorp_math::SparseRows;

use crate::similarity::{salience, salience_vectors};

pub(super) struct VectorSpace {
    /// Document × term, each row at length 1.
    pub documents: Both<SparseRows>,
    /// Term × the other side's terms.
    pub translation_matrix: Both<SparseRows>,
}

impl VectorSpace {
    pub fn new(pair: &CorpusPair) -> VectorSpace {
        let documents = Both::in_parallel(|side| {
            let index = &pair.sides[side];
            salience_vectors(index, &(0..index.len()).collect::<Vec<_>>(), &salience(index))
        });
        VectorSpace { documents, translation_matrix: pair.translation_matrix() }
    }
}
