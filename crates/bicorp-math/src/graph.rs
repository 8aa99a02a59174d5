//! An undirected graph with positive weights.

use crate::dense::Matrix;
use crate::sparse::SparseRows;

pub struct Graph {
    weights: SparseRows,
}

impl Graph {
    /// A graph of `(node, node, weight)`. An edge that both ends name counts twice.
    pub fn new(nodes: usize, edges: Vec<(usize, usize, f32)>) -> Graph {
        let positive = edges.into_iter().filter(|edge| edge.2 > 0.0);
        let cells = positive.map(|(from, to, weight)| (from as u32, to as u32, weight)).collect();
        let directed = Graph { weights: SparseRows::from_cells(nodes, nodes, cells) };
        directed.with(&Graph { weights: directed.weights.transposed() })
    }

    /// The edges of both graphs.
    pub fn with(&self, other: &Graph) -> Graph {
        let nodes = self.weights.height();
        let weights = SparseRows::build(nodes, nodes, |node, sums| {
            [self, other].iter().for_each(|graph| sums.add_row(graph.weights.row(node), 1.0));
        });
        Graph { weights }
    }

    /// Propagation with restart: `steps` rounds of X ← α·D⁻¹WX + (1 − α)·`start`, where W holds the weights
    /// and D the degrees. A node with no neighbours keeps its row of `start`.
    pub fn smooth(&self, start: &Matrix, steps: usize, alpha: f32) -> Matrix {
        let mut values = start.clone();
        for _ in 0..steps {
            values = self.weights.times_dense(&values);
            values.update_rows(|node, sums| {
                let degree = self.weights.row(node).sum();
                let (scale, kept) = if degree > 0.0 { (alpha / degree, 1.0 - alpha) } else { (0.0, 1.0) };
                sums.iter_mut().zip(start.row(node)).for_each(|(sum, own)| *sum = scale * *sum + kept * own);
            });
        }
        values
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_of_four_nodes_by_hand() {
        let path = Graph::new(5, vec![(0, 1, 1.0), (1, 2, 1.0), (2, 3, 1.0), (3, 4, -1.0)]);
        let start = Matrix::new(5, 1, vec![4.0, 0.0, 0.0, 0.0, 8.0]).unwrap();
        assert_eq!(path.smooth(&start, 1, 0.5).values(), [2.0, 1.0, 0.0, 0.0, 8.0]);
    }
}
