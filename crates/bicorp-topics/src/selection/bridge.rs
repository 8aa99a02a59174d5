//! Documents as weighted terms, and a way to carry such weights into the other language.

use bicorp_base::Both;
use bicorp_index::CorpusPair;
use bicorp_math::SparseRows;

pub(super) struct Bridge {
    /// Document × term, each row at length 1.
    pub vectors: Both<SparseRows>,
    /// Term × the other side's terms.
    pub across: Both<SparseRows>,
}

impl Bridge {
    pub fn new(pair: &CorpusPair) -> Bridge {
        let vectors = Both::in_parallel(|side| {
            let collection = &pair.sides[side];
            collection.subject_vectors(&(0..collection.len()).collect::<Vec<_>>(), &collection.salience())
        });
        Bridge { vectors, across: pair.bridge() }
    }
}
