//! The size, vocabulary coverage and comparability of prefixes of a ranking.

use bicorp_base::{Both, Side};
use bicorp_index::CorpusPair;
use bicorp_math::ratio;
use serde::Serialize;

use crate::comparability::{IncrementalScore, Measure, expected_sample_scores};

/// The size and comparability of some documents of each language.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Extent {
    /// Their number.
    pub documents: Both<usize>,
    /// Their tokens, stop words included.
    pub words: Both<usize>,
    /// The share of the original corpus's distinct terms that they hold, stop words aside.
    pub vocabulary: Both<f64>,
    /// Their comparability, each side taken as one text.
    pub comparability: f64,
    /// The expected score of random documents with as many tokens, since comparability rises with size alone.
    pub random_comparability: f64,
}

/// The extent of the prefix of `order` of each of the ascending `lengths`. The first `originals` documents of
/// each corpus give the vocabulary.
pub(super) fn extents(
    pair: &CorpusPair,
    measure: Measure,
    originals: Both<usize>,
    order: &[(Side, usize)],
    lengths: &[usize],
) -> Vec<Extent> {
    let mut is_missing: Both<Vec<bool>> = Both::in_parallel(|side| {
        pair.sides[side].counts.sum_of(0..originals[side]).iter().map(|&count| count > 0.0).collect()
    });
    let missing = |is_missing: &[bool]| is_missing.iter().filter(|&&is_missing| is_missing).count() as f64;
    let terms = is_missing.as_ref().map(|is_missing| missing(is_missing));
    let (mut running, mut documents, mut words) =
        (IncrementalScore::new(pair, measure), Both::<usize>::default(), Both::default());
    let extent = |&length: &usize| {
        for &(side, document) in &order[documents.source + documents.target..length] {
            running.add(side, document);
            documents[side] += 1;
            words[side] += pair.sides[side].tokens.forms(document).len();
            let present = pair.sides[side].counts.row(document).columns;
            present.iter().for_each(|&term| is_missing[side][term as usize] = false);
        }
        let vocabulary = Both::from_fn(|side| ratio(terms[side] - missing(&is_missing[side]), terms[side]));
        Extent {
            documents,
            words,
            vocabulary,
            comparability: running.comparability(),
            random_comparability: 0.0,
        }
    };
    let mut extents: Vec<Extent> = lengths.iter().map(extent).collect();
    let random = expected_sample_scores(pair, &extents.iter().map(|extent| extent.words).collect::<Vec<_>>());
    for (extent, random) in extents.iter_mut().zip(random) {
        extent.random_comparability = random.get(measure);
    }
    extents
}
