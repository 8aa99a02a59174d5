//! The k-nearest-neighbour graph of a [`JointSpace`]. Its nodes are the rows of the space.

use bicorp_base::{Both, Side};
use bicorp_math::{Graph, Products, Scored, median, neighbours};

use super::documents::Similarity;
use super::joint::JointSpace;
use super::parameters::KNN_GRAPH;

impl JointSpace {
    /// Edges to the nearest neighbours in the same language, by mixed similarity plus weighted latent cosine.
    pub fn monolingual_edges(&self, similarities: &Both<Similarity>, alpha: f32) -> Graph {
        self.graph(false, |side| {
            let (mixed, latent) = (similarities[side].mixed(&similarities[side], alpha), &self.latent[side]);
            let count = neighbour_count(KNN_GRAPH.neighbours, latent.height());
            neighbours::mutual(latent.height(), count, |rows, block| {
                mixed.add_first(rows.clone(), rows.end, block);
                latent.add_products(rows.clone(), latent, rows.end, KNN_GRAPH.lexical_weight.recip(), block);
            })
        })
    }

    /// Edges to the nearest neighbours in the other language, by the cosine of the translated vector plus
    /// weighted latent cosine.
    pub fn cross_lingual_edges(&self) -> Graph {
        self.graph(true, |side| {
            let lexical = Products::new(&self.translated[side], &self.monolingual[side.other()]);
            let (queries, others) = (&self.latent[side], &self.latent[side.other()]);
            let count = neighbour_count(KNN_GRAPH.neighbours / 2, others.height());
            let mut nearest = neighbours::exact(queries.height(), others.height(), count, |rows, block| {
                lexical.add(rows.clone(), 1.0, block);
                queries.add_products(rows, others, others.height(), KNN_GRAPH.lexical_weight.recip(), block);
            });
            let discount =
                KNN_GRAPH.cross_lingual_discount * median(nearest.iter().flatten().map(|other| other.score));
            nearest.iter_mut().flatten().for_each(|other| other.score -= discount);
            nearest
        })
    }

    /// `nearest` gives the neighbours of each document of a side, which are on the other side if
    /// `is_cross_lingual`.
    fn graph(&self, is_cross_lingual: bool, nearest: impl Fn(Side) -> Vec<Vec<Scored>> + Sync) -> Graph {
        let edges = Both::in_parallel(|side| {
            let first = self.rows(if is_cross_lingual { side.other() } else { side }).start;
            let of_row = |(row, nearest): (usize, Vec<Scored>)| {
                nearest.into_iter().map(move |other| (row, first + other.index, other.score))
            };
            self.rows(side).zip(nearest(side)).flat_map(of_row).collect::<Vec<_>>()
        });
        Graph::new(self.len(), [edges.source, edges.target].concat())
    }
}

/// k × min(1, √(documents / full size)), rounded up.
fn neighbour_count(k: usize, documents: usize) -> usize {
    (k * documents.isqrt()).div_ceil(KNN_GRAPH.full_size.isqrt()).min(k)
}
