//! Documents of both languages as sparse vectors with the same columns, and the search among them.

use bicorp_base::{Both, Side};
use bicorp_math::neighbours::PrunedIndex;
use bicorp_math::{SparseRows, load_balanced};
use rayon::prelude::*;

use super::parameters::RETRIEVAL;

/// The dot product of a source row and a target row is their similarity.
#[derive(Clone)]
pub(super) struct Space {
    pub vectors: Both<SparseRows>,
    /// How many of a document's heaviest columns make its query.
    query_columns: usize,
}

impl Space {
    pub fn new(vectors: Both<SparseRows>) -> Space {
        Space { vectors, query_columns: RETRIEVAL.query_concepts }
    }

    /// The space whose similarity is the weighted mean of those of `first` and `others`.
    pub fn mean(first: (&Space, f32), others: &[(&Space, f32)]) -> Space {
        let total = first.1 + others.iter().map(|part| part.1).sum::<f32>();
        let vectors = Both::in_parallel(|side| {
            let scaled = |&(space, weight): &(&Space, f32)| {
                let scale = (weight / total).sqrt();
                space.vectors[side].map(|_, value| value * scale)
            };
            others.iter().fold(scaled(&first), |all, part| all.beside(&scaled(part)))
        });
        Space { vectors, query_columns: RETRIEVAL.query_concepts * (1 + others.len()) }
    }

    /// The columns that both documents hold, each with the product of its weights.
    pub fn common(&self, documents: Both<usize>) -> impl Iterator<Item = (usize, f32)> {
        let mut others = self.vectors.target.row(documents.target).iter().peekable();
        self.vectors.source.row(documents.source).iter().filter_map(move |(column, weight)| {
            while others.next_if(|other| other.0 < column).is_some() {}
            others.next_if(|other| other.0 == column).map(|other| (column as usize, weight * other.1))
        })
    }

    pub fn cosine(&self, documents: Both<usize>) -> f32 {
        self.common(documents).fold(0.0, |sum, (_, product)| sum + product)
    }

    /// The same for many pairs. It is quick where those of one source follow each other.
    pub fn cosines(&self, pairs: &[Both<usize>]) -> Vec<f32> {
        let of_source = |dense: &mut Vec<f32>, pairs: &&[Both<usize>]| {
            let source = self.vectors.source.row(pairs[0].source);
            source.iter().for_each(|(column, weight)| dense[column as usize] = weight);
            let cosines =
                Vec::from_iter(pairs.iter().map(|pair| self.vectors.target.row(pair.target).dot(dense)));
            source.columns.iter().for_each(|&column| dense[column as usize] = 0.0);
            cosines
        };
        let by_source = Vec::from_iter(pairs.chunk_by(|one, next| one.source == next.source));
        let zeros = || vec![0.0; self.vectors.source.width()];
        load_balanced(by_source.par_iter()).map_init(zeros, of_source).flatten_iter().collect()
    }

    /// For each of some `documents` of one side, the most similar of those of the other.
    pub fn search(&self, side: Side, documents: &Both<Vec<usize>>) -> Vec<Both<usize>> {
        let others = &documents[side.other()];
        let index = PrunedIndex::new(&self.vectors[side.other()].select(others), RETRIEVAL.max_postings);
        let search = |sums: &mut _, &document: &usize| {
            let query = self.vectors[side].row(document);
            index
                .candidates(query, self.query_columns, RETRIEVAL.candidates, sums)
                .into_iter()
                .map(move |other| Both::from_fn(|of| if of == side { document } else { others[other.index] }))
        };
        load_balanced(documents[side].par_iter())
            .map_init(|| index.accumulator(), search)
            .flatten_iter()
            .collect()
    }
}

/// ln((N + 1) / df) for each column of a matrix with a row for each document.
pub(super) fn inverse_document_frequencies(counts: &SparseRows) -> Vec<f32> {
    let idf = |&frequency: &u32| ((counts.height() + 1) as f32 / frequency.max(1) as f32).ln();
    counts.column_counts().iter().map(idf).collect()
}
