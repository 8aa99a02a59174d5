//! Strings that describe words or documents, as the columns of a matrix.

use std::hash::Hash;

use bicorp_base::Both;
use bicorp_math::SparseRows;
use foldhash::HashMap;

/// Item × key, with a 1 for each key that an item has; and the keys, in the order that they are first met.
pub(super) fn key_matrix<K: Clone + Eq + Hash>(items: impl Iterator<Item = Vec<K>>) -> (SparseRows, Vec<K>) {
    let (mut ids, mut keys, mut cells, mut height) = (HashMap::default(), Vec::new(), Vec::new(), 0);
    for item in items {
        for key in item {
            let id = *ids.entry(key).or_insert_with_key(|key: &K| {
                keys.push(key.clone());
                keys.len() as u32 - 1
            });
            cells.push((height, id, 1.0));
        }
        height += 1;
    }
    (SparseRows::from_cells(height as usize, keys.len(), cells), keys)
}

/// The rows before `count`, and the rest.
pub(super) fn split(rows: &SparseRows, count: usize) -> Both<SparseRows> {
    Both::new(0..count, count..rows.height()).map(|part| rows.select(&Vec::from_iter(part)))
}
