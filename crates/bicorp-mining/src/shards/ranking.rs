//! From a sweep's pairs to the shortlist. The pairs are ranked for one source shard at a time, and then for one
//! target shard at a time, so that no step holds them all.

use std::collections::BTreeMap;

use bicorp_base::{Both, Side, fingerprint};
use serde::{Deserialize, Serialize};

use super::parameters::SELECTION;
use super::sweep::SweptPair;

/// One of a source item's best pairs. The very best has the item's rivals.
#[derive(Serialize, Deserialize)]
pub struct RankedPair {
    pub pair: SweptPair,
    rivals: Option<Rivals>,
}

/// An item's next best partners, and their mean score.
#[derive(Serialize, Deserialize)]
struct Rivals {
    items: Vec<u32>,
    score: f32,
}

impl Rivals {
    /// The items of one side in some pairs, which are best first.
    fn among(pairs: impl Iterator<Item = SweptPair> + Clone, side: Side) -> Rivals {
        let total: f32 = pairs.clone().take(SELECTION.rivals).map(|pair| pair.score).sum();
        let items = pairs.take(SELECTION.rivals_in_part).map(|pair| pair.items[side]).collect();
        Rivals { items, score: total / SELECTION.rivals as f32 }
    }
}

/// A pair that is the best of both its items.
#[derive(Serialize, Deserialize)]
pub struct SweptMatch {
    items: Both<u32>,
    /// In steps.
    margin: i32,
    /// On each side, the items that came next.
    rivals: Both<Vec<u32>>,
}

/// Orders by one side's item, and then best first.
fn order(pair: &SweptPair, side: Side) -> (u32, u32, u32) {
    // Positive floats sort as their bits do.
    (pair.items[side], !pair.score.to_bits(), pair.items[side.other()])
}

/// The best pairs of each source item, given all that it has.
pub fn rank_by_source(mut pairs: Vec<SweptPair>) -> Vec<RankedPair> {
    pairs.sort_unstable_by_key(|pair| order(pair, Side::Source));
    // Two items that share several search words are found by each.
    pairs.dedup_by_key(|pair| pair.items);
    let mut ranked = Vec::new();
    for own in pairs.chunk_by(|one, next| one.items.source == next.items.source) {
        let rivals = own[1..].iter().copied();
        ranked.push(RankedPair { pair: own[0], rivals: Some(Rivals::among(rivals.clone(), Side::Target)) });
        ranked.extend(rivals.take(SELECTION.rivals).map(|pair| RankedPair { pair, rivals: None }));
    }
    ranked
}

/// The matches of some target items, given their ranked pairs from each source shard.
pub fn matches<E>(shards: impl Iterator<Item = Result<Vec<RankedPair>, E>>) -> Result<Vec<SweptMatch>, E> {
    let (mut ranked, mut kept) = (Vec::new(), 0);
    for pairs in shards {
        ranked.extend(pairs?);
        // A small target corpus gets the pairs of all source items, which would not fit.
        if ranked.len() > 2 * kept {
            keep_best_of_each_target(&mut ranked);
            kept = ranked.len();
        }
    }
    keep_best_of_each_target(&mut ranked);
    let of_target = |own: &[RankedPair]| {
        let (pair, targets) = (own[0].pair, own[0].rivals.as_ref()?);
        let sources = Rivals::among(own[1..].iter().map(|one| one.pair), Side::Source);
        let margin = pair.score - SELECTION.rival_weight * (sources.score + targets.score) / 2.0;
        let rivals = Both::new(sources.items, targets.items.clone());
        Some(SweptMatch { items: pair.items, margin: (margin * SELECTION.steps) as i32, rivals })
    };
    Ok(ranked
        .chunk_by(|one, next| one.pair.items.target == next.pair.items.target)
        .filter_map(of_target)
        .collect())
}

fn keep_best_of_each_target(ranked: &mut Vec<RankedPair>) {
    ranked.sort_unstable_by_key(|one| order(&one.pair, Side::Target));
    let (mut last, mut rank) = (None, 0);
    ranked.retain(|one| {
        let target = Some(one.pair.items.target);
        rank = if std::mem::replace(&mut last, target) == target { rank + 1 } else { 0 };
        rank <= SELECTION.rivals
    });
}

