//! The seed lexicon: word links from the dictionary, spelling similarity, numbers and marks, before any training.

use bicorp_base::{Both, Side};
use bicorp_index::{CorpusIndex, CorpusPair, Entry, Translations};
use bicorp_math::SparseRows;
use bicorp_text::look_alikes;

use crate::sentences::parameters::SEEDS;
use crate::sentences::store::{MARKS, NEGATION, SentenceStore, key_pairs, number_links, summed};

/// The weight of a value's other reading, such as 80 for 1980, which is right far less often than its own.
const READING_WEIGHT: f32 = 0.1;

/// Source key × target key: the probability that the rarer of the two is translated by the other.
pub(crate) fn seeds(pair: &CorpusPair, stores: &Both<SentenceStore>) -> SparseRows {
    seeds_from(dictionary_links(pair), pair, stores)
}

/// The same with these `weighted` links in place of the pair's dictionary.
pub(crate) fn seeds_from(
    mut weighted: Vec<(Both<u32>, f32)>,
    pair: &CorpusPair,
    stores: &Both<SentenceStore>,
) -> SparseRows {
    for (terms, _) in &mut weighted {
        *terms = Both::from_fn(|side| stores[side].word_of_term(terms[side]));
    }
    let vocabularies = stores.as_ref().map(SentenceStore::vocabulary);
    // A saved model's words extend the pair's own.
    match Side::BOTH.iter().all(|&side| std::ptr::eq(vocabularies[side], pair.sides[side].vocabulary())) {
        true => weighted.extend(pair.look_alikes()),
        false => weighted.extend(look_alikes(vocabularies)),
    }
    weighted.extend(mark_links(pair, stores));
    let cells = weighted.into_iter().map(|(words, weight)| (words.source, words.target, weight)).collect();
    let keys = stores.as_ref().map(|store| &store.keys);
    let mut joint = SparseRows::from_cells(keys.source.len(), keys.target.len(), cells);
    let frequencies = keys.map(|keys| &keys.frequencies[..]);
    to_joint_frequencies(&mut joint, frequencies);

    let mut cells = Vec::new();
    for (source, row) in (0..).zip(joint.rows()) {
        for (target, frequency) in row.iter() {
            let words = Both::new(source, target);
            cells.extend(key_pairs(keys, words).map(|linked| {
                (linked, if linked == words { frequency } else { SEEDS.subword_weight * frequency })
            }));
        }
    }
    let mut probabilities = summed(cells, keys);
    probabilities.update_rows(|source, targets, values| {
        for (&target, value) in targets.iter().zip(values) {
            *value = (*value / frequencies.source[source].min(frequencies.target[target as usize])).min(1.0)
                * SEEDS.max_probability;
        }
    });
    probabilities
}

/// Each mark with itself, and each number with its value.
pub(crate) fn mark_links(pair: &CorpusPair, stores: &Both<SentenceStore>) -> Vec<(Both<u32>, f32)> {
    let knows_negation = Side::BOTH.iter().all(|&side| !pair.language(side).resources().negations.is_empty());
    let marks = (0..MARKS as u32).filter(|&mark| mark != NEGATION || knows_negation);
    let mut links = number_links(stores.as_ref().map(|store| &store.numbers), READING_WEIGHT);
    links.extend(marks.map(|mark| (stores.as_ref().map(|store| store.first_mark() as u32 + mark), 1.0)));
    links
}

/// Turns weights into joint frequencies, such that no word is translated more often than it occurs.
fn to_joint_frequencies(links: &mut SparseRows, frequencies: Both<&[f32]>) {
    links.update_rows(|source, targets, weights| {
        for (&target, weight) in targets.iter().zip(weights) {
            *weight *= frequencies.source[source].min(frequencies.target[target as usize]);
        }
    });
    let mut totals = frequencies.map(|frequencies| vec![0.0; frequencies.len()]);
    for (source, row) in links.rows().enumerate() {
        for (target, joint) in row.iter() {
            totals.source[source] += joint / frequencies.source[source];
            totals.target[target as usize] += joint / frequencies.target[target as usize];
        }
    }
    links.update_rows(|source, targets, joint| {
        for (&target, joint) in targets.iter().zip(joint) {
            *joint /= totals.source[source].max(totals.target[target as usize]).max(1.0);
        }
    });
}

/// The dictionary word by word. The words of a phrase share its weight.
pub(crate) fn dictionary_links(pair: &CorpusPair) -> Vec<(Both<u32>, f32)> {
    entry_links(&pair.sides, &pair.translations, &pair.entries)
}

/// The same for any `entries`, with their units in the `translations` that they were bound as.
pub(crate) fn entry_links(
    sides: &Both<CorpusIndex>,
    translations: &Both<Translations>,
    entries: &[(Both<u32>, Entry)],
) -> Vec<(Both<u32>, f32)> {
    let occurrences = translations.as_ref().map(|side| side.counts.column_counts());
    let links = &translations.source.links;
    let heaviest: Vec<f32> = links.rows().map(|row| row.values.iter().copied().fold(0.0, f32::max)).collect();
    let mut pairs = Vec::new();
    for (units, entry) in entries.iter().filter(|(_, entry)| entry.weight > 0.0) {
        let words = Both::from_fn(|side| {
            let (index, unit) = (&sides[side], units[side]);
            match () {
                () if (unit as usize) < index.vocabulary().terms.len() => vec![unit],
                () if occurrences[side][unit as usize] == 0 => Vec::new(),
                () => {
                    let words =
                        index.analyzer.words(&entry.words[side]).into_iter().filter(|word| !word.is_stop);
                    words.filter_map(|word| index.vocabulary().find(&word.term, false)).collect()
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
