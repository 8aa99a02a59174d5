//! The parts' pairs as one result. Two parts may claim the same item, which the likelier pair then keeps.

use std::ops::Range;

use bicorp_base::{Both, Side, fingerprint};
use bicorp_index::NearCopies;
use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use crate::documents::{AlignOptions, DocumentAlignment, DocumentPair};
use crate::sentences::{MinedPair, count_kept, deduplication_key};

/// A part's pair, with the numbers of its items.
#[derive(Serialize, Deserialize)]
pub struct Claim<T> {
    pub(super) items: Both<Range<u32>>,
    pub(super) pair: T,
}

/// Likeliest first.
fn settle<T>(mut claims: Vec<Claim<T>>, probability: impl Fn(&T) -> f32) -> Vec<T> {
    claims.sort_by(|one, other| probability(&other.pair).total_cmp(&probability(&one.pair)));
    let mut taken = HashSet::default();
    claims.retain(|claim| {
        let items = || {
            Side::BOTH.into_iter().flat_map(|side| claim.items[side].clone().map(move |item| (side, item)))
        };
        let is_free = !items().any(|item| taken.contains(&item));
        taken.extend(items().filter(|_| is_free));
        is_free
    });
    claims.into_iter().map(|claim| claim.pair).collect()
}

/// The candidates of a result.
pub fn merge_sentences(claims: Vec<Claim<MinedPair>>) -> Vec<MinedPair> {
    let (mut pairs, mut seen) = (settle(claims, |pair| pair.score), HashSet::default());
    pairs.truncate(count_kept(pairs.iter().map(|pair| pair.score)));
    // A match's neighbours come into its part even if they are duplicates.
    pairs.retain(|pair| {
        seen.insert(fingerprint(&pair.sides.as_ref().map(|side| deduplication_key(&side.text))))
    });
    pairs
}

/// The result for corpora of so many `documents`.
pub fn merge_documents(
    claims: Vec<Claim<DocumentPair>>,
    documents: Both<usize>,
    options: &AlignOptions,
) -> DocumentAlignment {
    DocumentAlignment::cut(settle(claims, |pair| pair.score), &documents.map(NearCopies::none), options)
}
