//! Hash maps serialised in the order of their keys, so that the same model gives the same bytes.

use std::collections::BTreeMap;

use foldhash::HashMap;
use serde::{Serialize, Serializer};

pub(super) fn serialize<K: Ord + Serialize, V: Serialize, S: Serializer>(
    map: &HashMap<K, V>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    map.iter().collect::<BTreeMap<_, _>>().serialize(serializer)
}
