//! The embedding reranker: vectors decide the pairs that words leave in doubt.
//!
//! Cosines are modelled as a mixture of two Gaussians of equal variance, for translations and for wrong
//! pairs, with each pair's lexical probability as its prior. EM fits the Gaussians, so any encoder's scale
//! will do, and uninformative cosines leave the likely pairs as they were.

use std::ops::Range;

use bicorp_base::{Both, Error, Progress, Result};
use bicorp_math::logistic::sigmoid;
use bicorp_math::{Matrix, dot, evenly_spaced, ratio};
use bicorp_text::Encoder;

use super::align::Bead;
use super::parameters::RERANKER;
use super::store::SentenceStore;
use crate::calibration::weighted_mean;

/// Reranks beads that are sorted likeliest first, by the encoder or else by their documents' vectors. Gives
/// the number of pairs that were rescored.
pub(super) fn rerank(
    stores: &Both<SentenceStore>,
    beads: &mut [Bead],
    encoder: Option<&dyn Encoder>,
    progress: &dyn Progress,
) -> Result<usize> {
    let selected = select(beads);
    if selected.len() < RERANKER.min_pairs {
        return Ok(0);
    }
    let passages = Both::from_fn(|side| {
        selected.iter().map(|&at| beads[at].sentences[side].clone()).collect::<Vec<_>>()
    });
    let vectors =
        Both::from_fn(|side| vectors(&stores[side], &passages[side], encoder, progress)).transpose()?;
    let Both { source: Some(sources), target: Some(targets) } = vectors else { return Ok(0) };
    let cosines: Vec<f32> = sources.rows().zip(targets.rows()).map(|(one, other)| dot(one, other)).collect();
    let priors: Vec<f32> = selected.iter().map(|&at| beads[at].probability).collect();
    for (&at, posterior) in selected.iter().zip(posteriors(&priors, &cosines)) {
        beads[at].probability = posterior;
    }
    beads.sort_by(|a, b| b.probability.total_cmp(&a.probability));
    Ok(selected.len())
}

/// The positions of the beads to encode: the uncertain ones, and a sample of the confident.
fn select(beads: &[Bead]) -> Vec<usize> {
    let [confident, likely] =
        [RERANKER.confident, 0.5].map(|threshold| beads.partition_point(|bead| bead.probability > threshold));
    let mut selected = evenly_spaced(&(0..confident).collect::<Vec<_>>(), RERANKER.confident_examples);
    selected.extend(confident..beads.len().min(likely + likely.max(RERANKER.min_unlikely)));
    selected
}

fn vectors(
    store: &SentenceStore,
    passages: &[Range<usize>],
    encoder: Option<&dyn Encoder>,
    progress: &dyn Progress,
) -> Result<Option<Matrix>> {
    let Some(encoder) = encoder else {
        let documents: Vec<usize> = passages.iter().map(|at| store.documents[at.start]).collect();
        return Ok(store.index.vectors.as_ref().map(|vectors| vectors.select(&documents)));
    };
    let texts: Vec<String> = passages.iter().map(|at| store.excerpt(at.clone()).text).collect();
    let vectors = encoder.encode(&texts.iter().map(String::as_str).collect::<Vec<_>>(), progress)?;
    if vectors.height() != texts.len() {
        return Err(Error::InvalidMatrix(format!("{} vectors for {} texts", vectors.height(), texts.len())));
    }
    Ok(Some(vectors.normalized()))
}

fn posteriors(priors: &[f32], cosines: &[f32]) -> Vec<f32> {
    let mut probabilities = priors.to_vec();
    for _ in 0..RERANKER.em_steps {
        let gaussians = Gaussians::fit(&probabilities, cosines);
        let e_step = |(prior, &cosine): (&f32, &f32)| {
            let odds = ((prior + RERANKER.min_prior_odds) / (1.0 - prior)).ln();
            sigmoid(odds + gaussians.llr(cosine))
        };
        probabilities = priors.iter().zip(cosines).map(e_step).collect();
    }
    probabilities
}

struct Gaussians {
    /// The mean cosine of wrong pairs, and of translations.
    wrong: f32,
    right: f32,
    variance: f32,
}

impl Gaussians {
    /// The M step, given each pair's probability.
    fn fit(probabilities: &[f32], cosines: &[f32]) -> Gaussians {
        let pairs = || probabilities.iter().zip(cosines).map(|(&posterior, &cosine)| (posterior, cosine));
        let wrong = weighted_mean(pairs().map(|(posterior, cosine)| (1.0 - posterior, cosine)));
        let right = weighted_mean(pairs());
        let squared_error = |(posterior, cosine): (f32, f32)| {
            posterior * (cosine - right).powi(2) + (1.0 - posterior) * (cosine - wrong).powi(2)
        };
        let squares: f32 = pairs().map(squared_error).sum();
        Gaussians {
            wrong,
            right,
            variance: ratio(squares, cosines.len() as f32) + RERANKER.min_deviation.powi(2),
        }
    }

    /// The log-likelihood ratio (μ₁ − μ₀)(x − (μ₁ + μ₀)/2) / σ², or 0 if translations have the lower mean.
    fn llr(&self, cosine: f32) -> f32 {
        (self.right - self.wrong).max(0.0) * (cosine - (self.right + self.wrong) / 2.0) / self.variance
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Twenty likely pairs and twenty unlikely ones, then two in doubt.
    fn doubtful(cosine: impl Fn(usize) -> f32) -> Vec<f32> {
        let priors: Vec<f32> = [vec![0.95; 20], vec![0.05; 20], vec![0.5; 2]].concat();
        posteriors(&priors, &(0..42).map(cosine).collect::<Vec<_>>())[40..].to_vec()
    }

    #[test]
    fn cosines_decide_on_any_scale() {
        for (wrong, right) in [(0.3, 0.8), (0.85, 0.95)] {
            let probabilities =
                doubtful(|at| if at < 20 || at == 40 { right } else { wrong } + at as f32 % 3.0 / 100.0);
            assert!(probabilities[0] > 0.99 && probabilities[1] < 0.01, "{probabilities:?}");
        }
    }

    #[test]
    fn uninformative_cosines_change_next_to_nothing() {
        let priors = [1.0, 0.999, 0.9, 0.5, 0.1, 0.0];
        for (prior, posterior) in priors.iter().zip(posteriors(&priors, &[0.7; 6])) {
            assert!(
                (0.0..=RERANKER.min_prior_odds * (1.0 - prior) + 1e-4).contains(&(posterior - prior + 1e-5)),
                "{prior}: {posterior}"
            );
        }
    }
}
