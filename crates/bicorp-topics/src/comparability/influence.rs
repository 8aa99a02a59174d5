//! What each document does to the scores of the whole: all the leave-one-out scores in one pass.

use bicorp_base::{Both, Side};
use rayon::prelude::*;

use super::corpora::Scores;
use super::tally::{Tally, Texts};

/// Which documents hold a word, or any of several.
#[derive(Clone, Copy, PartialEq)]
enum Holders {
    None,
    Only(u32),
    Several,
}

impl Holders {
    fn and(self, other: Holders) -> Holders {
        match (self, other) {
            (Holders::None, holders) | (holders, Holders::None) => holders,
            _ if self == other => self,
            _ => Holders::Several,
        }
    }
}

/// For each document of a side, the scores of the whole corpora without it.
pub(super) fn scores_without_each(whole: Texts, side: Side) -> Vec<Scores> {
    let (documents, other) = (&whole.pair.translations[side].counts, side.other());
    let mut holders = vec![Holders::None; documents.width()];
    for (document, row) in (0..).zip(documents.rows()) {
        for &unit in row.columns {
            holders[unit as usize] = holders[unit as usize].and(Holders::Only(document));
        }
    }

    // A document takes with it its own words, and the match of each word that it alone translates.
    let mut orphans = vec![Tally::default(); documents.height()];
    for (unit, count) in whole.units(other) {
        let translators = whole.translations(other, unit).map(|own| holders[own]);
        if let Holders::Only(document) = translators.fold(Holders::None, Holders::and) {
            orphans[document as usize].add(1.0, count, whole.fanout(other, unit), 0.0);
        }
    }
    let is_matched: Vec<bool> = (0..documents.width()).map(|unit| whole.is_matched(side, unit)).collect();
    let tallies = whole.tallies();
    let without = |(document, orphans): (usize, Tally)| {
        let mut own = Tally::default();
        for (unit, count) in documents.row(document).iter().map(|(unit, count)| (unit as usize, count)) {
            let is_sole = holders[unit] != Holders::Several;
            own.add(is_sole.into(), count.into(), whole.fanout(side, unit), is_matched[unit].into());
        }
        Tally::scores(Both::from_fn(|of| {
            if of == side { tallies[side].without(own) } else { tallies[other].unmatching(orphans) }
        }))
    };
    orphans.into_par_iter().enumerate().map(without).collect()
}
