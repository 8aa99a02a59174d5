//! A dictionary for corpora that come with none.

use bicorp_base::{Both, Side};
use bicorp_index::{CorpusPair, Dictionary, Entry};
use bicorp_text::look_alikes;
use foldhash::HashSet;

use crate::documents::DocumentAlignment;
use crate::sentences::Mining;

/// Below this spelling similarity, more pairs are alike by chance than are cognates.
const MIN_SIMILARITY: f32 = 0.3;

/// The word pairs that sentences and documents have taught and, for the words that those lack, names and cognates.
pub fn learnt_dictionary(pair: &CorpusPair, mining: &Mining, alignment: &DocumentAlignment) -> Dictionary {
    let taught = [&mining.dictionary, &alignment.dictionary].into_iter().flatten();
    let mut entries: Vec<Entry> = taught.flat_map(|taught| taught.entries.clone()).collect();
    entries.sort_by(|one, other| one.words.cmp(&other.words).then(other.weight.total_cmp(&one.weight)));
    entries.dedup_by(|one, other| one.words == other.words);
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
    if let Ok(path) = std::env::var("DUMP") {
        let lines: String = entries
            .iter()
            .map(|e| format!("{}\t{}\t{}\n", e.words.source, e.words.target, e.weight))
            .collect();
        std::fs::write(path, lines).unwrap();
    }
    Dictionary::new("the words learnt from the corpora", entries)
}
