//! The size and comparability of a selection as it grows, at a cost that follows what is added.

use bicorp_base::{Both, Side};
use bicorp_index::CorpusPair;
use bicorp_math::ratio;
use serde::Serialize;

use crate::comparability::{Measure, random_part_scores};

/// The size and comparability of some documents of each language.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Extent {
    /// Their number.
    pub documents: Both<usize>,
    /// Their running words, stop words included.
    pub words: Both<usize>,
    /// The share of the original corpus's distinct terms that they hold, stop words aside.
    pub vocabulary: Both<f64>,
    /// Their comparability, each side taken as one text.
    pub comparability: f64,
    /// What as many words in random documents would score, since comparability rises with size alone.
    pub random_comparability: f64,
}

/// Documents that are added one by one.
pub(super) struct Growth<'a> {
    pair: &'a CorpusPair,
    measure: Measure,
    /// How often each dictionary unit occurs, and whether the other side holds a translation of it.
    counts: Both<Vec<f64>>,
    is_translated: Both<Vec<bool>>,
    /// The weight of the translated units, and of all.
    matched: Both<f64>,
    total: Both<f64>,
}

impl<'a> Growth<'a> {
    pub fn new(pair: &'a CorpusPair, measure: Measure) -> Growth<'a> {
        let units = pair.translations.as_ref().map(|side| side.fanout.len());
        Growth {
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

/// The extent of the first so many documents of `path`, for each of the ascending `lengths`. The first
/// `originals` documents of each corpus give the vocabulary.
pub(super) fn extents(
    pair: &CorpusPair,
    measure: Measure,
    originals: Both<usize>,
    path: &[(Side, usize)],
    lengths: &[usize],
) -> Vec<Extent> {
    let mut is_missing: Both<Vec<bool>> = Both::in_parallel(|side| {
        pair.sides[side].counts.sum_of(0..originals[side]).iter().map(|&count| count > 0.0).collect()
    });
    let missing = |is_missing: &[bool]| is_missing.iter().filter(|&&is_missing| is_missing).count() as f64;
    let terms = is_missing.as_ref().map(|is_missing| missing(is_missing));
    let (mut growth, mut documents, mut words) =
        (Growth::new(pair, measure), Both::<usize>::default(), Both::default());
    let extent = |&length: &usize| {
        for &(side, document) in &path[documents.source + documents.target..length] {
            growth.add(side, document);
            documents[side] += 1;
            words[side] += pair.sides[side].tokens.forms(document).len();
            let held = pair.sides[side].counts.row(document).columns;
            held.iter().for_each(|&term| is_missing[side][term as usize] = false);
        }
        let vocabulary = Both::from_fn(|side| ratio(terms[side] - missing(&is_missing[side]), terms[side]));
        Extent {
            documents,
            words,
            vocabulary,
            comparability: growth.comparability(),
            random_comparability: 0.0,
        }
    };
    let mut extents: Vec<Extent> = lengths.iter().map(extent).collect();
    let random = random_part_scores(pair, &extents.iter().map(|extent| extent.words).collect::<Vec<_>>());
    extents
        .iter_mut()
        .zip(random)
        .for_each(|(extent, random)| extent.random_comparability = random.get(measure));
    extents
}
