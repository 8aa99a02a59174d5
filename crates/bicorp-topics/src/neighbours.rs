//! Labels as numbers, and the vote of a document's nearest neighbours.

use bicorp_base::{Both, Side};
use bicorp_index::CorpusPair;
use bicorp_math::{Matrix, Scored, Top, ratio};
use rayon::prelude::*;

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
    pub fn unknown(&self, side: Side) -> Vec<usize> {
        (0..self.classes[side].len()).filter(|&document| self.classes[side][document].is_none()).collect()
    }
}

/// The class most frequent among neighbours, given best first, and its share of them. The nearer wins a tie.
pub(super) fn vote(neighbours: &[Scored], classes: &[usize]) -> Option<Scored> {
    let mut votes: foldhash::HashMap<usize, usize> = Default::default();
    neighbours.iter().for_each(|neighbour| *votes.entry(classes[neighbour.index]).or_default() += 1);
    let winner =
        neighbours.iter().rev().map(|neighbour| classes[neighbour.index]).max_by_key(|class| votes[class])?;
    Some(Scored { index: winner, score: votes[&winner] as f32 / neighbours.len() as f32 })
}

/// The share of items that their nearest `neighbours` in other folds give the wrong class.
pub fn held_out_error(similarity: &Matrix, classes: &[usize], folds: &[usize], neighbours: usize) -> f64 {
    let is_wrong = |&item: &usize| {
        let others = similarity
            .row(item)
            .iter()
            .copied()
            .enumerate()
            .filter(|(other, _)| folds[*other] != folds[item]);
        vote(&Top::of(neighbours, others), classes).is_none_or(|winner| winner.index != classes[item])
    };
    ratio((0..classes.len()).into_par_iter().filter(is_wrong).count() as f64, classes.len() as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_majority_wins_and_the_nearer_breaks_a_tie() {
        let neighbours: Vec<Scored> = (0..4).map(|index| Scored { index, score: 1.0 }).collect();
        assert_eq!(vote(&neighbours, &[7, 5, 5, 3]), Some(Scored { index: 5, score: 0.5 }));
        assert_eq!(vote(&neighbours, &[7, 5, 5, 7]).unwrap().index, 7);
        assert_eq!(vote(&[], &[]), None);
    }
}
