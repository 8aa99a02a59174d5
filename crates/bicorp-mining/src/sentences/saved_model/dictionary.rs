//! A model's dictionary, which is kept whole, in the words of any text.

use bicorp_base::{Both, Side};
use bicorp_index::{CorpusPair, Entry, Translations};
use bicorp_text::Tokens;

use super::contents::SavedEntry;
use crate::sentences::model::entry_links;
use crate::sentences::store::SentenceStore;

/// The pairs of terms that the entries link, with weights. Single words are looked up in the stores'
/// vocabularies, and phrases count where the pair's text has them.
pub(crate) fn saved_links(
    entries: &[SavedEntry],
    pair: &CorpusPair,
    stores: &Both<SentenceStore>,
) -> Vec<(Both<u32>, f32)> {
    let words = |at: usize| Both::new(&*entries[at].0, &*entries[at].1);
    let tokens = Both::in_parallel(|side| {
        Tokens::new(&pair.sides[side].analyzer, entries.len(), |at| [words(at)[side]])
    });
    let ids = Both::from_fn(|side| stores[side].vocabulary().ids_of(&tokens[side].vocabulary));
    let word = |side: Side, at: usize| {
        let term = ids[side][tokens[side].terms(at).next()?.id()];
        term.or_else(|| stores[side].numbers.word_of_spelling(words(at)[side]))
    };
    let (single, phrases): (Vec<usize>, Vec<usize>) =
        (0..entries.len()).partition(|&at| Side::BOTH.iter().all(|&side| tokens[side].forms(at).len() == 1));

    let link =
        |&at: &usize| Some((Both::new(word(Side::Source, at)?, word(Side::Target, at)?), entries[at].2));
    let mut links: Vec<(Both<u32>, f32)> = single.iter().filter_map(link).collect();
    let mut heaviest = vec![0.0_f32; stores.source.kinds.len()];
    for &(words, weight) in &links {
        heaviest[words.source as usize] = heaviest[words.source as usize].max(weight);
    }
    links.iter_mut().for_each(|(words, weight)| *weight /= heaviest[words.source as usize]);

    let entry = |&at: &usize| Entry::weighted(words(at).map(String::from), entries[at].2);
    links.extend(phrase_links(pair, phrases.iter().map(entry).collect()));
    links
}

fn phrase_links(pair: &CorpusPair, phrases: Vec<Entry>) -> Vec<(Both<u32>, f32)> {
    if phrases.is_empty() {
        return Vec::new();
    }
    let (translations, units) = Translations::bind(&phrases.iter().collect::<Vec<_>>(), &pair.sides);
    let linked: Vec<_> =
        units.into_iter().zip(phrases).filter_map(|(units, entry)| Some((units?, entry))).collect();
    entry_links(&pair.sides, &translations, &linked)
}
