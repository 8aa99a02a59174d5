//! Words that take each other's place, as `row` and `column` do in two sentences that are otherwise the same.
//!
//! Manuals are full of such twins, and a sentence is then almost as like its twin's translation as its own.
//! What gives that away is one word on each side: a word, and the translation of a word that contrasts with it.

use std::hash::BuildHasher;
use std::ops::RangeInclusive;

use bicorp_base::{Both, Side};
use bicorp_math::SparseRows;
use foldhash::quality::FixedState;
use rayon::prelude::*;

use super::Pool;
use crate::sentences::model::Links;

/// The distinct words of a sentence that can have a twin. Shorter ones are alike by chance.
const TWIN_WORDS: RangeInclusive<usize> = 4..=40;
/// A place that more words can take, such as a name's, sets none against another.
const MOST_ALTERNATIVES: usize = 30;
/// A word's translations are the words that it gives with this chance.
const LEAST_CHANCE: f32 = 0.1;
/// A pair clashes only if its own chance is below this share of the contrasting word's.
const CLASHING_SHARE: f32 = 0.5;

/// Word × word: those that alone tell two of these sentences apart. Words from `first_mark` up are marks.
pub(super) fn contrasts(sentences: &[&[u32]], first_mark: usize) -> SparseRows {
    let hash = |word: &u32| FixedState::default().hash_one(word);
    let frames = |sentence: &&[u32]| {
        let mut words: Vec<u32> =
            sentence.iter().copied().filter(|&word| (word as usize) < first_mark).collect();
        words.sort_unstable();
        words.dedup();
        if !TWIN_WORDS.contains(&words.len()) {
            words.clear();
        }
        let all = words.iter().fold(0, |all, word| all ^ hash(word));
        words.into_iter().map(move |word| (all ^ hash(&word), word))
    };
    let mut frames: Vec<(u64, u32)> = sentences.par_iter().flat_map_iter(frames).collect();
    frames.par_sort_unstable();
    frames.dedup();
    let mut cells = Vec::new();
    for frame in frames.chunk_by(|one, next| one.0 == next.0).filter(|frame| frame.len() <= MOST_ALTERNATIVES)
    {
        for &(_, word) in frame {
            cells.extend(frame.iter().filter(|other| other.1 != word).map(|other| (word, other.1, 1.0)));
        }
    }
    SparseRows::from_cells(first_mark, first_mark, cells)
}

/// Source word × target word: the pairs in which one word translates a word that contrasts with the other.
pub(crate) fn clashes(pools: &Both<Pool>, links: &Both<Links>) -> SparseRows {
    let mut cells = Vec::new();
    for side in Side::BOTH {
        let (other, rates) = (&pools[side.other()], &pools[side.other()].keys.rates);
        let translations = |word: u32| {
            let words = links[side].of(word).iter().filter(|link| (link.key as usize) < other.first_mark());
            words.map(|link| (link.key, link.lift * rates[link.key as usize]))
        };
        for (word, contrasts) in (0..).zip(pools[side].contrasts.rows()) {
            let own_chance = |to: u32| translations(word).find(|own| own.0 == to).map_or(0.0, |own| own.1);
            for (to, chance) in contrasts.columns.iter().flat_map(|&contrast| translations(contrast)) {
                if chance >= LEAST_CHANCE && own_chance(to) < CLASHING_SHARE * chance {
                    let words = Both::from_fn(|asked| if asked == side { word } else { to });
                    cells.push((words.source, words.target, 1.0));
                }
            }
        }
    }
    SparseRows::from_cells(pools.source.kinds.len(), pools.target.kinds.len(), cells)
}

#[cfg(test)]
mod tests {
    use bicorp_base::Silent;
    use bicorp_index::{Corpus, CorpusPair, Dictionary, PairOptions};
    use bicorp_text::Segmentation;

    use super::super::passages;
    use super::*;
    use crate::sentences::model::{Model, seeds};

    #[test]
    fn the_translation_of_a_contrasting_word_clashes_unless_it_has_its_own_partner() {
        let english =
            ["Select the first row", "Select the first column", "Delete this row", "Delete a row or column"];
        let french = ["Supprimez cette ligne", "Supprimez cette colonne", "Supprimez une colonne"];
        let corpora =
            Both::new(&english[..], &french).map(|texts| Corpus::from_texts("", texts.iter().copied()));
        let dictionary = Dictionary::from_pairs("", [("row", "ligne"), ("column", "colonne")]);
        let languages = Some(Both::new("en", "fr").map(|tag| tag.parse().unwrap()));
        let options = PairOptions::of(languages, Default::default());
        let pair = CorpusPair::new(corpora, vec![dictionary], &options, &Silent).unwrap();
        let pools = Pool::both(&pair, Segmentation::Lines);
        let pairs =
            [(2, 0), (2, 1), (3, 2)].map(|(source, target)| passages(&pools, Both::new(source, target)));
        let features = Model::new(&pools, &seeds(&pair, &pools), &[]).describe(&pairs, |_| false);
        assert_eq!(features.iter().map(|all| all[all.len() - 1]).collect::<Vec<_>>(), [0.0, 1.0, 0.0]);
    }

    #[test]
    fn only_the_words_that_tell_twins_apart_contrast() {
        // Word 9 is a mark. The third sentence differs in two words, and the last two are too short.
        let sentences: [&[u32]; 5] = [&[0, 1, 2, 3], &[1, 0, 2, 4, 9], &[0, 1, 5, 6], &[0, 1, 7], &[0, 1, 8]];
        assert_eq!(contrasts(&sentences, 9), SparseRows::from_cells(9, 9, vec![(3, 4, 1.0), (4, 3, 1.0)]));
    }
}
