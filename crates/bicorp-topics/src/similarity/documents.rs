//! Mixed similarity between the documents of one language, from vectors and never from a stored matrix.
//!
//! Native similarity is the cosine of tf-idf vectors, or of the user's own. Induced similarity is the cosine of
//! rows of the comparability matrix, which a sample of its columns estimates well.

use std::ops::Range;

use bicorp_base::{Result, Side, check_fraction, check_positive};
use bicorp_index::CorpusPair;
use bicorp_math::neighbours::{self, PrunedIndex};
use bicorp_math::random::{sample, seeded};
use bicorp_math::{Matrix, Products, Scored, SparseRows, Top, dot, in_shares};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::comparability::{Measure, document_matrix};

/// A matrix of so many documents a side takes 100 MB, and about a second.
const EXACT_LIMIT: usize = 5000;

/// Columns of the comparability matrix that stand for all of them on large input.
const LANDMARKS: usize = 512;

/// The pruned search: documents kept for a term, terms of a query, and candidates scored in full.
const LONGEST_POSTING: usize = 150;
const QUERY_TERMS: usize = 40;
const CANDIDATES: usize = 60;

/// How similarity is computed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SimilarityOptions {
    /// The comparability measure.
    pub measure: Measure,
    /// The weight of induced similarity, from 0 to 1. Without it, `cluster` and `classify` choose one.
    pub alpha: Option<f32>,
    /// The seed of every random choice.
    pub seed: u64,
    /// The most documents a side that are compared exactly, each with each.
    pub exact_limit: usize,
}

impl Default for SimilarityOptions {
    fn default() -> Self {
        SimilarityOptions { measure: Measure::default(), alpha: None, seed: 0, exact_limit: EXACT_LIMIT }
    }
}

impl SimilarityOptions {
    /// The α of commands that do not choose it from the data.
    #[doc(hidden)]
    pub const PLAIN_ALPHA: f32 = 0.5;

    /// Checks the values, which callers may want done before reading any input.
    ///
    /// # Errors
    /// If one is outside its range.
    pub fn validate(&self) -> Result<()> {
        check_positive("the exact limit", self.exact_limit)?;
        self.alpha.map_or(Ok(()), |alpha| check_fraction("alpha", alpha))
    }

    pub(crate) fn computation(&self, pair: &CorpusPair) -> Computation {
        let sizes = pair.sizes();
        if sizes.source.max(sizes.target) <= self.exact_limit {
            Computation::Exact
        } else {
            Computation::Sampled
        }
    }
}

/// Which path a result took.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Computation {
    /// Every document was compared with every other.
    Exact,
    /// Samples and a pruned search kept the cost linear.
    Sampled,
}

/// Documents as two unit vectors each, whose dot products are their native and induced similarities.
#[derive(Clone)]
pub struct Similarity {
    pub native: SparseRows,
    /// The user's vectors, which leave `native` only the search for candidates.
    pub given: Option<Matrix>,
    pub induced: Matrix,
}

impl Similarity {
    /// A side's documents, with no induced part.
    pub fn native(pair: &CorpusPair, side: Side) -> Similarity {
        Similarity::with_rows(pair, side, Matrix::zeros(pair.sides[side].len(), 0))
    }

    /// A side's documents, given their rows of the comparability.
    pub fn with_rows(pair: &CorpusPair, side: Side, comparability: Matrix) -> Similarity {
        let (native, induced) = rayon::join(|| pair.sides[side].tf_idf(), || comparability.normalized());
        Similarity { native, given: pair.sides[side].vectors.clone(), induced }
    }

    /// A side's documents, by the path that the size of the input calls for.
    pub fn new(pair: &CorpusPair, side: Side, options: &SimilarityOptions) -> Similarity {
        let sizes = pair.sizes();
        let rows: Vec<usize> = (0..sizes[side]).collect();
        if options.computation(pair) == Computation::Sampled {
            return Similarity::by_landmarks(pair, side, &rows, pair.sides[side].tf_idf(), options);
        }
        let columns: Vec<usize> = (0..sizes[side.other()]).collect();
        Similarity::with_rows(pair, side, document_matrix(pair, options.measure, side, &rows, &columns))
    }

