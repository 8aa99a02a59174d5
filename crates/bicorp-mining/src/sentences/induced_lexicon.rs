//! The word pairs that mining has learnt, as a dictionary.

use bicorp_base::Both;
use bicorp_index::{CorpusPair, Dictionary, Entry};

/// Terms in their most frequent spellings, by source word, best translation first.
pub(super) fn dictionary(pair: &CorpusPair, weighted: &[(Both<u32>, f32)]) -> Dictionary {
    let entry = |&(terms, weight): &(Both<u32>, f32)| {
        Entry::weighted(Both::from_fn(|side| pair.display(side, terms[side] as usize)), weight)
    };
    let mut entries: Vec<Entry> = weighted.iter().map(entry).collect();
    entries.sort_by(|a, b| a.words.source.cmp(&b.words.source).then(b.weight.total_cmp(&a.weight)));
    let languages = Some(Both::from_fn(|side| pair.language(side).clone()));
    Dictionary { languages, ..Dictionary::new("the words learnt from the corpora", entries) }
}
