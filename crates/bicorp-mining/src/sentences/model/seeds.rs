//! What is known of words before any sentence is paired: the dictionary, spelling, and marks.

use bicorp_base::{Both, Side};
use bicorp_index::CorpusPair;
use bicorp_math::SparseRows;

use crate::sentences::store::{MARKS, NEGATION, Pool, key_pairs, summed};
use bicorp_text::look_alikes;

/// Even a word's only translation is used in no more than this share of cases.
const MOST_CHANCE: f32 = 0.7;
/// How far a link between two words holds for their pieces.
const PIECE_SHARE: f32 = 0.4;

/// Source key × target key: the chance that the rarer of the two is translated by the other.
pub(crate) fn seeds(pair: &CorpusPair, pools: &Both<Pool>) -> SparseRows {
    let mut weighted = dictionary_links(pair);
    weighted.extend(look_alikes(pair.sides.as_ref().map(|side| side.vocabulary())));
    weighted.extend(mark_links(pair, pools));
    let cells = weighted.into_iter().map(|(words, weight)| (words.source, words.target, weight)).collect();
    let keys = pools.as_ref().map(|pool| &pool.keys);
    let mut joint = SparseRows::from_cells(keys.source.len(), keys.target.len(), cells);
    let rates = keys.map(|keys| &keys.rates[..]);
    share_out(&mut joint, rates);

    let mut cells = Vec::new();
    for (source, row) in (0..).zip(joint.rows()) {
        for (target, rate) in row.iter() {
            let words = Both::new(source, target);
            cells.extend(
                key_pairs(keys, words)
                    .map(|linked| (linked, if linked == words { rate } else { PIECE_SHARE * rate })),
            );
        }
    }
    let mut chances = summed(cells, keys);
    chances.update_rows(|source, targets, values| {
        for (&target, value) in targets.iter().zip(values) {
            *value =
                (*value / rates.source[source].min(rates.target[target as usize])).min(1.0) * MOST_CHANCE;
        }
    });
    chances
}

/// Each mark with itself.
pub(crate) fn mark_links(pair: &CorpusPair, pools: &Both<Pool>) -> Vec<(Both<u32>, f32)> {
    let knows_negation = Side::BOTH.iter().all(|&side| !pair.language(side).resources().negations.is_empty());
    let marks = (0..MARKS as u32).filter(|&mark| mark != NEGATION || knows_negation);
    marks.map(|mark| (pools.as_ref().map(|pool| pool.first_mark() as u32 + mark), 1.0)).collect()
}

/// Turns weights into joint rates, such that no word is translated more often than it occurs.
fn share_out(links: &mut SparseRows, rates: Both<&[f32]>) {
    links.update_rows(|source, targets, weights| {
        for (&target, weight) in targets.iter().zip(weights) {
            *weight *= rates.source[source].min(rates.target[target as usize]);
        }
    });
    let mut claimed = rates.map(|rates| vec![0.0; rates.len()]);
    for (source, row) in links.rows().enumerate() {
        for (target, joint) in row.iter() {
            claimed.source[source] += joint / rates.source[source];
            claimed.target[target as usize] += joint / rates.target[target as usize];
        }
    }
    links.update_rows(|source, targets, joint| {
        for (&target, joint) in targets.iter().zip(joint) {
            *joint /= claimed.source[source].max(claimed.target[target as usize]).max(1.0);
        }
    });
}

/// The dictionary word by word. The words of a phrase share its weight.
pub(crate) fn dictionary_links(pair: &CorpusPair) -> Vec<(Both<u32>, f32)> {
    let occurrences = pair.translations.as_ref().map(|side| side.counts.column_counts());
    let links = &pair.translations.source.links;
    let heaviest: Vec<f32> = links.rows().map(|row| row.values.iter().copied().fold(0.0, f32::max)).collect();
    let mut pairs = Vec::new();
    for (units, entry) in pair.entries.iter().filter(|(_, entry)| entry.weight > 0.0) {
        let words = Both::from_fn(|side| {
            let (collection, unit) = (&pair.sides[side], units[side]);
            match () {
                () if (unit as usize) < collection.vocabulary().terms.len() => vec![unit],
                () if occurrences[side][unit as usize] == 0 => Vec::new(),
                () => {
                    let words = collection
                        .analyzer
                        .words(&entry.words[side])
                        .into_iter()
                        .filter(|word| !word.is_stop);
                    words.filter_map(|word| collection.vocabulary().find(&word.term, false)).collect()
                }
            }
        });
        let weight =
            entry.weight / heaviest[units.source as usize] / (words.source.len() * words.target.len()) as f32;
        for &source in &words.source {
            pairs.extend(words.target.iter().map(|&target| (Both::new(source, target), weight)));
        }
    }
    pairs
}
