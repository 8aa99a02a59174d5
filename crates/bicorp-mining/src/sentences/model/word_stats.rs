//! Each word's probability of going unaligned in a true translation, smoothed hierarchically: a word's rate
//! towards its class's, and that towards a prior. A class is a kind of word and a bin of lexicon coverage.

use bicorp_base::{Both, Side};

use super::links::Links;
use crate::sentences::parameters::MODEL;
use crate::sentences::store::{KINDS, SentenceStore, WordKind};

/// What the model knows of one word.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WordStats {
    /// The probability that it is aligned to nothing in a true translation.
    pub null_probability: f32,
    /// Minus the logarithm of that.
    pub null_cost: f32,
    /// Its inverse frequency in sentences of typical length: ln(1 + 1 / (length × frequency)), capped.
    pub idf: f32,
    /// The same without its cap.
    pub full_idf: f32,
    pub kind: WordKind,
}

impl WordStats {
    /// The probability that a partner with this support is its translation, if the sentences are.
    #[inline]
    pub fn aligned(self, support: f32) -> f32 {
        support / (support + self.null_probability)
    }
}

/// The expected successes of some Bernoulli trials.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SoftCounts {
    pub successes: f32,
    pub trials: f32,
}

impl SoftCounts {
    pub fn add(&mut self, probability: f32) {
        self.successes += probability;
        self.trials += 1.0;
    }

    /// The posterior mean under a beta prior: (successes + prior × pseudocount) / (trials + pseudocount).
    pub fn smoothed(self, prior: f32, pseudocount: f32) -> f32 {
        (self.successes + prior * pseudocount) / (self.trials + pseudocount)
    }
}

/// Bins each word by the probability that the lexicon has a translation of one of its keys.
pub(super) fn coverage_bins(stores: &Both<SentenceStore>, links: &Links, side: Side) -> Vec<usize> {
    let (store, other_frequencies) = (&stores[side], &stores[side.other()].keys.frequencies);
    let key_coverage =
        |&key: &u32| links.of(key).iter().map(|link| link.lift * other_frequencies[link.key as usize]).sum();
    let top_bin = MODEL.coverage_bounds.len();
    let bin = |(word, &kind): (u32, &WordKind)| {
        let coverage = store.keys.all(word).iter().map(key_coverage).fold(0.0, f32::max);
        let bin = MODEL.coverage_bounds.partition_point(|&bound| bound < coverage);
        match kind {
            // A translation keeps names and numbers, so one that the other corpus lacks still counts as missing.
            WordKind::Number => top_bin,
            WordKind::Name => bin.max(top_bin - 1),
            _ => bin,
        }
    };
    (0..).zip(&store.kinds).map(bin).collect()
}

/// The M step, given how often each word was `aligned`.
pub(super) fn word_stats(store: &SentenceStore, bins: &[usize], aligned: &[SoftCounts]) -> Vec<WordStats> {
    let mut classes = [[SoftCounts::default(); MODEL.aligned_by_bin.len()]; KINDS];
    for ((&kind, &bin), counts) in store.kinds.iter().zip(bins).zip(aligned) {
        let class = &mut classes[kind as usize][bin];
        // A few frequent words must not dominate their class.
        let weight = MODEL.word_pseudocount / (MODEL.word_pseudocount + counts.trials);
        class.successes += weight * counts.successes;
        class.trials += weight * counts.trials;
    }
    let of_word = |word: usize| {
        let (kind, bin, counts) = (store.kinds[word], bins[word], aligned[word]);
        let class_rate =
            classes[kind as usize][bin].smoothed(MODEL.aligned_by_bin[bin], MODEL.class_pseudocount);
        let is_rare = counts.trials < MODEL.min_occurrences;
        let rate = if is_rare { class_rate } else { counts.smoothed(class_rate, MODEL.word_pseudocount) };
        let null_probability = 1.0 - rate.min(MODEL.max_aligned);
        let full_idf = idf(store.keys.frequencies[word]);
        WordStats {
            null_probability,
            null_cost: -null_probability.ln(),
            idf: full_idf.min(MODEL.max_idf),
            full_idf,
            kind,
        }
    };
    (0..bins.len()).map(of_word).collect()
}

fn idf(frequency: f32) -> f32 {
    (1.0 + 1.0 / (MODEL.typical_words * frequency)).ln()
}
