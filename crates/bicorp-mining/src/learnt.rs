//! A dictionary for corpora that come with none.

use bicorp_base::{Both, Side};
use bicorp_index::{CorpusPair, Dictionary, Entry};
use foldhash::HashSet;

use crate::documents::DocumentAlignment;
use crate::sentences::Mining;

/// Below this spelling similarity, more pairs are alike by chance than are cognates.
const MIN_SIMILARITY: f32 = 0.3;
/// Fewer words than this do not start mining where it has failed.
const MIN_FURTHER_WORDS: usize = 30;

/// The word pairs that sentences and documents have taught and, for the words that those lack, names and cognates.
pub fn learnt_dictionary(pair: &CorpusPair, mining: &Mining, alignment: &DocumentAlignment) -> Dictionary {
    let taught = [&mining.dictionary, &alignment.dictionary].into_iter().flatten();
    let mut entries: Vec<Entry> = taught.flat_map(|taught| taught.entries.clone()).collect();
    entries.sort_by(|one, other| one.words.cmp(&other.words).then(other.weight.total_cmp(&one.weight)));
    entries.dedup_by(|one, other| one.words == other.words);
    let learnt =
        Both::from_fn(|side| entries.iter().map(|entry| entry.words[side].clone()).collect::<HashSet<_>>());
    let vocabularies = pair.sides.as_ref().map(|side| side.vocabulary());
    for &(terms, weight) in pair.look_alikes().iter().filter(|alike| alike.1 >= MIN_SIMILARITY) {
        let words = Both::from_fn(|side| pair.display(side, terms[side] as usize));
        let is_word = |&side: &Side| vocabularies[side].is_content_word(terms[side] as usize);
        let is_new = |&side: &Side| !learnt[side].contains(&words[side]);
        if Side::BOTH.iter().all(is_word) && Side::BOTH.iter().any(is_new) {
            entries.push(Entry::weighted(words, weight));
        }
    }
    Dictionary::new("the words learnt from the corpora", entries)
}

/// Whether the documents have taught so many words that mining lacked that it would find more with them.
pub fn is_worth_mining_again(mining: &Mining, alignment: &DocumentAlignment) -> bool {
    let [by_sentences, by_documents] = [&mining.dictionary, &alignment.dictionary].map(|taught| {
        taught.iter().flat_map(Dictionary::entries).map(|entry| &entry.words.source).collect::<HashSet<_>>()
    });
    by_documents.difference(&by_sentences).count() >= MIN_FURTHER_WORDS.max(by_sentences.len() / 2)
}
