//! The assignment of documents to topics that each method returns.

use std::cmp::Reverse;

use bicorp_base::{Both, Side};
use bicorp_math::{group_count, members};

use crate::order::Order;

/// What a method finds, before it is described.
pub(super) struct Partition {
    pub k: usize,
    pub alpha: f32,
    /// Each document's cluster in its own language.
    pub clusters: Both<Vec<usize>>,
    /// Each document's topic.
    pub topics: Both<Vec<usize>>,
}

impl Partition {
    /// Numbers the topics from the largest down, without gaps, and gives each one's documents in `order`.
    pub fn sort_topics(&mut self, order: &Order) -> Both<Vec<Vec<usize>>> {
        let all: Vec<usize> = [&self.topics.source[..], &self.topics.target].concat();
        let sizes: Vec<usize> = members(&all, group_count(&all)).iter().map(Vec::len).collect();
        let mut sorted: Vec<usize> = (0..sizes.len()).filter(|&topic| sizes[topic] > 0).collect();
        sorted.sort_by_key(|&topic| Reverse(sizes[topic]));
        let mut numbers = vec![0; sizes.len()];
        sorted.iter().enumerate().for_each(|(number, &topic)| numbers[topic] = number);
        Both::from_fn(|side| {
            self.topics[side].iter_mut().for_each(|topic| *topic = numbers[*topic]);
            groups_in_order(order, side, &self.topics[side], sorted.len())
        })
    }
}

/// The documents of each of `count` groups in `order`, given each document's group.
pub(super) fn groups_in_order(order: &Order, side: Side, groups: &[usize], count: usize) -> Vec<Vec<usize>> {
    let mut members = vec![Vec::new(); count];
    order.documents[side].iter().for_each(|&document| members[groups[document]].push(document));
    members
}
