//! The documents of both languages in one space, and the graph of their nearest neighbours there.
//!
//! Rows are the chosen source documents, then the chosen target documents.

use std::ops::Range;

use bicorp_base::{Both, Side};
use bicorp_index::CorpusPair;
use bicorp_math::svd::principal_coordinates;
use bicorp_math::{Graph, Matrix, Products, Scored, SparseRows, median, neighbours, ratio};

use super::documents::{Similarity, SimilarityOptions};

/// The dimensions of the latent space; with fewer, small topics blur into each other.
const DIMENSIONS: usize = 128;

/// The documents for each dimension, at the least. With more dimensions, nothing would be generalised.
const DOCUMENTS_PER_DIMENSION: usize = 4;

/// The terms that a translated document keeps. A long one reaches a thousand, most of them by a rare sense.
const TRANSLATED_TERMS: usize = 300;

/// A document's edges within its language, and half as many into the other.
const NEIGHBOURS: usize = 20;

/// In a smaller corpus so many would reach past the topic, so they fall with the root of its size.
const FULL_SIZE: usize = 1000;

/// Edges between the languages lose this share of their median. A document whose topic the other
/// language lacks has nearest neighbours there too, and they must not pull it into theirs.
const WEAK_EDGE: f32 = 0.5;

/// Shared words against latent similarity, whose values spread about twice as wide.
const LEXICAL_WEIGHT: f32 = 2.0;

pub struct JointSpace {
    /// The documents that it holds.
    pub documents: Both<Vec<usize>>,
    /// The weight of each term.
    pub salience: Both<Vec<f32>>,
    /// Each document as a unit vector of its own terms.
    pub own: Both<SparseRows>,
    /// Each document as a unit vector of the other language's terms.
    translated: Both<SparseRows>,
    /// Each row as a unit vector of the source terms, then the target terms.
    pub bilingual: SparseRows,
    /// Each document as a short unit vector, with its language's mean taken out. Where the user has given
    /// vectors, they are half of it.
    pub latent: Both<Matrix>,
    /// Each row as the user's vector, with its language's mean taken out.
    pub given: Option<Matrix>,
    /// The share of the documents' weight that has any image in the other language.
    pub coverage: f32,
}

impl JointSpace {
    pub fn new(pair: &CorpusPair, documents: Both<Vec<usize>>, seed: u64) -> JointSpace {
        let (bridge, salience) = (pair.bridge(), pair.sides.as_ref().map(|side| side.salience()));
        let own =
            Both::in_parallel(|side| pair.sides[side].subject_vectors(&documents[side], &salience[side]));
        let translated =
            Both::in_parallel(|side| own[side].times(&bridge[side]).heaviest(TRANSLATED_TERMS).normalized());
        let bilingual = SparseRows::stack(
            own.source.width() + own.target.width(),
            vec![own.source.beside(&translated.source), translated.target.beside(&own.target)],
        )
        .normalized();
        let rank = DIMENSIONS.min(bilingual.height().div_ceil(DOCUMENTS_PER_DIMENSION)).max(2);
        let coordinates = principal_coordinates(&bilingual.shared_columns(), rank, seed);
        let rows = |side: Side| rows_of(documents.as_ref().map(Vec::len), side).collect::<Vec<_>>();
        let given = Both::from_fn(|side| {
            Some(pair.sides[side].vectors.as_ref()?.select(&documents[side]).centred().normalized())
        });
        let latent = Both::from_fn(|side| {
            let latent = coordinates.select(&rows(side)).centred().normalized();
            match &given[side] {
                Some(given) => latent.beside(given).normalized(),
                None => latent,
            }
        });
        let given = given.source.zip(given.target).map(|(mut all, targets)| {
            all.append(targets);
            all
        });
        let covered = |side: Side| {
            let entries = own[side].rows().flat_map(|row| row.iter());
            let linked = entries.filter(|&(term, _)| !bridge[side].row(term as usize).is_empty());
            ratio(linked.map(|(_, weight)| f64::from(weight * weight)).sum(), own[side].height() as f64)
                as f32
        };
        let coverage = covered(Side::Source).min(covered(Side::Target));
        JointSpace { documents, salience, own, translated, bilingual, latent, given, coverage }
    }

    pub fn len(&self) -> usize {
        self.bilingual.height()
    }

    /// The rows of one side's documents.
    pub fn rows(&self, side: Side) -> Range<usize> {
        rows_of(self.documents.as_ref().map(Vec::len), side)
    }

    /// Each side's documents under Marteau and Ke's model, with subject vectors as the native part.
    pub fn similarities(&self, pair: &CorpusPair, options: &SimilarityOptions) -> Both<Similarity> {
        Both::in_parallel(|side| {
            let (documents, own) = (&self.documents[side], self.own[side].clone());
            Similarity { given: None, ..Similarity::by_landmarks(pair, side, documents, own, options) }
        })
    }

    /// Each document linked to those most like it in its own language, by latent and mixed similarity.
    pub fn native_edges(&self, similarities: &Both<Similarity>, alpha: f32) -> Graph {
        self.graph(false, |side| {
            let (mixed, latent) = (similarities[side].mixed(&similarities[side], alpha), &self.latent[side]);
            neighbours::mutual(latent.height(), fitting(NEIGHBOURS, latent.height()), |rows, block| {
                mixed.add_first(rows.clone(), rows.end, block);
                latent.add_products(rows.clone(), latent, rows.end, LEXICAL_WEIGHT.recip(), block);
            })
        })
    }

    /// Each document linked to those most like it in the other language.
    pub fn cross_edges(&self) -> Graph {
        self.graph(true, |side| {
            let shared = Products::new(&self.translated[side], &self.own[side.other()]);
            let (queries, others) = (&self.latent[side], &self.latent[side.other()]);
            let count = fitting(NEIGHBOURS / 2, others.height());
            let mut nearest = neighbours::exact(queries.height(), others.height(), count, |rows, block| {
                shared.add(rows.clone(), 1.0, block);
                queries.add_products(rows, others, others.height(), LEXICAL_WEIGHT.recip(), block);
            });
            let least = WEAK_EDGE * median(nearest.iter().flatten().map(|other| other.score));
            nearest.iter_mut().flatten().for_each(|other| other.score -= least);
            nearest
        })
    }

    /// `nearest` gives the neighbours of each document of a side, on the other side if the edges `cross`.
    fn graph(&self, cross: bool, nearest: impl Fn(Side) -> Vec<Vec<Scored>> + Sync) -> Graph {
        let edges = Both::in_parallel(|side| {
            let first = self.rows(if cross { side.other() } else { side }).start;
            let of_row = |(row, nearest): (usize, Vec<Scored>)| {
                nearest.into_iter().map(move |other| (row, first + other.index, other.score))
            };
            self.rows(side).zip(nearest(side)).flat_map(of_row).collect::<Vec<_>>()
        });
        Graph::new(self.len(), [edges.source, edges.target].concat())
    }
}

/// The neighbours to take among so many documents.
fn fitting(most: usize, documents: usize) -> usize {
    (most * documents.isqrt()).div_ceil(FULL_SIZE.isqrt()).min(most)
}

fn rows_of(sizes: Both<usize>, side: Side) -> Range<usize> {
    match side {
        Side::Source => 0..sizes.source,
        Side::Target => sizes.source..sizes.source + sizes.target,
    }
}
