//! Two texts as bags of units. A unit is a word or phrase that the dictionary has.

use bicorp_base::{Both, Side};
use bicorp_index::CorpusPair;
use bicorp_math::ratio;

use super::sums::WeightSums;

/// Two texts, as how often each dictionary unit occurs in them.
#[derive(Clone, Copy)]
pub(super) struct TextPair<'a> {
    pub pair: &'a CorpusPair,
    pub counts: Both<&'a [f64]>,
}

impl<'a> TextPair<'a> {
    pub fn new(pair: &'a CorpusPair, counts: &'a Both<Vec<f64>>) -> TextPair<'a> {
        TextPair { pair, counts: counts.as_ref().map(Vec::as_slice) }
    }

    /// The units that occur on a side, with their counts.
    pub fn units(self, side: Side) -> impl Iterator<Item = (usize, f64)> {
        self.counts[side].iter().copied().enumerate().filter(|(_, count)| *count > 0.0)
    }

    /// τ: a unit's number of translations in the whole dictionary.
    pub fn fanout(self, side: Side, unit: usize) -> u32 {
        self.pair.translations[side].fanout[unit]
    }

    /// A unit's translations that occur in the other text.
    pub fn translations(self, side: Side, unit: usize) -> impl Iterator<Item = usize> {
        let linked = self.pair.translations[side].links.row(unit).columns.iter().map(|&other| other as usize);
        linked.filter(move |&other| self.counts[side.other()][other] > 0.0)
    }

    /// Whether the other text has a translation of a unit.
    pub fn is_matched(self, side: Side, unit: usize) -> bool {
        self.translations(side, unit).next().is_some()
    }

    /// The share of the units' occurrences, in both texts, that the other text has a translation of.
    pub fn translated_tokens(self) -> f64 {
        let (mut matched, mut total) = (0.0, 0.0);
        for side in Side::BOTH {
            for (unit, count) in self.units(side) {
                total += count;
                matched += if self.is_matched(side, unit) { count } else { 0.0 };
            }
        }
        ratio(matched, total)
    }

    pub fn weight_sums(self) -> Both<WeightSums> {
        Both::from_fn(|side| {
            let mut sums = WeightSums::default();
            for (unit, count) in self.units(side) {
                sums.add(1.0, count, self.fanout(side, unit), self.is_matched(side, unit).into());
            }
            sums
        })
    }
}
