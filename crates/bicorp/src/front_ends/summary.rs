//! The parts of a summary that both front ends give.

use std::collections::BTreeMap;

use bicorp_mining::{Cut, DocumentAlignment};
use bicorp_topics::{Clustering, LabelledDocument};
use serde::Serialize;
use serde_json::{Value, json};

/// Such as `1 entry` or `2 word pairs`. The noun's plural must be regular.
pub fn counted(count: usize, noun: &str) -> String {
    match noun.strip_suffix('y') {
        _ if count == 1 => format!("1 {noun}"),
        Some(stem) => format!("{count} {stem}ies"),
        None if noun.ends_with('s') => format!("{count} {noun}es"),
        None => format!("{count} {noun}s"),
    }
}

/// Such as `40, of which 95% are expected to be right`.
pub fn accepted_note(Cut { pairs, precision, .. }: Cut) -> String {
    match pairs {
        0 => "none".into(),
        _ => format!("{pairs}, of which {:.0}% are expected to be right", 100.0 * precision),
    }
}

/// How many of the documents that had no label were given each one.
pub fn new_labels(documents: &[LabelledDocument]) -> BTreeMap<&str, usize> {
    let mut counts = BTreeMap::new();
    for document in documents.iter().filter(|document| !document.given) {
        *counts.entry(&*document.label).or_default() += 1;
    }
    counts
}

/// Topics as `--json` gives them.
pub fn clustering_json(clustering: &Clustering) -> Value {
    json_without(clustering, &["documents", "comparability"])
}

/// Document pairs as `--json` gives them.
pub fn alignment_json(alignment: &DocumentAlignment) -> Value {
    json_without(alignment, &["candidates", "dictionary"])
}

/// A result without the long lists that its files hold.
pub fn json_without(result: &impl Serialize, lists: &[&str]) -> Value {
    let mut value = json!(result);
    if let Some(fields) = value.as_object_mut() {
        fields.retain(|name, _| !lists.contains(&name.as_str()));
    }
    value
}

#[cfg(test)]
mod tests {
    use super::counted;

    #[test]
    fn only_one_is_singular() {
        assert_eq!([0, 1, 2].map(|count| counted(count, "entry")), ["0 entries", "1 entry", "2 entries"]);
        assert_eq!([1, 11].map(|count| counted(count, "word pair")), ["1 word pair", "11 word pairs"]);
        assert_eq!(counted(2, "near miss"), "2 near misses");
    }
}
