//! What words say of a bead.
//!
//! Each word has the likelihood ratio (1 − Σₜ p(t | word)) + Σᵢ p(tᵢ | word) × a(i) / f(tᵢ), where tᵢ is the other
//! side's i-th word, a(i) the probability that the translation stands there, and f the chance of finding it anyway.
//! So an unknown word says nothing, and a known one counts against a bead that lacks its translation.

use std::ops::Range;

use bicorp_base::{Both, Side};
use foldhash::HashMap;
use rayon::prelude::*;

use super::diagonal::Diagonal;
use super::lattice::Bead;
use super::lexicon::Lexicon;
use super::parameters::{SCORING, WORDS};
use super::text::Text;

/// The ratios of so many words are multiplied before one logarithm is taken, which is quicker than one for each.
const FACTORS: usize = 32;

/// A key of the other side, the position of a word that it would translate, and the odds of that.
#[derive(Clone, Copy)]
struct Expected {
    key: u32,
    word: u32,
    odds: f32,
}

/// What one sentence expects of its translation.
struct Expectations {
    /// By key.
    translations: Vec<Expected>,
    /// Its own keys in ascending order, with their positions.
    keys: Vec<(u32, u32)>,
    /// The log-likelihood ratio if none of them is found.
    unmatched: f32,
}

/// A word, one that may translate it, and p / f as a share of the word's ratio if it is unmatched.
struct Link {
    word: u32,
    translation: u32,
    lift: f32,
}

/// The links of the pairs of sentences that were last looked at, since neighbouring beads share most of them.
#[derive(Default)]
pub(super) struct LinkCache {
    links: Vec<Link>,
    of_pairs: HashMap<Both<usize>, Both<Range<usize>>>,
    sums: Vec<f32>,
}

pub(super) struct WordModel<'a> {
    texts: &'a Both<Text<'a>>,
    first: Both<usize>,
    sentences: Both<Vec<Expectations>>,
}

impl<'a> WordModel<'a> {
    pub fn new(texts: &'a Both<Text>, lexicon: &Lexicon, sentences: &Both<Range<usize>>) -> WordModel<'a> {
        let expectations = |side: Side| {
            sentences[side]
                .clone()
                .into_par_iter()
                .map(|at| Expectations::new(texts, lexicon, side, at))
                .collect()
        };
        WordModel {
            texts,
            first: sentences.as_ref().map(|run| run.start),
            sentences: Both::from_fn(expectations),
        }
    }

    fn sentence(&self, side: Side, at: usize) -> &Expectations {
        &self.sentences[side][at - self.first[side]]
    }

    /// The target keys that a source sentence expects with more than these odds.
    pub fn translations(&self, source: usize, odds: f32) -> impl Iterator<Item = u32> {
        self.sentence(Side::Source, source)
            .translations
            .iter()
            .filter(move |one| one.odds > odds)
            .map(|one| one.key)
    }

    /// The mean of the two sides' log-likelihood ratios.
    pub fn score(&self, bead: &Bead, cache: &mut LinkCache) -> f32 {
        let positions = Both::from_fn(|side| self.texts[side].positions(&bead.sentences[side]));
        let steps = positions.as_ref().map(|words| 1.0 / words.len().max(1) as f32);
        let diagonal = Diagonal::new(positions.as_ref().map(Range::len));
        let mut score = 0.0;
        for side in Side::BOTH {
            let (other, LinkCache { links, of_pairs, sums }) = (side.other(), &mut *cache);
            sums.clear();
            sums.resize(positions[side].len(), 1.0);
            for source in bead.sentences.source.clone() {
                for pair in bead.sentences.target.clone().map(|target| Both::new(source, target)) {
                    let own = of_pairs
                        .entry(pair)
                        .or_insert_with(|| Both::from_fn(|side| self.link(pair, side, links)));
                    for link in &links[own[side].clone()] {
                        let word = link.word as usize - positions[side].start;
                        let translation = link.translation as usize - positions[other].start;
                        let density = diagonal.density(
                            (word as f32 + 0.5) * steps[side],
                            (translation as f32 + 0.5) * steps[other],
                        );
                        sums[word] += link.lift * steps[other] * density;
                    }
                }
            }
            let product = |sums: &[f32]| sums.iter().map(|&sum| f64::from(sum)).product::<f64>().ln() as f32;
            score += sums.chunks(FACTORS).map(product).sum::<f32>();
            score += bead.sentences[side].clone().map(|at| self.sentence(side, at).unmatched).sum::<f32>();
        }
        SCORING.word_weight * score / 2.0
    }

    /// Appends the links from one side of a pair of sentences.
    fn link(&self, pair: Both<usize>, side: Side, links: &mut Vec<Link>) -> Range<usize> {
        let (start, other) = (links.len(), side.other());
        let mut keys = &self.sentence(other, pair[other]).keys[..];
        for &Expected { key, word, odds } in &self.sentence(side, pair[side]).translations {
            keys = &keys[keys.iter().take_while(|found| found.0 < key).count()..];
            let found = keys.iter().take_while(|found| found.0 == key).take(WORDS.max_repeats);
            links.extend(found.map(|&(_, translation)| Link {
                word,
                translation,
                lift: odds * self.texts[other].rarities[translation as usize],
            }));
        }
        start..links.len()
    }
}

impl Expectations {
    fn new(texts: &Both<Text>, lexicon: &Lexicon, side: Side, sentence: usize) -> Expectations {
        let (text, by_chance) = (&texts[side], &texts[side.other()].frequencies);
        let mut keys: Vec<_> =
            text.sentences[sentence].words.clone().map(|at| (text.words[at], at as u32)).collect();
        let (mut translations, mut unmatched) = (Vec::<Expected>::new(), 0.0);
        for &(key, word) in &keys {
            let first = translations.len();
            let telling =
                |&(other, probability): &(u32, f32)| probability > WORDS.min_lift * by_chance[other as usize];
            let found = lexicon.translations(side, sentence, key).filter(telling);
            translations.extend(found.map(|(key, probability)| Expected {
                key,
                word,
                odds: WORDS.literalness * probability,
            }));
            // They are probabilities until they are divided by that of none of them.
            let rest = (1.0 - translations[first..].iter().map(|one| one.odds).sum::<f32>())
                .max(1.0 - WORDS.literalness);
            translations[first..].iter_mut().for_each(|one| one.odds /= rest);
            unmatched += rest.ln();
        }
        keys.sort_unstable();
        translations.sort_unstable_by_key(|one| (one.key, one.word));
        Expectations { translations, keys, unmatched }
    }
}
