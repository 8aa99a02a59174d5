//! Minimal pairs: sentences of one corpus that differ in one word. The two words, such as `row` and `column`,
//! *contrast*.
//!
//! Manuals are full of minimal pairs, and a sentence is then almost as similar to the other's translation as
//! to its own. The sign of such a near miss is a *conflict*: a word on one side, and on the other the
//! translation of a word that contrasts with it.

use std::hash::BuildHasher;

use bicorp_base::{Both, Side};
use bicorp_math::SparseRows;
use foldhash::quality::FixedState;
use rayon::prelude::*;

use super::SentenceStore;
use crate::sentences::model::Links;
use crate::sentences::parameters::CONTRASTS;

/// The frames that are sorted at once, at 16 bytes each.
const FRAMES_AT_ONCE: usize = 1 << 21;

/// The pairs of words that are the only difference between two of `count` sentences. Ids from `first_mark` up
/// are marks.
///
/// A *frame* is a sentence's set of words less one, hashed by XOR. The words that complete one frame
/// contrast. Frames are partitioned by their hashes, so that few are held at once.
pub(super) fn contrasts<'a>(
    count: usize,
    sentence: impl Fn(usize) -> &'a [u32] + Sync,
    first_mark: usize,
) -> Vec<(u32, u32)> {
    let hash = |word: u32| FixedState::default().hash_one(word);
    let words_of = |at: usize| sentence(at).iter().copied().filter(|&word| (word as usize) < first_mark);
    // 0 for a sentence that takes no part.
    let hash_of_set = |words: &mut Vec<u32>, at: usize| {
        words.clear();
        words.extend(words_of(at));
        words.sort_unstable();
        words.dedup();
        let takes_part = CONTRASTS.sentence_words.contains(&words.len());
        if takes_part { words.iter().fold(0, |all, &word| all ^ hash(word)) } else { 0 }
    };
    let sets: Vec<u64> = (0..count).into_par_iter().map_init(Vec::new, hash_of_set).collect();
    let words: usize = (0..count).filter(|&at| sets[at] != 0).map(|at| sentence(at).len()).sum();
    let partitions = words.div_ceil(FRAMES_AT_ONCE) as u64;
    let mut contrasting = Vec::new();
    for partition in 0..partitions {
        let frames_of = |(at, &set): (usize, &u64)| {
            let frames = words_of(at).map(move |word| (set ^ hash(word), word));
            frames.filter(move |frame| ((frame.0 >> 32) * partitions) >> 32 == partition)
        };
        let mut frames: Vec<(u64, u32)> =
            sets.par_iter().enumerate().filter(|(_, set)| **set != 0).flat_map_iter(frames_of).collect();
        frames.par_sort_unstable();
        frames.dedup();
        let slots = frames.chunk_by(|one, next| one.0 == next.0);
        for slot in slots.filter(|slot| slot.len() <= CONTRASTS.max_alternatives) {
            for &(_, word) in slot {
                contrasting.extend(slot.iter().filter(|other| other.1 != word).map(|other| (word, other.1)));
            }
        }
        contrasting.par_sort_unstable();
        contrasting.dedup();
    }
    contrasting
}

/// Source word × target word: the pairs in which one word translates a word that contrasts with the other.
pub(crate) fn conflicts(stores: &Both<SentenceStore>, links: &Both<Links>) -> SparseRows {
    let mut cells = Vec::new();
    for side in Side::BOTH {
        let (other, frequencies) = (&stores[side.other()], &stores[side.other()].keys.frequencies);
        let translations = |word: u32| {
            let words = links[side].of(word).iter().filter(|link| (link.key as usize) < other.first_mark());
            words.map(|link| (link.key, link.lift * frequencies[link.key as usize]))
        };
        for (word, contrasts) in (0..).zip(stores[side].contrasts.rows()) {
            let own_probability =
                |to: u32| translations(word).find(|own| own.0 == to).map_or(0.0, |own| own.1);
            for (to, probability) in contrasts.columns.iter().flat_map(|&contrast| translations(contrast)) {
                if probability >= CONTRASTS.min_probability
                    && own_probability(to) < CONTRASTS.conflict_ratio * probability
                {
                    let words = Both::from_fn(|of| if of == side { word } else { to });
                    cells.push((words.source, words.target, 1.0));
                }
            }
        }
    }
    SparseRows::from_cells(stores.source.kinds.len(), stores.target.kinds.len(), cells)
}

#[cfg(test)]
mod tests {
    use bicorp_base::Silent;
    use bicorp_index::{Corpus, CorpusPair, Dictionary, PairOptions};
    use bicorp_text::Segmentation;

    use super::super::passages;
    use super::*;
    use crate::sentences::features::Feature;
    use crate::sentences::model::{Model, seeds};

    #[test]
    fn the_translation_of_a_contrasting_word_conflicts_unless_it_has_its_own_partner() {
        let english =
            ["Select the first row", "Select the first column", "Delete this row", "Delete a row or column"];
        let french = ["Supprimez cette ligne", "Supprimez cette colonne", "Supprimez une colonne"];
        let corpora =
            Both::new(&english[..], &french).map(|texts| Corpus::from_texts("", texts.iter().copied()));
        let dictionary = Dictionary::from_pairs("", [("row", "ligne"), ("column", "colonne")]);
        let languages = Some(Both::new("en", "fr").map(|tag| tag.parse().unwrap()));
        let options = PairOptions::of(languages, Default::default());
        let pair = CorpusPair::new(corpora, vec![dictionary], &options, &Silent).unwrap();
        let stores = SentenceStore::both(&pair, Segmentation::Lines);
        let pairs =
            [(2, 0), (2, 1), (3, 2)].map(|(source, target)| passages(&stores, Both::new(source, target)));
        let features = Model::new(&stores, &seeds(&pair, &stores), &[]).features_of_pairs(&pairs, |_| false);
        assert_eq!(features.iter().map(|all| all[Feature::Conflict]).collect::<Vec<_>>(), [0.0, 1.0, 0.0]);
    }

    #[test]
    fn only_the_words_that_distinguish_a_minimal_pair_contrast() {
        // Word 9 is a mark. The third sentence differs in two words, and the last two are too short.
        let sentences: [&[u32]; 5] = [&[0, 1, 2, 3], &[1, 0, 2, 4, 9], &[0, 1, 5, 6], &[0, 1, 7], &[0, 1, 8]];
        assert_eq!(contrasts(5, |at| sentences[at], 9), [(3, 4), (4, 3)]);
    }
}
