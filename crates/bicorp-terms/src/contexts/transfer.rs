//! How a context vector crosses into the other language.

use bicorp_base::Both;
use bicorp_math::{SparseRows, Top, ratio};

use crate::index::Index;

/// Rounds of scaling rows and columns in turn; the weights have settled by then.
const BALANCING_ROUNDS: usize = 20;
/// Lets a word keep back what its translations cannot take. It is the root of a share of 1 in 10,000.
const SLACK: f32 = 0.01;

/// What a context word with several translations gives to each.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Transfer {
    /// Its whole weight to all.
    All,
    /// Its whole weight to the most frequent.
    Commonest,
    /// Shares under which each word of both corpora is about as frequent as its translations together.
    /// They pick the senses that the corpora use.
    Balanced,
}

pub(crate) struct Bridge {
    /// Source term × target term.
    pub weights: SparseRows,
    is_reached: Vec<bool>,
}

impl Bridge {
    pub fn new(seeds: &SparseRows, transfer: Transfer, sides: &Both<Index>) -> Bridge {
        let shares = sides.as_ref().map(Index::term_shares);
        let weights = match transfer {
            Transfer::All => seeds.map(|_, _| 1.0),
            Transfer::Commonest => SparseRows::build(seeds.height(), seeds.width(), |term, kept| {
                let frequencies =
                    seeds.row(term).iter().map(|(to, _)| (to as usize, shares.target[to as usize]));
                Top::of(1, frequencies).iter().for_each(|best| kept.add(best.index as u32, 1.0));
            }),
            Transfer::Balanced => balanced(seeds, &shares),
        };
        Bridge { is_reached: weights.column_counts().iter().map(|&count| count > 0).collect(), weights }
    }

    /// Source vectors in the target's columns. Each run of columns crosses by itself.
    pub fn carry(&self, vectors: &SparseRows) -> SparseRows {
        let (from, to) = (self.weights.height(), self.weights.width());
        SparseRows::build(vectors.height(), vectors.width() / from * to, |row, sums| {
            for (column, value) in vectors.row(row).iter() {
                let (run, term) = (column as usize / from, column as usize % from);
                self.weights
                    .row(term)
                    .iter()
                    .for_each(|(term, weight)| sums.add((run * to) as u32 + term, value * weight));
            }
        })
    }

    /// Target vectors without the columns that no source word leads to.
    pub fn restrict(&self, vectors: &SparseRows) -> SparseRows {
        vectors.map(|column, value| if self.is_reached[column % self.is_reached.len()] { value } else { 0.0 })
    }
}

/// Sinkhorn's scaling, with slack, of the seeds to the words' frequencies.
fn balanced(seeds: &SparseRows, shares: &Both<Vec<f32>>) -> SparseRows {
    let scales = |links: &SparseRows, shares: &[f32], other: &[f32]| -> Vec<f32> {
        links.rows().zip(shares).map(|(row, share)| share / (row.dot(other) + SLACK)).collect()
    };
    let (reverse, mut rows, mut columns) = (seeds.transposed(), Vec::new(), vec![1.0; seeds.width()]);
    for _ in 0..BALANCING_ROUNDS {
        rows = scales(seeds, &shares.source, &columns);
        columns = scales(&reverse, &shares.target, &rows);
    }
    let mut weights = seeds.clone();
    weights.update_rows(|from, terms, values| {
        for (&to, value) in terms.iter().zip(values) {
            let joint = rows[from] * *value * columns[to as usize];
            *value = ratio(joint, (shares.source[from] * shares.target[to as usize]).sqrt()).sqrt();
        }
    });
    weights
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::Problem;
    use crate::test_pair;

    #[test]
    fn transfers_share_out_an_ambiguous_word() {
        // B is the more frequent, but b accounts for it.
        let pair = test_pair(&["a b b b"], &["A B B B"], &[("a", "A"), ("a", "B"), ("b", "B")]);
        let problem = Problem::new(&pair, &[], &[], Default::default());
        let carried = |transfer| {
            let a = SparseRows::from_cells(1, 2, vec![(0, 0, 2.0)]);
            Bridge::new(&problem.seeds(), transfer, &problem.sides)
                .carry(&a)
                .row(0)
                .iter()
                .collect::<Vec<_>>()
        };
        assert_eq!(carried(Transfer::All), [(0, 2.0), (1, 2.0)]);
        assert_eq!(carried(Transfer::Commonest), [(1, 2.0)]);
        let balanced = carried(Transfer::Balanced);
        assert!(balanced[0].1 > 3.0 * balanced[1].1, "{balanced:?}");
    }
}
