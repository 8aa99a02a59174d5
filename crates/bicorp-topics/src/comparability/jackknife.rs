//! The jackknife: the scores of two corpora with each document left out, all in one pass.

use bicorp_base::{Both, Side};
use rayon::prelude::*;

use super::scores::Scores;
use super::sums::WeightSums;
use super::text_pair::TextPair;

/// The documents that contain a word. Leaving one out removes the word only if there is exactly one.
#[derive(Clone, Copy, PartialEq)]
enum DocumentSet {
    Empty,
    One(u32),
    Several,
}

impl DocumentSet {
    fn union(self, other: DocumentSet) -> DocumentSet {
        match (self, other) {
            (DocumentSet::Empty, found) | (found, DocumentSet::Empty) => found,
            _ if self == other => self,
            _ => DocumentSet::Several,
        }
    }
}

/// For each document of a side, the scores of the whole corpora without it.
pub(super) fn leave_one_out_scores(whole: TextPair, side: Side) -> Vec<Scores> {
    let (documents, other) = (&whole.pair.translations[side].counts, side.other());
    let mut containing = vec![DocumentSet::Empty; documents.width()];
    for (document, row) in (0..).zip(documents.rows()) {
        for &unit in row.columns {
            containing[unit as usize] = containing[unit as usize].union(DocumentSet::One(document));
        }
    }

    // Leaving a document out also unmatches the other side's words that it alone translates.
    let mut lost_matches = vec![WeightSums::default(); documents.height()];
    for (unit, count) in whole.units(other) {
        let translating = whole.translations(other, unit).map(|own| containing[own]);
        if let DocumentSet::One(document) = translating.fold(DocumentSet::Empty, DocumentSet::union) {
            lost_matches[document as usize].add(1.0, count, whole.fanout(other, unit), 0.0);
        }
    }
    let is_matched: Vec<bool> = (0..documents.width()).map(|unit| whole.is_matched(side, unit)).collect();
    let weight_sums = whole.weight_sums();
    let without = |(document, lost_matches): (usize, WeightSums)| {
        let mut own = WeightSums::default();
        for (unit, count) in documents.row(document).iter().map(|(unit, count)| (unit as usize, count)) {
            let is_only_here = containing[unit] != DocumentSet::Several;
            own.add(is_only_here.into(), count.into(), whole.fanout(side, unit), is_matched[unit].into());
        }
        WeightSums::scores(Both::from_fn(|of| {
            if of == side {
                weight_sums[side].without(own)
            } else {
                weight_sums[other].without_translations_of(lost_matches)
            }
        }))
    };
    lost_matches.into_par_iter().enumerate().map(without).collect()
}
