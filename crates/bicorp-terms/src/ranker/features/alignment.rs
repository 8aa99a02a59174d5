//! Aligns the parts of two terms one to one, and tells how much of each is accounted for.

use bicorp_base::{Both, Side};
use bicorp_math::ratio;

use crate::ranker::parameters::COMPOSITION;
use crate::ranker::pieces::{CELLS_PER_WORD, Cells};

/// Parts of two terms that translate each other.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub cells: Both<Cells>,
    pub strength: f32,
}

impl Link {
    /// The source counts double, so that `Daten` and `Quelle` together beat a link to all of `Datenquelle`.
    fn worth(&self) -> f32 {
        self.strength * (2 * self.cells.source.count_ones() + self.cells.target.count_ones()) as f32
    }
}

/// How well two expressions translate each other's parts.
#[derive(Debug, Default)]
pub(super) struct Coverage {
    /// From 0 to 1: the mean over the words of each,
    pub means: Both<f32>,
    /// and the worst word.
    pub mins: Both<f32>,
    /// How many words of each are not accounted for. One with a weak link counts in part.
    pub left_over: Both<f32>,
    /// 1 if the first and last parts keep their order, −1 if they reverse it, and 0 if they are in one word.
    pub order: f32,
    /// The same if they are in one word of the target.
    pub compound_order: f32,
    /// The target's word that translates the first part.
    pub first_translation: usize,
}

impl Coverage {
    /// The coverage by the best of some links that do not overlap, given each term's number of words.
    pub fn new(mut links: Vec<Link>, words: Both<usize>) -> Coverage {
        if links.is_empty() {
            return Coverage { left_over: words.map(|words| words as f32), ..Coverage::default() };
        }
        links.sort_by(|one, other| other.strength.total_cmp(&one.strength));
        links.truncate(COMPOSITION.max_links);
        let chosen = best_subset(&links, Both::default()).1;
        let mut bits = (0..).map(|at| chosen >> at & 1 == 1);
        links.retain(|_| bits.next() == Some(true));

        let mut coverage = Coverage { mins: Both::new(1.0, 1.0), ..Coverage::default() };
        for side in Side::BOTH {
            for word in 0..words[side] {
                let (share, strength) = cover(&links, side, word);
                coverage.means[side] += share * strength / words[side] as f32;
                coverage.mins[side] = coverage.mins[side].min(share * strength);
                coverage.left_over[side] += 1.0 - share * (strength / COMPOSITION.sure_strength).min(1.0);
            }
        }
        links.sort_by_key(|link| link.cells.source);
        let [first, last] = [links[0], links[links.len() - 1]].map(|link| link.cells.target);
        let order = (last.cmp(&first) as i8 as f32) * coverage.min().sqrt();
        let [first, last] = [first, last].map(|cells| cells.trailing_zeros() as usize / CELLS_PER_WORD);
        coverage.first_translation = first;
        *if first == last { &mut coverage.compound_order } else { &mut coverage.order } = order;
        coverage
    }

    pub fn min(&self) -> f32 {
        self.mins.source.min(self.mins.target)
    }

    pub fn total(&self) -> f32 {
        self.means.source + self.means.target + self.min()
    }

    /// From 1 if every word on one side is accounted for, to 0 if one is not.
    pub fn completeness(&self, side: Side) -> f32 {
        (1.0 - self.left_over[side]).max(0.0)
    }
}

/// The worth of the best links that overlap neither each other nor the `taken` cells, and a bit for each of them.
fn best_subset(links: &[Link], taken: Both<Cells>) -> (f32, u32) {
    let Some((link, rest)) = links.split_first() else { return (0.0, 0) };
    let without = best_subset(rest, taken);
    if Side::BOTH.iter().all(|&side| link.cells[side] & taken[side] == 0) {
        let with = best_subset(rest, Both::from_fn(|side| taken[side] | link.cells[side]));
        if with.0 + link.worth() >= without.0 {
            return (with.0 + link.worth(), with.1 << 1 | 1);
        }
    }
    (without.0, without.1 << 1)
}

/// How much of a word the links cover, from 0 to 1, and their mean strength there.
fn cover(links: &[Link], side: Side, word: usize) -> (f32, f32) {
    let (mut cells, mut strengths) = (0.0, 0.0);
    for link in links {
        let inside = link.cells[side].checked_shr((CELLS_PER_WORD * word) as u32).unwrap_or_default() as u8;
        cells += inside.count_ones() as f32;
        strengths += inside.count_ones() as f32 * link.strength;
    }
    let share = cells / CELLS_PER_WORD as f32 / COMPOSITION.whole_share;
    (share.min(1.0).powi(2), ratio(strengths, cells))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn link(source: Cells, target: Cells, strength: f32) -> Link {
        Link { cells: Both::new(source, target), strength }
    }

    #[test]
    fn a_word_translates_one_part_only() {
        let coverage = Coverage::new(vec![link(0xff, 0xff, 0.5), link(0xff00, 0xff, 1.0)], Both::new(2, 1));
        assert_eq!((coverage.means, coverage.left_over), (Both::new(0.5, 1.0), Both::new(1.0, 0.0)));
    }

    #[test]
    fn the_pieces_of_a_compound_beat_one_link_to_all_of_it() {
        let links = vec![link(0xff00, 0xff, 1.0), link(0xff, 0x0f, 1.0), link(0xff00, 0xe0, 1.0)];
        let coverage = Coverage::new(links, Both::new(2, 1));
        assert_eq!((coverage.min(), coverage.order, coverage.compound_order), (1.0, 0.0, 1.0));
    }
}
