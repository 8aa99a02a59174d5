//! The nearest documents of any document in both languages, by their key words.
//!
//! A query reads a bounded number of postings, so the cost of all queries is linear in the number of documents.

use bicorp_base::{Both, Side};
use bicorp_index::CorpusPair;
use bicorp_math::neighbours::PrunedIndex;
use bicorp_math::{Scored, SparseRows, Top, load_balanced};
use rayon::prelude::*;

use super::parameters::KEY_WORDS;
use super::salience::{salience, salience_vectors};

/// Every document as a unit vector of its most salient terms.
pub struct KeyWords {
    vectors: Both<SparseRows>,
    translation_matrix: Both<SparseRows>,
}

impl KeyWords {
    pub fn new(pair: &CorpusPair) -> KeyWords {
        let translation_matrix = pair.translation_matrix();
        let vectors = Both::in_parallel(|side| {
            let index = &pair.sides[side];
            let mut weights = salience(index);
            // A word of one document that has no translation is like nothing, and would take a useful one's place.
            for (term, weight) in weights.iter_mut().enumerate() {
                if index.document_frequencies[term] < 2 && translation_matrix[side].row(term).is_empty() {
                    *weight = 0.0;
                }
            }
            let prune = |documents: &[usize]| {
                let vectors = salience_vectors(index, documents, &weights);
                vectors.top_k_per_row(KEY_WORDS.terms).map(|_, weight| weight).normalized()
            };
            let all = Vec::from_iter(0..index.len());
            SparseRows::stack(weights.len(), all.chunks(KEY_WORDS.documents_at_once).map(prune).collect())
        });
        KeyWords { vectors, translation_matrix }
    }

    /// For each of some `documents` of a `side`, the `count` nearest `among` some of the side `of`, with their
    /// cosines, best first. No document is its own neighbour.
    pub fn nearest(
        &self,
        (side, documents): (Side, &[usize]),
        (of, among): (Side, &[usize]),
        count: usize,
    ) -> Vec<Vec<Scored>> {
        let others = &self.vectors[of];
        let index = PrunedIndex::new(&others.select(among), KEY_WORDS.max_postings);
        let search = |documents: &[usize]| -> Vec<Vec<Scored>> {
            let queries = self.vectors_in(of, side, documents);
            let scratch = || (index.accumulator(), vec![0.0; others.width()]);
            let of_query = |(sums, dense): &mut (_, Vec<f32>), (row, &document): (usize, &usize)| {
                let query = queries.row(row);
                let found =
                    index.candidates(query, KEY_WORDS.query_terms, KEY_WORDS.candidates.max(count + 1), sums);
                let found = found.iter().map(|found| among[found.index]);
                query.iter().for_each(|(term, weight)| dense[term as usize] = weight);
                let cosine = |other: usize| (other, others.row(other).dot(dense).min(1.0));
                let best = Top::of(count, found.filter(|&other| (of, other) != (side, document)).map(cosine));
                query.columns.iter().for_each(|&term| dense[term as usize] = 0.0);
                best
            };
            load_balanced(documents.par_iter().enumerate()).map_init(scratch, of_query).collect()
        };
        documents.chunks(KEY_WORDS.documents_at_once).flat_map(search).collect()
    }

    /// Some documents of a `side`, in the terms of a `language`.
    fn vectors_in(&self, language: Side, side: Side, documents: &[usize]) -> SparseRows {
        let own = self.vectors[side].select(documents);
        if language == side { own } else { own.times(&self.translation_matrix[side]).normalized() }
    }
}
