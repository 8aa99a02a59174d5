//! The comparability of a growing set of documents. Adding one costs time in its own length.

use bicorp_base::{Both, Side};
use bicorp_index::CorpusPair;

use super::measure::Measure;

/// The running sums of one measure.
pub(crate) struct IncrementalScore<'a> {
    pair: &'a CorpusPair,
    measure: Measure,
    /// How often each dictionary unit occurs, and whether the other side holds a translation of it.
    counts: Both<Vec<f64>>,
    is_translated: Both<Vec<bool>>,
    /// The weight of the translated units, and of all.
    matched: Both<f64>,
    total: Both<f64>,
}

impl<'a> IncrementalScore<'a> {
    pub fn new(pair: &'a CorpusPair, measure: Measure) -> IncrementalScore<'a> {
        let units = pair.translations.as_ref().map(|side| side.fanout.len());
        IncrementalScore {
            pair,
            measure,
            counts: units.map(|units| vec![0.0; units]),
            is_translated: units.map(|units| vec![false; units]),
            matched: Both::default(),
            total: Both::default(),
        }
    }

    pub fn add(&mut self, side: Side, document: usize) {
        let (translations, other) = (&self.pair.translations[side], side.other());
        for (unit, count) in translations.counts.row(document).iter() {
            let (unit, before) = (unit as usize, self.weight(side, unit as usize));
            if before == 0.0 {
                for &translation in translations.links.row(unit).columns {
                    if !std::mem::replace(&mut self.is_translated[other][translation as usize], true) {
                        self.matched[other] += self.weight(other, translation as usize);
                    }
                }
            }
            self.counts[side][unit] += f64::from(count);
            let gain = self.weight(side, unit) - before;
            self.total[side] += gain;
            self.matched[side] += if self.is_translated[side][unit] { gain } else { 0.0 };
        }
    }

    pub fn comparability(&self) -> f64 {
        self.measure.combine(self.matched, self.total)
    }

    fn weight(&self, side: Side, unit: usize) -> f64 {
        let count = self.counts[side][unit];
        if count == 0.0 { 0.0 } else { self.measure.weight(count, self.pair.translations[side].fanout[unit]) }
    }
}