/// How many matches have each margin.
#[derive(Default, Serialize, Deserialize)]
pub struct Margins(BTreeMap<i32, usize>);

impl Margins {
    pub fn of(matches: &[SweptMatch]) -> Margins {
        let mut margins = Margins::default();
        matches.iter().for_each(|matched| *margins.0.entry(matched.margin).or_default() += 1);
        margins
    }

    pub fn add(&mut self, other: Margins) {
        other.0.into_iter().for_each(|(margin, count)| *self.0.entry(margin).or_default() += count);
    }

    /// The best matches, about `size` of them in parts of about `part_size`.
    pub fn shortlist(&self, size: usize, part_size: usize) -> Shortlist {
        let mut shortlist = Shortlist { min_margin: 0, matches: 0, parts: 0, has_all: true };
        for (&margin, count) in self.0.iter().rev() {
            if shortlist.matches < size {
                (shortlist.matches, shortlist.min_margin) = (shortlist.matches + count, margin);
            } else {
                shortlist.has_all = false;
            }
        }
        Shortlist { parts: ((shortlist.matches + part_size / 2) / part_size).max(1), ..shortlist }
    }
}

/// The matches from some margin up.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Shortlist {
    min_margin: i32,
    pub matches: usize,
    pub parts: usize,
    has_all: bool,
}

/// An item that a part needs the text of.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Wanted {
    pub part: usize,
    pub item: u32,
    /// Or else it is a rival.
    pub is_matched: bool,
}

impl Shortlist {
    /// The size to try next, if so many of one part's pairs were accepted that more may lie below the shortlist.
    pub fn larger_size(self, accepted: usize) -> Option<usize> {
        let is_crowded = accepted * self.parts * SELECTION.per_accepted > self.matches;
        (is_crowded && !self.has_all).then_some(self.matches * SELECTION.growth)
    }

    /// The part that reports a source item's pair. Each part is a random sample of the shortlist.
    pub(super) fn part_of(source: u32, parts: usize) -> usize {
        (fingerprint(&(source / SELECTION.run)) % parts as u128) as usize
    }

    /// The items of one side that the shortlisted among some matches need.
    pub fn wanted(self, matches: &[SweptMatch], side: Side) -> Vec<Wanted> {
        let mut wanted = Vec::new();
        for matched in matches.iter().filter(|matched| matched.margin >= self.min_margin) {
            let part = Shortlist::part_of(matched.items.source, self.parts);
            wanted.push(Wanted { part, item: matched.items[side], is_matched: true });
            wanted.extend(matched.rivals[side].iter().map(|&item| Wanted { part, item, is_matched: false }));
        }
        wanted
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matches_of(pairs: &[(u32, u32, f32)]) -> Vec<SweptMatch> {
        let swept = |&(source, target, score)| SweptPair { items: Both::new(source, target), score };
        matches([Ok::<_, ()>(rank_by_source(pairs.iter().map(swept).collect()))].into_iter()).unwrap()
    }

    #[test]
    fn a_match_is_best_on_both_sides_and_its_rivals_lower_its_margin() {
        let found =
            matches_of(&[(0, 0, 9.0), (0, 0, 9.0), (0, 1, 6.0), (1, 1, 3.0), (2, 0, 6.0), (3, 3, 1.0)]);
        let found: Vec<_> = found.into_iter().map(|one| (one.items, one.margin, one.rivals)).collect();
        let steps = |margin: f32| (margin * SELECTION.steps) as i32;
        let first = (Both::new(0, 0), steps(9.0 - SELECTION.rival_weight * 2.0), Both::new(vec![2], vec![1]));
        assert_eq!(found, [first, (Both::new(3, 3), steps(1.0), Both::default())]);
    }

    #[test]
    fn a_shortlist_grows_while_much_of_it_is_accepted() {
        let pairs: Vec<_> = (0..1000).map(|at| (at, at, 1.0 + at as f32)).collect();
        let margins = Margins::of(&matches_of(&pairs));
        let first = margins.shortlist(200, 100);
        assert_eq!((first.matches, first.parts), (200, 2));
        assert_eq!([first.larger_size(30), first.larger_size(40)], [None, Some(800)]);
        assert_eq!(margins.shortlist(3200, 100).larger_size(100), None);
        assert_eq!(Margins::default().shortlist(200, 100).larger_size(100), None);
    }
}
