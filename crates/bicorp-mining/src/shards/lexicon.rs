//! The translation model cut down to what a sweep needs: content words, and the likeliest translations of each.

use bicorp_base::{Both, Result, Side, fingerprint};
use bicorp_index::{Bitext, CorpusPair};
use bicorp_text::Segmentation;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::census::Spellings;
use super::parameters::WORDS;
use crate::sentences::{
    LengthModel, MiningModel, Model, SentenceStore, WordKind, borrowed, known_pairs, seeds,
};

/// Words are numbered on each side, the commonest first.
#[derive(Serialize, Deserialize)]
pub struct Lexicon {
    /// The hash of each spelling with its word, sorted.
    spellings: Both<Vec<(u64, u32)>>,
    /// Minus the log probability that a translation has nothing for a word.
    pub(super) null_costs: Both<Vec<f32>>,
    /// How well each target word serves to find its sentence; 0 if no link leads to it.
    pub(super) worths: Vec<f32>,
    /// Where each source word's links begin, and the last one's end.
    starts: Vec<u32>,
    links: Vec<WordLink>,
    pub(super) lengths: LengthModel,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct WordLink {
    pub target: u32,
    /// The logarithm of how many times likelier than chance the two words are to translate each other.
    pub log_lift: f32,
    /// The mean of the two words' null costs, which the link spares.
    pub spared: f32,
    /// How well the target word serves to find a translation of the source word's sentence.
    pub worth: f32,
}

impl Lexicon {
    /// The `saved` model, or else one of the dictionary and any `training` text, in the words of the whole corpora
    /// that `sample` stands for.
    pub fn new(
        sample: &CorpusPair,
        saved: Option<&MiningModel>,
        training: Option<&Bitext>,
    ) -> Result<Lexicon> {
        let Some(saved) = saved else {
            let stores = SentenceStore::both(sample, Segmentation::Lines);
            let known = training.map_or(Ok(Vec::new()), |bitext| known_pairs(sample, &stores, bitext))?;
            return Ok(Lexicon::of(&Model::new(&stores, &seeds(sample, &stores), &borrowed(&known))));
        };
        let saved = saved.for_corpora(sample)?;
        let stores =
            saved.stores(sample, sample.sides.as_ref().map(|side| &**side.sentences(Segmentation::Lines)));
        Ok(Lexicon::of(&saved.bind(sample, &stores).model))
    }

    fn of(model: &Model) -> Lexicon {
        let words = model.stores.as_ref().map(content_words);
        let frequencies = Both::from_fn(|side| {
            words[side]
                .iter()
                .map(|&word| model.stores[side].keys.frequencies[word as usize])
                .collect::<Vec<_>>()
        });
        let rarity = |target: u32| model.words.target[words.target[target as usize] as usize].full_idf;
        let null_costs: Both<Vec<f32>> = Both::from_fn(|side| {
            words[side].iter().map(|&word| model.words[side][word as usize].null_cost).collect()
        });
        let (mut starts, mut links, mut worths) = (vec![0], Vec::new(), vec![0.0_f32; words.target.len()]);
        for (source, translations) in translations(model, &words, &frequencies.target).into_iter().enumerate()
        {
            for (target, lift) in translations {
                let probability = (lift * frequencies.target[target as usize]).min(1.0);
                let spared = (null_costs.source[source] + null_costs.target[target as usize]) / 2.0;
                links.push(WordLink {
                    target,
                    log_lift: lift.ln(),
                    spared,
                    worth: probability * rarity(target),
                });
                worths[target as usize] += probability * (lift * frequencies.source[source]).min(1.0);
            }
            starts.push(links.len() as u32);
        }
        // A target word is of use if its translation is likely to be known, and to lead back to it.
        (0..).zip(&mut worths).for_each(|(target, worth)| *worth = worth.min(1.0).sqrt() * rarity(target));
        let spellings = Both::in_parallel(|side| spellings(&model.stores[side], &words[side]));
        Lexicon { spellings, null_costs, worths, starts, links, lengths: model.lengths }
    }

    /// The word of each spelling, unless it is a function word or too rare.
    pub(super) fn words_of(&self, side: Side, spellings: &Spellings) -> Vec<Option<u32>> {
        let known = &self.spellings[side];
        let word = |(spelling, _): &(String, u32)| {
            known.binary_search_by_key(&hash(spelling), |known| known.0).ok().map(|at| known[at].1)
        };
        spellings.iter().map(word).collect()
    }

    /// A source word's links.
    #[inline]
    pub(super) fn links(&self, word: u32) -> &[WordLink] {
        &self.links[self.starts[word as usize] as usize..self.starts[word as usize + 1] as usize]
    }
}

fn hash(spelling: &str) -> u64 {
    fingerprint(&spelling) as u64
}

/// The commonest first.
fn content_words(store: &SentenceStore) -> Vec<u32> {
    let is_content = |&word: &u32| {
        !matches!(store.kinds[word as usize], WordKind::Function | WordKind::Mark)
            && store.word_of_term(word) == word
    };
    let mut words: Vec<u32> = (0..store.kinds.len() as u32).filter(is_content).collect();
    let frequency = |word: u32| store.keys.frequencies[word as usize];
    words.sort_by(|&one, &other| frequency(other).total_cmp(&frequency(one)));
    words
}

fn spellings(store: &SentenceStore, words: &[u32]) -> Vec<(u64, u32)> {
    let mut numbers = vec![None; store.kinds.len()];
    (0..).zip(words).for_each(|(number, &word)| numbers[word as usize] = Some(number));
    let forms = store.index.vocabulary().forms.iter();
    let mut spellings: Vec<_> = forms
        .filter_map(|form| Some((hash(&form.text), numbers[store.word_of_term(form.term) as usize]?)))
        .collect();
    spellings.sort_unstable();
    spellings
}

/// Each source word's likeliest target words, with their lifts.
fn translations(model: &Model, words: &Both<Vec<u32>>, target_frequencies: &[f32]) -> Vec<Vec<(u32, f32)>> {
    let keys = model.stores.as_ref().map(|store| &store.keys);
    let mut words_of_key = vec![Vec::new(); keys.target.len()];
    for (number, &word) in (0..).zip(&words.target) {
        for &key in keys.target.all(word) {
            if words_of_key[key as usize].len() < WORDS.words_per_subword {
                words_of_key[key as usize].push(number);
            }
        }
    }
    let of_word = |&word: &u32| {
        let mut found: Vec<(u32, f32)> = Vec::new();
        for link in keys.source.all(word).iter().flat_map(|&key| model.links.source.of(key)) {
            found.extend(words_of_key[link.key as usize].iter().map(|&target| (target, link.lift)));
        }
        found.sort_unstable_by(|one, other| one.0.cmp(&other.0).then(other.1.total_cmp(&one.1)));
        found.dedup_by_key(|link| link.0);
        let probability = |&(target, lift): &(u32, f32)| lift * target_frequencies[target as usize];
        found.sort_by(|one, other| probability(other).total_cmp(&probability(one)));
        found.truncate(WORDS.translations);
        found.shrink_to_fit();
        found
    };
    words.source.par_iter().map(of_word).collect()
}
