//! What each word brings to the terms that hold it.

use bicorp_math::median;
use foldhash::HashMap;
use rayon::prelude::*;

use super::parameters::{GENERAL, WORDS};
use super::uses::Uses;
use crate::index::LemmaIndex;
use crate::index::expressions::Expression;

/// The signs that one lemma belongs to the field, and is a noun.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Word {
    /// ln(its frequency in general language / that of a word unknown there).
    pub generality: f32,
    /// ln(its stem's frequency here / that in general language): the log of Ahmad's weirdness.
    pub keyness: f32,
    /// Its residual idf, within bounds.
    pub burstiness: f32,
    /// How far its first or last part is a key word, as `rotor` is of `Rotorblatt`.
    pub key_part: f32,
    /// As in [`Uses`], but leaning on the words with the same ending where it has few uses.
    pub verbal: f32,
    pub closing: f32,
}

/// The words of one corpus.
pub(super) struct Words {
    by_lemma: Vec<Word>,
    /// How often the median noun is capitalised. In German it always is.
    pub usual_capitals: f32,
}

impl Words {
    /// From the content words and their uses, and each stem's frequency in `general` language.
    pub fn new(index: &LemmaIndex, words: &[Expression], uses: &[Uses], general: &[f32]) -> Words {
        let folded = |word: &Expression| &*index.lemmas[word.lemmas[0]].folded;
        let stem = |word: &Expression| index.terms[word.occurrences[0].positions().start] as usize;
        let keyness = |word: &Expression| {
            (index.relative_frequency(index.term_counts[stem(word)] as f32) / general[stem(word)]).ln()
        };
        let parts = words.iter().filter(|word| word.count() >= WORDS.min_part_count);
        let parts = parts.map(|word| (folded(word), (stem(word), keyness(word) - WORDS.min_part_keyness)));
        let key_words: HashMap<&str, (usize, f32)> = parts.filter(|(_, (_, excess))| *excess > 0.0).collect();
        let endings = Endings::new(words.iter().map(folded).zip(uses));

        let describe = |(word, uses): (&Expression, &Uses)| {
            let parts = ends(folded(word)).filter_map(|part| key_words.get(part));
            let key_part = parts.filter(|part| part.0 != stem(word)).map(|part| part.1).fold(0.0, f32::max);
            let [verbal, closing] = endings.smoothed(folded(word), uses);
            Word {
                generality: (general[stem(word)] / GENERAL.least_frequency).ln(),
                keyness: keyness(word),
                burstiness: burstiness(index, word, keyness(word)),
                key_part,
                verbal,
                closing,
            }
        };
        let described: Vec<Word> = words.par_iter().zip(uses).map(describe).collect();
        let mut by_lemma = vec![Word::default(); index.lemmas.all.len()];
        words
            .iter()
            .zip(described)
            .for_each(|(word, described)| by_lemma[word.lemmas[0] as usize] = described);
        let nouns = uses.iter().filter(|uses| uses.determined > WORDS.noun_determined_share);
        Words { by_lemma, usual_capitals: median(nouns.map(|uses| uses.capitalised)) }
    }
}

impl std::ops::Index<u32> for Words {
    type Output = Word;

    fn index(&self, lemma: u32) -> &Word {
        &self.by_lemma[lemma as usize]
    }
}

/// The beginnings and endings of a word that could be a part of a compound.
fn ends(word: &str) -> impl Iterator<Item = &str> {
    let length = word.chars().count();
    let is_part =
        move |letters: usize| letters >= WORDS.min_part_letters && letters + WORDS.min_rest_letters <= length;
    let cuts = word.char_indices().take(WORDS.max_compound_letters).enumerate();
    cuts.flat_map(move |(letters, (cut, _))| {
        [is_part(letters).then(|| &word[..cut]), is_part(length - letters).then(|| &word[cut..])]
    })
    .flatten()
}

/// Residual idf over N passages: ln(N (1 − e^(−frequency / N)) / passages with the word).
fn burstiness(index: &LemmaIndex, word: &Expression, keyness: f32) -> f32 {
    let passages = index.len().div_ceil(WORDS.passage_tokens) as f32;
    // The subject of the whole corpus is everywhere, and must not lose by that.
    if word.count() as f32 > passages.max(WORDS.min_subject_count) && keyness >= WORDS.min_subject_keyness {
        return WORDS.max_burstiness;
    }
    let expected = -passages * (-(word.count() as f32) / passages).exp_m1();
    let passage = |at: usize| word.occurrences[at].positions().start / WORDS.passage_tokens;
    let holding = 1 + (1..word.count()).filter(|&at| passage(at) != passage(at - 1)).count();
    (expected / holding as f32).ln().clamp(0.0, WORDS.max_burstiness)
}

/// How the words with each ending are used. In place of a tagger, it tells that a rare word in `-ly` is no noun.
struct Endings<'a> {
    /// The number of words, and the sums of their verbal and closing shares. The empty ending has all words.
    sums: HashMap<&'a str, (f32, [f32; 2])>,
}

impl<'a> Endings<'a> {
    fn new(words: impl Iterator<Item = (&'a str, &'a Uses)>) -> Endings<'a> {
        let mut sums = HashMap::<_, (f32, [f32; 2])>::default();
        for (word, uses) in words.filter(|(_, uses)| uses.count > 0.0) {
            for ending in ["", ending(word)] {
                let (count, [verbal, closing]) = sums.entry(ending).or_default();
                (*count, *verbal, *closing) = (*count + 1.0, *verbal + uses.verbal, *closing + uses.closing);
            }
        }
        Endings { sums }
    }

    /// A word's verbal and closing shares, drawn toward those of its ending, and these toward those of all words.
    fn smoothed(&self, word: &str, uses: &Uses) -> [f32; 2] {
        let of_ending = |ending: &str| self.sums.get(ending).copied().unwrap_or_default();
        let own = (uses.count, [uses.verbal, uses.closing].map(|share| share * uses.count));
        [of_ending(""), of_ending(ending(word)), own].into_iter().fold([0.0; 2], |prior, (count, sums)| {
            std::array::from_fn(|at| (sums[at] + WORDS.prior_uses * prior[at]) / (count + WORDS.prior_uses))
        })
    }
}

fn ending(word: &str) -> &str {
    &word[word.char_indices().rev().nth(WORDS.ending_letters - 1).map_or(0, |(cut, _)| cut)..]
}
