//! The lengths of a bead's two sides, against those of sentences taken at random.
//!
//! As for Gale and Church (1993), the difference has a variance that grows with the length. Here it follows
//! Student's t with 4 degrees of freedom, since translators add and omit, and is fitted to the text. Sentences at
//! random have gamma-distributed lengths.

use bicorp_base::{Both, Side};

use super::lattice::{Bead, MAX_SENTENCES};
use super::parameters::LENGTHS;
use super::text::Text;

pub(super) struct LengthModel {
    /// The factors that bring both sides to one scale.
    scales: Both<f32>,
    /// The squared scale of the difference, for each letter.
    variance: f32,
    at_random: Both<Gamma>,
}

impl LengthModel {
    /// The model for a guess at the ratio of the target's lengths to the source's.
    pub fn guessed(texts: &Both<Text>, ratio: f32) -> LengthModel {
        LengthModel::new(texts, ratio, LENGTHS.first_variance)
    }

    fn new(texts: &Both<Text>, ratio: f32, variance: f32) -> LengthModel {
        let scales = Both::new(ratio.sqrt(), 1.0 / ratio.sqrt());
        LengthModel {
            scales,
            variance,
            at_random: Both::from_fn(|side| Gamma::new(&texts[side], scales[side])),
        }
    }

    /// One step of EM, in which outliers count less.
    pub fn refitted(&self, texts: &Both<Text>, beads: &[Bead]) -> LengthModel {
        let mut sums = Both::new(LENGTHS.pseudoletters, LENGTHS.pseudoletters);
        let (mut squares, mut count) = (LENGTHS.pseudocount * LENGTHS.variance, LENGTHS.pseudocount);
        for bead in beads.iter().filter(|bead| bead.is_paired()) {
            let lengths = self.lengths(texts, bead);
            let square = (lengths.source - lengths.target).powi(2) / spread(lengths);
            // (ν + 1) / (ν + z²), for Student's t with ν = 4.
            let weight = bead.probability * 5.0 / (4.0 + square / self.variance);
            Side::BOTH.iter().for_each(|&side| sums[side] += weight * lengths[side]);
            (squares, count) = (squares + weight * square, count + bead.probability);
        }
        let ratio = self.scales.source / self.scales.target * sums.target / sums.source;
        LengthModel::new(texts, ratio, squares / count)
    }

    fn lengths(&self, texts: &Both<Text>, bead: &Bead) -> Both<f32> {
        Both::from_fn(|side| self.scales[side] * texts[side].length(&bead.sentences[side]))
    }

    /// The mean over both sides of ln p(its length | the other's) − ln p(its length).
    pub fn score(&self, texts: &Both<Text>, bead: &Bead) -> f32 {
        let (lengths, sizes) = (self.lengths(texts, bead), bead.sizes());
        let variance = self.variance * spread(lengths);
        // The density of that t is 3/8 × (1 + z²/4)^(−5/2).
        let tail = 1.0 + (lengths.source - lengths.target).powi(2) / (4.0 * variance);
        let translated = (0.375 / (variance * tail.powi(5)).sqrt()).ln();
        let at_random = |side: Side| self.at_random[side].log_density(lengths[side], sizes[side]);
        translated - at_random(Side::Source).midpoint(at_random(Side::Target))
    }
}

/// The letters that the variance of a bead is in proportion to.
fn spread(lengths: Both<f32>) -> f32 {
    lengths.source.midpoint(lengths.target) + LENGTHS.extra_letters
}

/// A gamma distribution of shape 2, which prose comes near. A sum of n such lengths has the shape 2n.
struct Gamma {
    scale: f32,
    /// ln(Γ(2n) × scale), for each n from 1.
    normalisers: [f32; MAX_SENTENCES],
}

impl Gamma {
    fn new(text: &Text, factor: f32) -> Gamma {
        let count = text.sentences.len();
        let scale = factor * text.length(&(0..count)) / count as f32 / 2.0;
        let normaliser = |n: usize| (2..2 * (n + 1)).map(|k| (k as f32).ln()).sum::<f32>() + scale.ln();
        Gamma { scale, normalisers: std::array::from_fn(normaliser) }
    }

    fn log_density(&self, length: f32, sentences: usize) -> f32 {
        let x = length / self.scale;
        let density = (2 * sentences - 1) as f32 * x.ln() - x - self.normalisers[sentences - 1];
        // The tails of real texts are heavier, and a freak length must not be overwhelming evidence.
        density.max(-self.scale.ln() - LENGTHS.max_surprise)
    }
}