    /// Some documents, given their `native` vectors, with induced ones from a sample of the other side.
    pub fn by_landmarks(
        pair: &CorpusPair,
        side: Side,
        documents: &[usize],
        native: SparseRows,
        options: &SimilarityOptions,
    ) -> Similarity {
        let columns = sample(pair.sizes()[side.other()], LANDMARKS, &mut seeded(options.seed, side as u64));
        Similarity {
            native,
            given: pair.sides[side].vectors.as_ref().map(|vectors| vectors.select(documents)),
            induced: document_matrix(pair, options.measure, side, documents, &columns).normalized(),
        }
    }

    pub fn len(&self) -> usize {
        self.native.height()
    }

    pub fn select(&self, documents: &[usize]) -> Similarity {
        let given = self.given.as_ref().map(|vectors| vectors.select(documents));
        Similarity { native: self.native.select(documents), given, induced: self.induced.select(documents) }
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
        path: Computation,
    ) -> Vec<Vec<Scored>> {
        if path == Computation::Exact {
            let mixed = self.mixed(references, alpha);
            return neighbours::exact(self.len(), references.len(), count, |rows, block| {
                mixed.add(rows, block)
            });
        }
        let index = PrunedIndex::new(&references.native, LONGEST_POSTING);
        let scratch = || (index.accumulator(), vec![0.0; self.native.width()]);
        in_shares((0..self.len()).into_par_iter())
            .map_init(scratch, |(sums, query), document| {
                let terms = self.native.row(document);
                let candidates = index.candidates(terms, QUERY_TERMS, CANDIDATES.max(2 * count), sums);
                terms.iter().for_each(|(term, weight)| query[term as usize] = weight);
                let mixed = |other: usize| {
                    let induced = dot(self.induced.row(document), references.induced.row(other));
                    let native = match (&self.given, &references.given) {
                        (Some(own), Some(others)) => dot(own.row(document), others.row(other)),
                        _ => references.native.row(other).dot(query),
                    };
                    (other, alpha * induced + (1.0 - alpha) * native)
                };
                let best = Top::of(count, candidates.iter().map(|candidate| mixed(candidate.index)));
                terms.columns.iter().for_each(|&term| query[term as usize] = 0.0);
                best
            })
            .collect()
    }

    /// The mixed similarity of these documents with `others`, ready to be computed.
    pub fn mixed<'a>(&'a self, others: &'a Similarity, alpha: f32) -> Mixed<'a> {
        let native = match (&self.given, &others.given) {
            (Some(own), Some(others)) => Native::Given(own, others),
            _ => Native::Words(Products::new(&self.native, &others.native)),
        };
        Mixed { native, induced: (&self.induced, &others.induced), alpha }
    }
}

/// The mixed similarity of two sets of documents, a block of rows at a time.
pub struct Mixed<'a> {
    native: Native<'a>,
    induced: (&'a Matrix, &'a Matrix),
    alpha: f32,
}

enum Native<'a> {
    Words(Products<'a>),
    Given(&'a Matrix, &'a Matrix),
}

impl Mixed<'_> {
    /// Adds the similarities of some rows to `block`.
    pub fn add(&self, rows: Range<usize>, block: &mut [f32]) {
        self.add_first(rows, self.induced.1.height(), block);
    }

    /// The same for only the first `count` columns.
    pub fn add_first(&self, rows: Range<usize>, count: usize, block: &mut [f32]) {
        self.induced.0.add_products(rows.clone(), self.induced.1, count, self.alpha, block);
        match &self.native {
            Native::Words(products) => products.add_first(rows, count, 1.0 - self.alpha, block),
            Native::Given(own, others) => own.add_products(rows, others, count, 1.0 - self.alpha, block),
        }
    }
}

/// The cosine of every row with every other; 0 with a zero row.
pub(super) fn cosines(rows: Matrix) -> Matrix {
    let unit = rows.normalized();
    Matrix::symmetric(unit.height(), |rows, block| {
        unit.add_products(rows.clone(), &unit, rows.end, 1.0, block)
    })
}
