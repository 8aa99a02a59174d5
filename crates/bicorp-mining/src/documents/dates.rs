//! Which documents are near each other in time.

use std::collections::BTreeMap;

use bicorp_base::{Both, Result, Side};
use bicorp_index::CorpusPair;
use rayon::prelude::*;

use super::calendar::days;
use super::space::Space;

pub(super) struct Window {
    /// Each document's day, where it has one.
    days: Both<Vec<Option<i64>>>,
    width: i64,
}

impl Window {
    pub fn new(pair: &CorpusPair, width: u32) -> Result<Window> {
        Ok(Window::of_days(Both::from_fn(|side| days(pair.corpus(side))).transpose()?, width))
    }

    pub fn of_days(days: Both<Vec<Option<i64>>>, width: u32) -> Window {
        Window { days, width: width.into() }
    }

    /// Each dated document's most similar among those near it in time. Over a long time, stories that recur would
    /// crowd out the one of the right day. Every copy searches, as each has its own date.
    pub fn search(&self, space: &Space) -> Vec<Both<usize>> {
        let search = |side: Side| -> Vec<_> {
            self.periods(side).par_iter().flat_map_iter(|period| space.search(side, period)).collect()
        };
        Side::BOTH.map(search).concat()
    }

    pub fn allows(&self, documents: Both<usize>) -> bool {
        let days = self.days.source[documents.source].zip(self.days.target[documents.target]);
        days.is_none_or(|(source, target)| (source - target).abs() <= self.width)
    }

    /// One side's dated documents in short periods, each with the other's that are within reach of it.
    fn periods(&self, side: Side) -> Vec<Both<Vec<usize>>> {
        let by_day = self.days.as_ref().map(|days| {
            let mut by_day: BTreeMap<i64, Vec<usize>> = BTreeMap::new();
            days.iter().enumerate().for_each(|(document, day)| {
                day.iter().for_each(|&day| by_day.entry(day).or_default().push(document))
            });
            by_day
        });
        let days: Vec<i64> = by_day[side].keys().copied().collect();
        let period = |days: &[i64]| {
            Both::from_fn(|of| {
                let reach = if of == side { 0 } else { self.width };
                by_day[of]
                    .range(days[0] - reach..=days[days.len() - 1] + reach)
                    .flat_map(|day| day.1)
                    .copied()
                    .collect()
            })
        };
        days.chunk_by(|one, next| one.div_euclid(self.width + 1) == next.div_euclid(self.width + 1))
            .map(period)
            .collect()
    }
}
