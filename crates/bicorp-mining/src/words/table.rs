//! The translation probabilities of both directions, for the words that meet in some pair.

use bicorp_base::{Both, Side};
use bicorp_math::Matrix;
use foldhash::HashMap;
use rayon::prelude::*;

use super::tally::Tally;

/// Links that each word is imagined to have had with words drawn by their frequency, so that a word seen
/// once or twice proves little.
const SMOOTHING: f32 = 1.0;

/// Running words that are imagined beyond the text. Without them every word of a short text would seem
/// common, and a dictionary entry no better than chance.
const UNSEEN_WORDS: usize = 500;

struct Cell {
    words: Both<u32>,
    prior: f32,
    count: Tally,
}

pub(super) struct TranslationTable {
    cells: Vec<Cell>,
    /// For each cell and side: the probability of that side's word, given the other.
    probabilities: Vec<Both<f32>>,
    /// Each word's share of its side's running words.
    frequencies: Both<Vec<f32>>,
}

impl TranslationTable {
    /// The table of some pairs, and each pair's *slots*: its cells' places, source word by source word.
    pub fn new(
        pairs: &[&Both<Vec<u32>>],
        prior: impl Fn(Both<u32>) -> f32 + Sync,
    ) -> (TranslationTable, Vec<Vec<u32>>) {
        let (mut places, mut met) = (HashMap::default(), Vec::new());
        let mut slot = |words: Both<u32>| {
            *places.entry(words).or_insert_with(|| {
                met.push(words);
                met.len() as u32 - 1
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
        drop(places);
        let cell = |words: Both<u32>| Cell { words, prior: prior(words), count: Tally::default() };
        let frequencies = Both::from_fn(|side| {
            let words = || pairs.iter().flat_map(|pair| &pair[side]);
            let mut counts = vec![0_u32; words().max().map_or(0, |&last| last as usize + 1)];
            words().for_each(|&word| counts[word as usize] += 1);
            let total = (words().count() + UNSEEN_WORDS) as f32;
            counts.iter().map(|&count| count as f32 / total).collect::<Vec<_>>()
        });
        let mut table = TranslationTable {
            cells: met.into_par_iter().map(cell).collect(),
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

    /// How likely each word is to have no origin: as likely as it is frequent.
    pub fn unlinked(&self, side: Side, words: &[u32]) -> Vec<f32> {
        words.iter().map(|&word| self.frequencies[side][word as usize]).collect()
    }

    /// Counts a pair's links, given as source × target.
    pub fn count(&self, slots: &[u32], links: &Matrix) {
        slots.iter().zip(links.values()).for_each(|(&slot, &link)| self.cells[slot as usize].count.add(link));
    }

    /// Turns the counts into probabilities, and clears them.
    pub fn estimate(&mut self) {
        let counts: Vec<f32> = self.cells.iter_mut().map(|cell| cell.count.take() + cell.prior).collect();
        let mut totals = self.frequencies.as_ref().map(|words| vec![f64::from(SMOOTHING); words.len()]);
        for (cell, &count) in self.cells.iter().zip(&counts) {
            Side::BOTH.iter().for_each(|&side| totals[side][cell.words[side] as usize] += f64::from(count));
        }
        let probabilities = |(cell, count): (&Cell, f32)| {
            Both::from_fn(|side| {
                let (word, origin) = (cell.words[side] as usize, cell.words[side.other()] as usize);
                (count + SMOOTHING * self.frequencies[side][word]) / totals[side.other()][origin] as f32
            })
        };
        self.probabilities = self.cells.par_iter().zip(counts).map(probabilities).collect();
    }
}
