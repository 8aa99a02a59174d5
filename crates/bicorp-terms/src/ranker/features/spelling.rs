//! Cognates, and the suffix correspondences that the dictionary shows.

use bicorp_base::{Both, Side};
use bicorp_math::neighbours::PrunedIndex;
use bicorp_math::{Accumulator, Scored, SparseRows};
use bicorp_text::romanize;
use foldhash::HashMap;

use crate::index::LemmaIndex;
use crate::index::expressions::Expression;
use crate::parameters::SPELLING;
use crate::problem::Problem;

/// Runs of three letters are hashed into this many columns.
const COLUMNS: usize = 1 << 16;
/// The base of the hash: letters, digits and the space.
const SYMBOLS: u32 = 37;
/// Letters that are compared: as many as a word has bits.
const MAX_LETTERS: usize = 64;

/// An expression romanised, without spaces.
pub(super) fn letters(index: &LemmaIndex, lemmas: &[u32]) -> Vec<u8> {
    lemmas.iter().flat_map(|&lemma| romanize(&index.lemmas[lemma].folded)).take(MAX_LETTERS).collect()
}

/// The share of two words' letters that lie in their longest common subsequence.
pub(super) struct LcsSimilarity {
    /// For each letter, a bit for each of its positions in the first word.
    masks: [u64; 128],
    length: usize,
}

impl LcsSimilarity {
    pub fn to(word: &[u8]) -> LcsSimilarity {
        let mut masks = [0; 128];
        word.iter().enumerate().for_each(|(at, &letter)| masks[usize::from(letter)] |= 1 << at);
        LcsSimilarity { masks, length: word.len() }
    }

    /// By Hyyrö's bit-parallel recurrence. One letter is added to the lengths, as short words meet by chance.
    pub fn of(&self, other: &[u8]) -> f32 {
        let unmatched = other.iter().fold(u64::MAX, |row, &letter| {
            let matches = row & self.masks[usize::from(letter)];
            row.wrapping_add(matches) | (row - matches)
        });
        2.0 * unmatched.count_zeros() as f32 / (self.length + other.len() + 1) as f32
    }
}

/// The length of two words' common prefix.
pub(super) fn common_prefix(words: Both<&[u8]>) -> usize {
    words.source.iter().zip(words.target).take_while(|(one, other)| one == other).count()
}

/// The suffixes of two words after a long common prefix, like `cal` and `que` of `optical` and `optique`.
fn suffix_change(words: Both<&[u8]>) -> Option<Both<Vec<u8>>> {
    let prefix = common_prefix(words);
    (prefix >= SPELLING.min_root_letters).then(|| words.map(|word| word[prefix..].to_vec()))
}

pub(super) struct Spellings {
    /// The letters of each candidate.
    pub letters: Vec<Vec<u8>>,
    index: PrunedIndex,
    /// How often each two suffixes translate each other in the dictionary, and how often each occurs.
    suffix_pairs: HashMap<Both<Vec<u8>>, f32>,
    suffixes: Both<HashMap<Vec<u8>, f32>>,
    pairs: f32,
    /// How many entries have each [`suffix_change`].
    changes: HashMap<Both<Vec<u8>>, f32>,
}

impl Spellings {
    pub fn new(problem: &Problem) -> Spellings {
        let of_candidate = |candidate: &Expression| letters(&problem.sides.target, &candidate.lemmas);
        let all: Vec<Vec<u8>> = problem.candidates.iter().map(of_candidate).collect();
        let index = PrunedIndex::new(&trigrams(&all[..problem.words().len()]), SPELLING.max_postings);
        let (suffix_pairs, suffixes, changes) = Default::default();
        let mut spellings = Spellings { letters: all, index, suffix_pairs, suffixes, pairs: 0.0, changes };
        for key in problem.listed_keys().into_iter().filter(|key| key.len() == 1) {
            let word = letters(&problem.sides.source, key);
            let listed = problem.listed(key).unwrap_or_default();
            listed
                .iter()
                .filter(|&&id| id < problem.words().len())
                .for_each(|&id| spellings.count_entry(&word, id));
        }
        spellings
    }

