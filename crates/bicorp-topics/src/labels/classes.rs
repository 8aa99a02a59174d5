//! The documents' labels as class numbers.

use bicorp_base::{Both, Side};
use bicorp_index::CorpusPair;

/// The labels of two corpora.
pub struct Labels {
    /// The distinct labels, in alphabetical order. A class is a position in this list.
    pub names: Vec<String>,
    /// Each document's class, where it has one.
    pub classes: Both<Vec<Option<usize>>>,
}

impl Labels {
    pub fn of(pair: &CorpusPair) -> Labels {
        let labels = |side: Side| pair.sides[side].documents().iter().map(|document| document.label.as_ref());
        let names: std::collections::BTreeSet<&String> =
            Side::BOTH.into_iter().flat_map(labels).flatten().collect();
        let names: Vec<String> = names.into_iter().cloned().collect();
        let classes =
            Both::from_fn(|side| labels(side).map(|label| names.binary_search(label?).ok()).collect());
        Labels { names, classes }
    }

    /// The labelled documents of a side, and their classes.
    pub fn known(&self, side: Side) -> (Vec<usize>, Vec<usize>) {
        self.classes[side]
            .iter()
            .enumerate()
            .filter_map(|(document, class)| Some((document, (*class)?)))
            .unzip()
    }

    /// The unlabelled documents of a side.
    pub fn unlabelled(&self, side: Side) -> Vec<usize> {
        (0..self.classes[side].len()).filter(|&document| self.classes[side][document].is_none()).collect()
    }
}
