//! Vectors decide the pairs that words leave in doubt.
//!
//! Cosines are taken for a mixture of two normal curves of one width, of translations and of wrong pairs, with each pair's
//! probability by its words as its prior. EM fits the curves, so any model's scale will do, and cosines that
//! say nothing leave the likely pairs as they were.

use std::ops::Range;

use bicorp_base::{Both, Error, Progress, Result};
use bicorp_math::logistic::sigmoid;
use bicorp_math::{Matrix, dot, ratio, spread};
use bicorp_text::Encoder;

use super::align::Bead;
use super::store::Pool;

/// Pairs likelier than this are left as they are, but for so many that show what translations score.
const SURE: f32 = 0.98;
const SURE_EXAMPLES: usize = 50;
/// Below the pairs that are likelier than not, the next best are asked about: as many again, and at least
/// so many.
const FEWEST_UNLIKELY: usize = 100;
/// Words miss loose translations, so no prior is lower than these odds.
const LEAST_ODDS: f32 = 0.02;
/// Fewer pairs than this cannot show two curves.
const FEWEST_PAIRS: usize = 10;
const EM_STEPS: usize = 30;
/// The curves are never narrower than this, which keeps equal cosines from deciding anything.
const LEAST_DEVIATION: f32 = 0.01;

/// Revises beads that are sorted likeliest first, by the encoder or else by their documents' vectors.
/// Gives the number of pairs that were weighed.
pub(super) fn revise(
    pools: &Both<Pool>,
    beads: &mut [Bead],
    encoder: Option<&dyn Encoder>,
    progress: &dyn Progress,
) -> Result<usize> {
    let asked = worth_asking(beads);
    if asked.len() < FEWEST_PAIRS {
        return Ok(0);
    }
    let passages =
        Both::from_fn(|side| asked.iter().map(|&at| beads[at].sentences[side].clone()).collect::<Vec<_>>());
    let vectors =
        Both::from_fn(|side| vectors(&pools[side], &passages[side], encoder, progress)).transpose()?;
    let Both { source: Some(sources), target: Some(targets) } = vectors else { return Ok(0) };
    let cosines: Vec<f32> = sources.rows().zip(targets.rows()).map(|(one, other)| dot(one, other)).collect();
    let priors: Vec<f32> = asked.iter().map(|&at| beads[at].probability).collect();
    for (&at, chance) in asked.iter().zip(posteriors(&priors, &cosines)) {
        beads[at].probability = chance;
    }
    beads.sort_by(|a, b| b.probability.total_cmp(&a.probability));
    Ok(asked.len())
}

fn worth_asking(beads: &[Bead]) -> Vec<usize> {
    let [sure, likely] = [SURE, 0.5].map(|least| beads.partition_point(|bead| bead.probability > least));
    let mut asked = spread(&(0..sure).collect::<Vec<_>>(), SURE_EXAMPLES);
    asked.extend(sure..beads.len().min(likely + likely.max(FEWEST_UNLIKELY)));
    asked
}

fn vectors(
    pool: &Pool,
    passages: &[Range<usize>],
    encoder: Option<&dyn Encoder>,
    progress: &dyn Progress,
) -> Result<Option<Matrix>> {
    let Some(encoder) = encoder else {
        let documents: Vec<usize> = passages.iter().map(|at| pool.documents[at.start]).collect();
        return Ok(pool.collection.vectors.as_ref().map(|vectors| vectors.select(&documents)));
    };
    let texts: Vec<String> = passages.iter().map(|at| pool.excerpt(at.clone()).text).collect();
    let vectors = encoder.encode(&texts.iter().map(String::as_str).collect::<Vec<_>>(), progress)?;
    if vectors.height() != texts.len() {
        return Err(Error::InvalidMatrix(format!("{} vectors for {} texts", vectors.height(), texts.len())));
    }
    Ok(Some(vectors.normalized()))
}

fn posteriors(priors: &[f32], cosines: &[f32]) -> Vec<f32> {
    let mut chances = priors.to_vec();
    for _ in 0..EM_STEPS {
        let evidence = Curves::fit(&chances, cosines);
        let revise = |(prior, &cosine): (&f32, &f32)| {
            let odds = ((prior + LEAST_ODDS) / (1.0 - prior)).ln();
            sigmoid(odds + evidence.nats(cosine))
        };
        chances = priors.iter().zip(cosines).map(revise).collect();
    }
    chances
}

struct Curves {
    /// The mean cosine of wrong pairs, and of translations.
    wrong: f32,
    right: f32,
    variance: f32,
}

impl Curves {
    fn fit(chances: &[f32], cosines: &[f32]) -> Curves {
        let sum = |term: &dyn Fn(f32, f32) -> f32| -> f32 {
            chances.iter().zip(cosines).map(|(&chance, &cosine)| term(chance, cosine)).sum()
        };
        let wrong = ratio(sum(&|chance, cosine| (1.0 - chance) * cosine), sum(&|chance, _| 1.0 - chance));
        let right = ratio(sum(&|chance, cosine| chance * cosine), sum(&|chance, _| chance));
        let squares = sum(&|chance, cosine| {
            chance * (cosine - right).powi(2) + (1.0 - chance) * (cosine - wrong).powi(2)
        });
        Curves { wrong, right, variance: ratio(squares, cosines.len() as f32) + LEAST_DEVIATION.powi(2) }
    }

    /// The log-likelihood ratio, which never falls as the cosine rises.
    fn nats(&self, cosine: f32) -> f32 {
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
            let chances =
                doubtful(|at| if at < 20 || at == 40 { right } else { wrong } + at as f32 % 3.0 / 100.0);
            assert!(chances[0] > 0.99 && chances[1] < 0.01, "{chances:?}");
        }
    }

    #[test]
    fn cosines_that_say_nothing_change_next_to_nothing() {
        let priors = [1.0, 0.999, 0.9, 0.5, 0.1, 0.0];
        for (prior, chance) in priors.iter().zip(posteriors(&priors, &[0.7; 6])) {
            assert!(
                (0.0..=LEAST_ODDS * (1.0 - prior) + 1e-4).contains(&(chance - prior + 1e-5)),
                "{prior}: {chance}"
            );
        }
    }
}
