//! The sums from which every measure follows.

use bicorp_base::{Both, Side};
use bicorp_index::CorpusPair;

use super::corpora::Scores;
use super::measure::Measure;

/// The weight of a text's words, and of those that the other text translates.
#[derive(Clone, Copy, Debug, Default)]
struct Weights {
    matched: f64,
    total: f64,
}

/// One text's words, counted once each and by tf / τ.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    distinct: Weights,
    frequent: Weights,
}

impl Tally {
    /// Adds a word. `presence` and `matched` are fractions where the word, or a translation of it, is only
    /// there with some probability.
    #[inline]
    pub fn add(&mut self, presence: f64, count: f64, fanout: u32, matched: f64) {
        let weights = [presence, Measure::Va2.weight(count, fanout)];
        for (sums, weight) in [&mut self.distinct, &mut self.frequent].into_iter().zip(weights) {
            sums.total += weight;
            sums.matched += weight * matched;
        }
    }

    /// What is left when the words of `part` are taken out.
    pub fn without(self, part: Tally) -> Tally {
        let less = |all: Weights, part: Weights| Weights {
            matched: all.matched - part.matched,
            total: all.total - part.total,
        };
        Tally { distinct: less(self.distinct, part.distinct), frequent: less(self.frequent, part.frequent) }
    }

    /// What is left when the words of `part` stay but lose their translations.
    pub fn unmatching(mut self, part: Tally) -> Tally {
        self.distinct.matched -= part.distinct.total;
        self.frequent.matched -= part.frequent.total;
        self
    }

    pub fn scores(tallies: Both<Tally>) -> Scores {
        Scores::from_fn(|measure| {
            let sums =
                tallies.map(|side| if measure.weighs_frequency() { side.frequent } else { side.distinct });
            measure.combine(sums.map(|sums| sums.matched), sums.map(|sums| sums.total))
        })
    }
}

/// Two texts, as how often each dictionary unit occurs in them.
#[derive(Clone, Copy)]
pub(super) struct Texts<'a> {
    pub pair: &'a CorpusPair,
    pub counts: Both<&'a [f64]>,
}

impl<'a> Texts<'a> {
    pub fn new(pair: &'a CorpusPair, counts: &'a Both<Vec<f64>>) -> Texts<'a> {
        Texts { pair, counts: counts.as_ref().map(Vec::as_slice) }
    }

    /// The units that occur on a side, with their counts.
    pub fn units(self, side: Side) -> impl Iterator<Item = (usize, f64)> {
        self.counts[side].iter().copied().enumerate().filter(|(_, count)| *count > 0.0)
    }

    pub fn fanout(self, side: Side, unit: usize) -> u32 {
        self.pair.translations[side].fanout[unit]
    }

    /// A unit's translations that occur in the other text.
    pub fn translations(self, side: Side, unit: usize) -> impl Iterator<Item = usize> {
        let linked = self.pair.translations[side].links.row(unit).columns.iter().map(|&other| other as usize);
        linked.filter(move |&other| self.counts[side.other()][other] > 0.0)
    }

    pub fn is_matched(self, side: Side, unit: usize) -> bool {
        self.translations(side, unit).next().is_some()
    }

    pub fn tallies(self) -> Both<Tally> {
        Both::from_fn(|side| {
            let mut tally = Tally::default();
            for (unit, count) in self.units(side) {
                tally.add(1.0, count, self.fanout(side, unit), self.is_matched(side, unit).into());
            }
            tally
        })
    }
}
