//! The parts' pairs as one result. Two parts may claim the same text, which the likelier pair then keeps.

use std::collections::BTreeMap;

use bicorp_base::{Both, Side, fingerprint};
use bicorp_index::NearCopies;
use foldhash::HashSet;

use crate::documents::{AlignOptions, DocumentAlignment, DocumentPair};
use crate::sentences::{MinedPair, Mining, count_kept, deduplication_key};

/// Adds the pairs of the `others` to those of the `first` part. The result has yet to be cut.
pub fn merge_sentences<E>(
    first: Mining,
    others: impl Iterator<Item = Result<Mining, E>>,
) -> Result<Mining, E> {
    let mut merged = first;
    for part in others {
        merged.candidates.extend(part?.candidates);
    }
    let pairs = &mut merged.candidates;
    pairs.sort_by(|one, other| other.score.total_cmp(&one.score));
    pairs.truncate(count_kept(pairs.iter().map(|pair| pair.score)));
    // The end of each excerpt that is taken, by its text and its start.
    let (mut taken, mut seen) = (Both::<BTreeMap<(u128, usize), usize>>::default(), HashSet::default());
    pairs.retain(|MinedPair { sides, .. }| {
        let texts = sides.as_ref().map(|excerpt| fingerprint(&(&excerpt.id, excerpt.in_title)));
        let overlaps = |&side: &Side| {
            let (text, span) = (texts[side], &sides[side].span);
            taken[side]
                .range((text, 0)..(text, span.end))
                .next_back()
                .is_some_and(|(_, &end)| end > span.start)
        };
        let key = || fingerprint(&sides.as_ref().map(|excerpt| deduplication_key(&excerpt.text)));
        let is_new = !Side::BOTH.iter().any(overlaps) && seen.insert(key());
        for side in Side::BOTH.into_iter().filter(|_| is_new) {
            taken[side].insert((texts[side], sides[side].span.start), sides[side].span.end);
        }
        is_new
    });
    Ok(merged)
}

/// The pairs of all parts, among so many `documents`.
pub fn merge_documents(
    mut pairs: Vec<DocumentPair>,
    documents: Both<usize>,
    options: &AlignOptions,
) -> DocumentAlignment {
    pairs.sort_by(|one, other| other.score.total_cmp(&one.score));
    // A source document has its pair in one part only.
    let mut taken = HashSet::default();
    pairs.retain(|pair| taken.insert(pair.ids.target.clone()));
    DocumentAlignment::cut(pairs, &documents.map(NearCopies::none), options)
}
