//! What an encoder says of a bead. Each sentence is encoded once, and a side's vector is the sum of its sentences'
//! vectors, weighted by their lengths.

use std::ops::Range;

use bicorp_base::{Both, Progress, Result, Side};
use bicorp_math::{Matrix, dot, mean, ratio};
use bicorp_text::{Encoder, encode_texts};

use super::lattice::Bead;
use super::parameters::SCORING;
use super::text::Text;

pub(super) struct Vectors(Both<Matrix>);

impl Vectors {
    pub fn new(texts: &Both<Text>, encoder: &dyn Encoder, progress: &dyn Progress) -> Result<Vectors> {
        let encode = |text: &Text| {
            let sentences: Vec<String> =
                text.sentences.iter().map(|sentence| text.spelling(sentence).to_owned()).collect();
            let mut vectors = encode_texts(encoder, &sentences, progress)?;
            // What all sentences of a language share would make any long bead seem alike.
            let centre = sum(&vectors, &(0..sentences.len()));
            for (at, sentence) in text.sentences.iter().enumerate() {
                let centred = |(value, total): (&mut f32, &f32)| {
                    *value = sentence.length * (*value - total / (sentences.len() + 1) as f32);
                };
                vectors.row_mut(at).iter_mut().zip(&centre).for_each(centred);
            }
            Ok(vectors)
        };
        texts.as_ref().map(encode).transpose().map(Vectors)
    }

    fn cosine(&self, bead: &Bead) -> f32 {
        let Both { source, target } = Both::from_fn(|side| sum(&self.0[side], &bead.sentences[side]));
        ratio(dot(&source, &target), (dot(&source, &source) * dot(&target, &target)).sqrt())
    }
}

fn sum(vectors: &Matrix, rows: &Range<usize>) -> Vec<f32> {
    let mut sum = vec![0.0; vectors.width()];
    rows.clone().for_each(|row| sum.iter_mut().zip(vectors.row(row)).for_each(|(sum, value)| *sum += value));
    sum
}

/// Two Gaussians of equal variance, for the cosines of beads and of their neighbours, so any encoder's scale will do.
pub(super) struct VectorModel<'a> {
    vectors: &'a Vectors,
    /// The log-likelihood ratio is slope × (cosine − threshold) for each letter.
    slope: f32,
    threshold: f32,
}

impl<'a> VectorModel<'a> {
    /// `None` if the path has too few pairs to tell.
    pub fn new(texts: &Both<Text>, vectors: &'a Vectors, path: &[Bead]) -> Option<VectorModel<'a>> {
        let paired: Vec<&Bead> = path.iter().filter(|bead| bead.is_paired()).collect();
        let crossed = |two: &[&Bead]| Bead {
            sentences: Both::new(two[0].sentences.source.clone(), two[1].sentences.target.clone()),
            probability: 0.0,
        };
        let right: Vec<f32> = paired.iter().map(|bead| vectors.cosine(bead)).collect();
        let wrong: Vec<f32> = paired.windows(2).map(|two| vectors.cosine(&crossed(two))).collect();
        if wrong.is_empty() {
            return None;
        }
        let [(right, right_variance), (wrong, wrong_variance)] =
            [right, wrong].map(|cosines| moments(&cosines));
        let variance = right_variance.midpoint(wrong_variance) + SCORING.min_cosine_deviation.powi(2);
        let usual_length = mean(paired.iter().map(|bead| f64::from(length(texts, bead)))) as f32;
        let slope = SCORING.vector_weight * (right - wrong).max(0.0) / variance / usual_length;
        Some(VectorModel { vectors, slope, threshold: right.midpoint(wrong) })
    }

    /// It grows with the bead's length, so that cutting a bead in two neither gains nor loses.
    pub fn score(&self, texts: &Both<Text>, bead: &Bead) -> f32 {
        self.slope * length(texts, bead) * (self.vectors.cosine(bead) - self.threshold)
    }
}

fn length(texts: &Both<Text>, bead: &Bead) -> f32 {
    Side::BOTH.iter().map(|&side| texts[side].length(&bead.sentences[side])).sum()
}

/// The mean and the variance.
fn moments(values: &[f32]) -> (f32, f32) {
    let centre = mean(values.iter().map(|&value| f64::from(value))) as f32;
    (centre, mean(values.iter().map(|&value| f64::from((value - centre).powi(2)))) as f32)
}
