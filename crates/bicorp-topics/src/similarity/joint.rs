//! The documents of both languages in one vector space, by cross-language latent semantic indexing.
//!
//! Each document's term vector is joined to its translation through the dictionary, and a truncated SVD of
//! these bilingual vectors gives the latent ones. Rows are the chosen source documents, then the chosen
//! target documents.

use std::ops::Range;

use bicorp_base::{Both, Side};
use bicorp_index::CorpusPair;
use bicorp_math::svd::principal_coordinates;
use bicorp_math::{Matrix, SparseRows, ratio};

use super::documents::Similarity;
use super::options::SimilarityOptions;
use super::parameters::LATENT_SPACE;
use super::related::with_related_words;

/// Some documents of each language as term vectors and as latent vectors.
pub struct JointSpace {
    /// The documents that it holds.
    pub documents: Both<Vec<usize>>,
    /// Each term's idf, raised by its burstiness.
    pub term_weights: Both<Vec<f32>>,
    /// Each document as a unit vector of its own terms.
    pub monolingual: Both<SparseRows>,
    /// Each document as a unit vector of the other language's terms.
    pub(super) translated: Both<SparseRows>,
    /// Each row as a unit vector of the source terms, then the target terms.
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
    pub fn new(pair: &CorpusPair, documents: Both<Vec<usize>>, seed: u64) -> JointSpace {
        let (translation_matrix, term_weights) =
            (pair.translation_matrix(), pair.sides.as_ref().map(|side| side.salience()));
        let monolingual = Both::in_parallel(|side| {
            pair.sides[side].salience_vectors(&documents[side], &term_weights[side])
        });
        let related = pair
            .is_dictionary_learnt()
            .then(|| with_related_words(pair, &monolingual, &translation_matrix, seed));
        let translated = Both::in_parallel(|side| {
            monolingual[side]
                .times(&related.as_ref().unwrap_or(&translation_matrix)[side])
                .top_k_per_row(LATENT_SPACE.translated_terms)
                .normalized()
        });
        let bilingual = SparseRows::stack(
            monolingual.source.width() + monolingual.target.width(),
            vec![
                monolingual.source.beside(&translated.source),
                translated.target.beside(&monolingual.target),
            ],
        )
        .normalized();
        let max_rank = bilingual.height().div_ceil(LATENT_SPACE.documents_per_dimension);
        let rank = LATENT_SPACE.dimensions.min(max_rank).max(2);
        let coordinates = principal_coordinates(&bilingual.shared_columns(), rank, seed);
        let rows = |side: Side| rows_of(documents.as_ref().map(Vec::len), side).collect::<Vec<_>>();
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
        let embeddings = embeddings.source.zip(embeddings.target).map(|(mut all, targets)| {
            all.append(targets);
            all
        });
        let covered = |side: Side| translatable_share(&monolingual[side], &translation_matrix[side]);
        let coverage = covered(Side::Source).min(covered(Side::Target));
        JointSpace {
            documents,
            term_weights,
            monolingual,
            translated,
            bilingual,
            latent,
            embeddings,
            coverage,
        }
    }

    pub fn len(&self) -> usize {
        self.bilingual.height()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The rows of one side's documents.
    pub fn rows(&self, side: Side) -> Range<usize> {
        rows_of(self.documents.as_ref().map(Vec::len), side)
    }

    /// Each side's documents under Marteau and Ke's model, with the monolingual vectors as the native part.
    pub fn similarities(&self, pair: &CorpusPair, options: &SimilarityOptions) -> Both<Similarity> {
        Both::in_parallel(|side| {
            let (documents, monolingual) = (&self.documents[side], self.monolingual[side].clone());
            Similarity {
                embeddings: None,
                ..Similarity::by_landmarks(pair, side, documents, monolingual, options)
            }
        })
    }
}

fn rows_of(sizes: Both<usize>, side: Side) -> Range<usize> {
    match side {
        Side::Source => 0..sizes.source,
        Side::Target => sizes.source..sizes.source + sizes.target,
    }
}

/// The mean share of a unit vector's squared length that lies on terms with a translation.
fn translatable_share(vectors: &SparseRows, translation_matrix: &SparseRows) -> f32 {
    let entries = vectors.rows().flat_map(|row| row.iter());
    let linked = entries.filter(|&(term, _)| !translation_matrix.row(term as usize).is_empty());
    ratio(linked.map(|(_, weight)| f64::from(weight * weight)).sum(), vectors.height() as f64) as f32
}
