//! Weighted translations of keys.

use foldhash::HashMap;

use super::passage::Key;

/// For each key, keys of the other language with weights.
pub(super) type Table = HashMap<Key, Vec<(Key, f32)>>;

/// Sums the weights of equal keys and keeps the `count` heaviest.
pub(super) fn keep_heaviest(row: &mut Vec<(Key, f32)>, count: usize) {
    row.sort_by_key(|&(key, _)| key);
    row.dedup_by(|next, kept| {
        kept.1 += if next.0 == kept.0 { next.1 } else { 0.0 };
        next.0 == kept.0
    });
    row.sort_by(|one, other| other.1.total_cmp(&one.1));
    row.truncate(count);
}
