//! Cognates, and the suffix correspondences that the dictionary shows.

use bicorp_base::{Both, Side};
use bicorp_text::{Spelling, SpellingIndex, romanize};
use foldhash::HashMap;
use rayon::prelude::*;

use crate::index::expressions::Expression;
use crate::problem::Problem;
use crate::ranker::parameters::SPELLING;

/// An expression's lemmas, written together.
pub(super) struct Written {
    /// For prefixes and suffixes, which keep their orthography.
    pub letters: Vec<u8>,
    /// For similarity.
    pub spelling: Spelling,
}

impl Written {
    pub fn new<'a>(folded_words: impl Iterator<Item = &'a str>) -> Written {
        let text: String = folded_words.collect();
        Written { letters: romanize(&text), spelling: Spelling::new(&text) }
    }
}

pub(super) struct Spellings {
    /// Of the candidates that are single words.
    pub index: SpellingIndex,
    pub suffixes: SuffixCounts,
}

impl Spellings {
    pub fn new(problem: &Problem) -> Spellings {
        let Both { source, target } = &problem.sides;
        let folded = |word: &Expression| &*target.lemmas[word.lemmas[0]].folded;
        let index = || {
            let spellings: Vec<_> =
                problem.words().par_iter().map(|word| Spelling::new(folded(word))).collect();
            SpellingIndex::new(&spellings, SPELLING.max_postings)
        };
        let suffixes = || {
            let mut suffixes = SuffixCounts::default();
            for (lemma, word) in (0..).zip(&source.lemmas.all) {
                let Some(listed) = problem.listed(&[lemma]) else { continue };
                let word = romanize(&word.folded);
                for translation in listed.iter().filter_map(|&id| problem.words().get(id)) {
                    suffixes.add(Both::new(&word, &romanize(folded(translation))));
                }
            }
            suffixes
        };
        let (index, suffixes) = rayon::join(index, suffixes);
        Spellings { index, suffixes }
    }
}

/// The last eight letters of a suffix, as one number.
type Letters = u64;

/// Counts over the dictionary's pairs of single words.
#[derive(Default)]
pub(super) struct SuffixCounts {
    /// How often each two suffixes translate each other, and how often each occurs.
    joint: HashMap<Both<Letters>, f32>,
    marginal: Both<HashMap<Letters, f32>>,
    total: f32,
    /// How many entries have each [`suffix_change`].
    changes: HashMap<Both<Letters>, f32>,
}

impl SuffixCounts {
    fn add(&mut self, words: Both<&[u8]>) {
        let pair = words.map(suffix);
        for side in Side::BOTH {
            *self.marginal[side].entry(pair[side]).or_default() += 1.0;
        }
        *self.joint.entry(pair).or_default() += 1.0;
        self.total += 1.0;
        if let Some(change) = suffix_change(words) {
            *self.changes.entry(change).or_default() += 1.0;
        }
    }

    /// From 0 to 1: how many other entries change their suffix as these two words do.
    pub fn regularity(&self, words: Both<&[u8]>, is_listed: bool) -> f32 {
        let count = suffix_change(words).and_then(|change| self.changes.get(&change));
        let others = count.map_or(0.0, |count| count - f32::from(is_listed));
        others / (others + SPELLING.suffix_smoothing)
    }

    /// The smoothed pointwise mutual information of two words' suffixes, without the pair itself if it `is_listed`.
    pub fn pmi(&self, words: Both<&[u8]>, is_listed: bool) -> f32 {
        let pair = words.map(suffix);
        let count = |side: Side| self.marginal[side].get(&pair[side]).copied().unwrap_or_default();
        let expected = count(Side::Source) * count(Side::Target) / self.total.max(1.0);
        let observed = (self.joint.get(&pair).copied().unwrap_or_default() - f32::from(is_listed)).max(0.0);
        ((observed + SPELLING.suffix_smoothing) / (expected + SPELLING.suffix_smoothing)).ln()
    }
}

/// The length of two words' common prefix.
pub(super) fn common_prefix(words: Both<&[u8]>) -> usize {
    words.source.iter().zip(words.target).take_while(|(one, other)| one == other).count()
}

fn suffix(word: &[u8]) -> Letters {
    packed(&word[word.len().saturating_sub(SPELLING.suffix_letters)..])
}

fn packed(letters: &[u8]) -> Letters {
    letters.iter().fold(0, |packed, &letter| packed << u8::BITS | Letters::from(letter))
}

/// The suffixes of two words after a long common prefix, like `cal` and `que` of `optical` and `optique`.
fn suffix_change(words: Both<&[u8]>) -> Option<Both<Letters>> {
    let prefix = common_prefix(words);
    (prefix >= SPELLING.min_root_letters).then(|| words.map(|word| packed(&word[prefix..])))
}
