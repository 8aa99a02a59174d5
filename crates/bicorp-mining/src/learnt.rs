//! A dictionary for corpora that come with none.

use bicorp_base::{Both, Side};
use bicorp_index::{CorpusPair, Dictionary, Entry};
use bicorp_text::look_alikes;
use foldhash::HashSet;

use crate::sentences::Mining;

/// Below this spelling similarity, more pairs are alike by chance than are cognates.
const MIN_SIMILARITY: f32 = 0.3;

/// The word pairs that mining has learnt and, for the words that those lack, names and cognates.
pub fn learnt_dictionary(pair: &CorpusPair, mining: &Mining) -> Dictionary {
    let mut entries = mining.dictionary.as_ref().map_or_else(Vec::new, |learnt| learnt.entries.clone());
    let learnt =
        Both::from_fn(|side| entries.iter().map(|entry| entry.words[side].clone()).collect::<HashSet<_>>());
    let vocabularies = pair.sides.as_ref().map(|side| side.vocabulary());
    for (terms, weight) in look_alikes(vocabularies).into_iter().filter(|alike| alike.1 >= MIN_SIMILARITY) {
        let words = Both::from_fn(|side| pair.display(side, terms[side] as usize));
        let is_word = |&side: &Side| vocabularies[side].is_content_word(terms[side] as usize);
        let is_new = |&side: &Side| !learnt[side].contains(&words[side]);
        if Side::BOTH.iter().all(is_word) && Side::BOTH.iter().any(is_new) {
            entries.push(Entry::weighted(words, weight));
        }
    }
    Dictionary::new("the words learnt from the corpora", entries)
}
