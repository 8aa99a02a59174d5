//! From links between positions to translations between words.

use std::collections::BTreeMap;

use bicorp_base::{Both, Side};
use foldhash::HashMap;

/// Two words that were linked.
#[derive(Debug, PartialEq)]
pub(crate) struct LinkedWords {
    pub words: Both<u32>,
    /// How often.
    pub links: u32,
    /// The geometric mean of the shares of each word's occurrences that were linked to the other.
    pub weight: f32,
}

/// Every two words that the `links` of some of the `pairs` join, in the order of their ids.
pub(crate) fn linked_words(pairs: &[Both<Vec<u32>>], links: &[Vec<Both<usize>>]) -> Vec<LinkedWords> {
    let (mut counts, mut occurrences) = (BTreeMap::new(), Both::<HashMap<u32, u32>>::default());
    for (pair, links) in pairs.iter().zip(links) {
        for link in links {
            *counts.entry(Both::from_fn(|side| pair[side][link[side]])).or_insert(0) += 1;
        }
        for side in Side::BOTH {
            pair[side].iter().for_each(|&word| *occurrences[side].entry(word).or_default() += 1);
        }
    }
    let with_weight = |(words, links): (Both<u32>, u32)| {
        // One occurrence can have two links to the same word.
        let shares = Side::BOTH.map(|side| (links as f32 / occurrences[side][&words[side]] as f32).min(1.0));
        LinkedWords { words, links, weight: (shares[0] * shares[1]).sqrt() }
    };
    counts.into_iter().map(with_weight).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_weight_is_the_mean_share_of_occurrences() {
        let pairs = [Both::new(vec![7, 7, 7], vec![3]), Both::new(vec![7], vec![4])];
        let found = linked_words(&pairs, &[vec![Both::new(2, 0)], vec![]]);
        assert_eq!(found, [LinkedWords { words: Both::new(7, 3), links: 1, weight: 0.5 }]);
    }
}
