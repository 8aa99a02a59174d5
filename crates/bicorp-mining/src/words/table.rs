//! The translation table of both directions, for the words that co-occur in some pair.

use bicorp_base::{Both, Side};
use bicorp_math::Matrix;
use foldhash::HashMap;
use rayon::prelude::*;

use super::atomic_count::AtomicCount;
use super::parameters::SMOOTHING;

struct Cell {
    words: Both<u32>,
    prior: f32,
    count: AtomicCount,
}

pub(super) struct TranslationTable {
    cells: Vec<Cell>,
    /// For each cell and side: the probability of that side's word, given the other.
    probabilities: Vec<Both<f32>>,
    /// Each word's share of its side's running words.
    frequencies: Both<Vec<f32>>,
}

impl TranslationTable {
    /// The table of some pairs, and each pair's *slots*: the indices of its cells, source word by source
    /// word.
    pub fn new(
        pairs: &[&Both<Vec<u32>>],
        prior: impl Fn(Both<u32>) -> f32 + Sync,
    ) -> (TranslationTable, Vec<Vec<u32>>) {
        let (mut slot_of, mut word_pairs) = (HashMap::default(), Vec::new());
        let mut slot = |words: Both<u32>| {
            *slot_of.entry(words).or_insert_with(|| {
                word_pairs.push(words);
                word_pairs.len() as u32 - 1
            })
        };
        let slots_of = |pair: &&Both<Vec<u32>>| {
            let mut slots = Vec::with_capacity(pair.source.len() * pair.target.len());
            for &source in &pair.source {
                slots.extend(pair.target.iter().map(|&target| slot(Both::new(source, target))));
            }
            slots
        };
        let slots = pairs.iter().map(slots_of).collect();
        drop(slot_of);
        let cell = |words: Both<u32>| Cell { words, prior: prior(words), count: AtomicCount::default() };
        let frequencies = Both::from_fn(|side| {
            let words = || pairs.iter().flat_map(|pair| &pair[side]);
            let mut counts = vec![0_u32; words().max().map_or(0, |&last| last as usize + 1)];
            words().for_each(|&word| counts[word as usize] += 1);
            let total = (words().count() + SMOOTHING.unigram_words) as f32;
            counts.iter().map(|&count| count as f32 / total).collect::<Vec<_>>()
        });
        let mut table = TranslationTable {
            cells: word_pairs.into_par_iter().map(cell).collect(),
            probabilities: Vec::new(),
            frequencies,
        };
        table.estimate();
        (table, slots)
    }

    /// Word × origin: the probability of each of a side's words, given each of the other's.
    pub fn emissions(&self, slots: &[u32], lengths: Both<usize>) -> Both<Matrix> {
        let mut emissions = Both::from_fn(|side| Matrix::zeros(lengths[side], lengths[side.other()]));
        for (source, slots) in slots.chunks(lengths.target).enumerate() {
            for (target, &slot) in slots.iter().enumerate() {
                let probabilities = self.probabilities[slot as usize];
                emissions.source.row_mut(source)[target] = probabilities.source;
                emissions.target.row_mut(target)[source] = probabilities.target;
            }
        }
        emissions
    }

    /// t(word | NULL) for each word, which is its unigram frequency.
    pub fn null_weights(&self, side: Side, words: &[u32]) -> Vec<f32> {
        words.iter().map(|&word| self.frequencies[side][word as usize]).collect()
    }

    /// Counts a pair's links, given as source × target.
    pub fn count(&self, slots: &[u32], links: &Matrix) {
        slots.iter().zip(links.values()).for_each(|(&slot, &link)| self.cells[slot as usize].count.add(link));
    }

    /// The M step: t(word | origin) = (count + k × frequency of word) / (origin's total + k), where k is the
    /// pseudocount. It clears the counts.
    pub fn estimate(&mut self) {
        let counts: Vec<f32> = self.cells.iter_mut().map(|cell| cell.count.take() + cell.prior).collect();
        let mut totals =
            self.frequencies.as_ref().map(|words| vec![f64::from(SMOOTHING.translation); words.len()]);
        for (cell, &count) in self.cells.iter().zip(&counts) {
            Side::BOTH.iter().for_each(|&side| totals[side][cell.words[side] as usize] += f64::from(count));
        }
        let probabilities = |(cell, count): (&Cell, f32)| {
            Both::from_fn(|side| {
                let (word, origin) = (cell.words[side] as usize, cell.words[side.other()] as usize);
                (count + SMOOTHING.translation * self.frequencies[side][word])
                    / totals[side.other()][origin] as f32
            })
        };
        self.probabilities = self.cells.par_iter().zip(counts).map(probabilities).collect();
    }
}