    fn count_entry(&mut self, word: &[u8], candidate: usize) {
        let words = Both::new(word, &self.letters[candidate][..]);
        let pair = words.map(|word| suffix(word).to_vec());
        Side::BOTH
            .iter()
            .for_each(|&side| *self.suffixes[side].entry(pair[side].clone()).or_default() += 1.0);
        *self.suffix_pairs.entry(pair).or_default() += 1.0;
        self.pairs += 1.0;
        if let Some(suffix_change) = suffix_change(words) {
            *self.changes.entry(suffix_change).or_default() += 1.0;
        }
    }

    /// From 0 to 1: how many other entries change their suffix as these two words do.
    pub fn regularity(&self, words: Both<&[u8]>, is_listed: bool) -> f32 {
        let count = suffix_change(words).and_then(|suffix_change| self.changes.get(&suffix_change));
        let others = count.map_or(0.0, |count| count - f32::from(is_listed));
        others / (others + SPELLING.suffix_smoothing)
    }

    pub fn accumulator(&self) -> Accumulator {
        self.index.accumulator()
    }

    /// The words that share most runs of letters with a query.
    pub fn nearest(&self, query: &[u8], count: usize, sums: &mut Accumulator) -> Vec<Scored> {
        let mut vector = SparseRows::new(COLUMNS);
        vector.push(runs(query).into_iter().map(|column| (column, 1.0)));
        self.index.candidates(vector.row(0), MAX_LETTERS, count, sums)
    }

    /// The pointwise mutual information of two suffixes, without the pair itself if it `is_listed`.
    pub fn suffix_pmi(&self, words: Both<&[u8]>, is_listed: bool) -> f32 {
        let pair = words.map(|word| suffix(word).to_vec());
        let count = |side: Side| self.suffixes[side].get(&pair[side]).copied().unwrap_or_default();
        let expected = count(Side::Source) * count(Side::Target) / self.pairs.max(1.0);
        let observed =
            (self.suffix_pairs.get(&pair).copied().unwrap_or_default() - f32::from(is_listed)).max(0.0);
        ((observed + SPELLING.suffix_smoothing) / (expected + SPELLING.suffix_smoothing)).ln()
    }
}

fn suffix(word: &[u8]) -> &[u8] {
    &word[word.len().saturating_sub(SPELLING.suffix_letters)..]
}

/// The columns of a word's runs of three letters, the space before it included.
fn runs(word: &[u8]) -> Vec<u32> {
    let column =
        |run: &[u8]| run.iter().fold(0, |sum, &letter| sum * SYMBOLS + u32::from(letter)) % COLUMNS as u32;
    let mut columns: Vec<u32> = [b"  ", word].concat().windows(3).map(column).collect();
    columns.sort_unstable();
    columns.dedup();
    columns
}

fn trigrams(words: &[Vec<u8>]) -> SparseRows {
    SparseRows::build(words.len(), COLUMNS, |word, sums| {
        runs(&words[word]).iter().for_each(|&run| sums.add(run, 1.0))
    })
    .normalized()
}

#[cfg(test)]
mod tests {
    use bicorp_math::assert_near;

    use super::*;

    #[test]
    fn similarity_counts_the_longest_common_subsequence() {
        assert_near(LcsSimilarity::to(b"anemometer").of(b"anemometre"), 18.0 / 21.0);
        assert_near(LcsSimilarity::to(b"blade").of(b"pale"), 4.0 / 10.0);
        assert_near(LcsSimilarity::to(&[b'a'; 64]).of(&[b'a'; 64]), 128.0 / 129.0);
        assert_near(LcsSimilarity::to(b"").of(b""), 0.0);
    }
}
