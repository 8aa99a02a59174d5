//! What the miner's lexicon links: terms, and the pieces that related terms share.
//!
//! A piece is the beginning of a word, or one Chinese character. It lets what is known of one word serve
//! its relatives, which matters most where a language has no stemmer.

use bicorp_base::Both;
use bicorp_index::CorpusIndex;
use bicorp_math::{SparseRows, ratio};
use bicorp_text::is_han;
use foldhash::HashMap;
use rayon::prelude::*;

use super::marks::MARKS;

/// The letters of a piece: of a stem, and of a word that keeps its endings.
const STEM_LETTERS: usize = 5;
const WORD_LETTERS: usize = 4;

/// Rates are taken as if the corpus went on for so many words without the key. A word that occurs once in
/// three sentences is rare all the same; a stop word or a mark is not.
const UNSEEN_WORDS: f32 = 3000.0;
const UNSEEN_WORDS_IF_COMMON: f32 = 100.0;

/// Keys are numbered terms first, then marks, then pieces.
pub(crate) struct Keys {
    /// Each word's own key, then its pieces.
    of_words: SparseRows,
    /// Each key's occurrences per running word.
    pub rates: Vec<f32>,
}

impl Keys {
    pub fn new(collection: &CorpusIndex, words: &[u32]) -> Keys {
        let terms = &collection.vocabulary().terms;
        let letters =
            if collection.analyzer.language().stemmer().is_some() { STEM_LETTERS } else { WORD_LETTERS };
        let pieces_of =
            |term: usize| if terms[term].is_stop { Vec::new() } else { pieces(&terms[term].stem, letters) };
        let mut sharers: HashMap<&str, u32> = HashMap::default();
        (0..terms.len()).flat_map(pieces_of).for_each(|piece| *sharers.entry(piece).or_default() += 1);

        let first_piece = terms.len() + MARKS;
        let count = first_piece + sharers.values().filter(|&&sharers| sharers > 1).count();
        let mut ids: HashMap<&str, u32> = HashMap::default();
        let mut of_words = SparseRows::new(count);
        for word in 0..first_piece {
            let mut keys = vec![word as u32];
            let pieces = if word < terms.len() { pieces_of(word) } else { Vec::new() };
            for piece in pieces.into_iter().filter(|piece| sharers[piece] > 1) {
                let next = (first_piece + ids.len()) as u32;
                keys.push(*ids.entry(piece).or_insert(next));
            }
            keys.sort_unstable();
            keys.dedup();
            of_words.push(keys.into_iter().map(|key| (key, 1.0)));
        }
        let word_counts = word_counts(collection, words);
        let (mut counts, total) = (vec![0.0; count], word_counts.iter().sum::<f64>() as f32);
        for (keys, word_count) in of_words.rows().zip(word_counts) {
            keys.columns.iter().for_each(|&key| counts[key as usize] += word_count as f32);
        }
        let rate = |(key, &count): (usize, &f32)| {
            let is_common = terms.get(key).map_or(key < first_piece, |term| term.is_stop);
            count.max(1.0) / (total + if is_common { UNSEEN_WORDS_IF_COMMON } else { UNSEEN_WORDS })
        };
        let rates = counts.iter().enumerate().map(rate).collect();
        Keys { of_words, rates }
    }

    pub fn len(&self) -> usize {
        self.rates.len()
    }

    /// A word's own key and its pieces.
    #[inline]
    pub fn all(&self, word: u32) -> &[u32] {
        self.of_words.row(word as usize).columns
    }

    /// A word's pieces, or its own key if it shares none.
    #[inline]
    fn coarse(&self, word: u32) -> &[u32] {
        let all = self.all(word);
        if all.len() > 1 { &all[1..] } else { all }
    }
}

/// How often each term and mark occurs in the whole corpus, of which `words` may be a part.
fn word_counts(collection: &CorpusIndex, words: &[u32]) -> Vec<f64> {
    let mut counts: Vec<f64> = collection.vocabulary().terms.iter().map(|term| term.count.into()).collect();
    let mut marks = [0.0; MARKS];
    words
        .iter()
        .filter_map(|&word| (word as usize).checked_sub(counts.len()))
        .for_each(|mark| marks[mark] += 1.0);
    let scale = ratio(counts.iter().sum(), words.len() as f64 - marks.iter().sum::<f64>());
    counts.extend(marks.map(|count| count * scale));
    counts
}

/// The two words' own keys, then each pair of their pieces.
pub(crate) fn key_pairs(keys: Both<&Keys>, words: Both<u32>) -> impl Iterator<Item = Both<u32>> {
    let targets = keys.target.coarse(words.target);
    let coarse = keys
        .source
        .coarse(words.source)
        .iter()
        .flat_map(move |&source| targets.iter().map(move |&target| Both::new(source, target)));
    [words].into_iter().chain(coarse.filter(move |&pieces| pieces != words))
}

/// Source key × target key, with repeated cells added.
pub(crate) fn summed(mut cells: Vec<(Both<u32>, f32)>, keys: Both<&Keys>) -> SparseRows {
    cells.par_sort_by_key(|cell| cell.0);
    let runs = cells.chunk_by(|one, next| one.0 == next.0);
    let sums =
        runs.map(|run| (run[0].0.source, run[0].0.target, run.iter().map(|cell| cell.1).sum())).collect();
    SparseRows::from_cells(keys.source.len(), keys.target.len(), sums)
}

fn pieces(stem: &str, letters: usize) -> Vec<&str> {
    if stem.contains(is_han) {
        return stem.matches(is_han).collect();
    }
    if stem.starts_with(char::is_numeric) {
        return Vec::new();
    }
    vec![stem.char_indices().nth(letters).map_or(stem, |(end, _)| &stem[..end])]
}
