//! Vectors decide the pairs, of sentences or of documents, that words leave in doubt.
//!
//! A pair's *margin* is the cosine of its centred vectors, less the mean of both sides' cosines with their nearest
//! others (Artetxe and Schwenk 2019), so that a text that is like many counts for less. Margins are modelled as a mixture
//! of two Gaussians of equal variance, for translations and for wrong pairs, with each pair's lexical probability as
//! its prior. EM fits the Gaussians, so any encoder's scale will do, and uninformative margins leave the likely pairs
//! as they were. It may also fit one shift of the priors' log-odds (Saerens et al. 2002).

use bicorp_base::{Both, Progress, Result, Side};
use bicorp_math::logistic::sigmoid;
use bicorp_math::neighbours::hubness;
use bicorp_math::{Matrix, dot, evenly_spaced, ratio};
use bicorp_text::{Encoder, encode_texts};
use foldhash::HashSet;

use crate::calibration::weighted_mean;
use crate::parameters::RERANKER;

/// Keeps ratios finite and above 0.
const MAX_LLR: f32 = 50.0;

/// How far the mixture allows for loose pairs. The default suits translations.
#[derive(Clone, Copy, Default)]
pub(crate) struct MarginModel {
    /// The share of true pairs whose margins are those of wrong ones.
    pub unlike_share: f32,
    /// The most that the priors' log-odds move. Among wrong pairs alone, a free shift would call half of them right.
    pub max_shift: f32,
}

/// The pairs that are worth their vectors.
pub(crate) struct Doubts {
    pub positions: Vec<usize>,
}

impl Doubts {
    /// Of pairs whose `probabilities` descend: a sample of the confident, and the uncertain ones. Those nearest to
    /// even odds come first, for as long as their costs fit the `allowance`.
    pub fn select(probabilities: &[f32], mut cost: impl FnMut(usize) -> usize, allowance: usize) -> Doubts {
        let [confident, likely] = [RERANKER.confident, 0.5]
            .map(|threshold| probabilities.partition_point(|&probability| probability > threshold));
        let end = probabilities
            .len()
            .min(likely + (RERANKER.unlikely_per_likely * likely).max(RERANKER.min_unlikely));
        let mut uncertain: Vec<usize> = (confident..end).collect();
        uncertain.sort_by(|&a, &b| (probabilities[a] - 0.5).abs().total_cmp(&(probabilities[b] - 0.5).abs()));
        let examples = evenly_spaced(&(0..confident).collect::<Vec<_>>(), RERANKER.confident_examples);
        let (mut positions, mut spent) = (Vec::new(), 0);
        // Examples must leave most of a small allowance to the doubts.
        for (wanted, limit) in [(examples, allowance / 4), (uncertain, allowance)] {
            positions.extend(wanted.into_iter().take_while(|&at| {
                spent += cost(at);
                spent <= limit
            }));
        }
        positions.sort_unstable();
        Doubts { positions: if positions.len() < RERANKER.min_pairs { Vec::new() } else { positions } }
    }

    /// The same, where a pair costs the characters of its texts, but for those that an earlier one has paid for.
    pub fn of_texts(probabilities: &[f32], text: impl Fn(Side, usize) -> String, allowance: usize) -> Doubts {
        let mut paid = HashSet::default();
        let cost = |at: usize| {
            let texts = Side::BOTH.into_iter().map(|side| (side as usize, text(side, at)));
            texts.filter(|text| paid.insert(text.clone())).map(|text| text.1.chars().count()).sum()
        };
        Doubts::select(probabilities, cost, allowance)
    }

    pub fn texts(&self, text: impl Fn(usize) -> String) -> Vec<String> {
        self.positions.iter().map(|&at| text(at)).collect()
    }

    /// Weighs the margins of their `vectors` into the `probabilities` of all pairs.
    pub fn decide(&self, probabilities: &mut [f32], vectors: Both<Matrix>, model: MarginModel) {
        if self.positions.is_empty() {
            return;
        }
        let priors: Vec<f32> = self.positions.iter().map(|&at| probabilities[at]).collect();
        for (&at, posterior) in self.positions.iter().zip(posteriors(&priors, &margins(vectors), model)) {
            probabilities[at] = posterior;
        }
    }
}

/// A vector for each text, of which the encoder reads each distinct one once.
pub(crate) fn encode_distinct(
    encoder: &dyn Encoder,
    texts: Vec<String>,
    progress: &dyn Progress,
) -> Result<Matrix> {
    let mut distinct = texts.clone();
    distinct.sort_unstable();
    distinct.dedup();
    let rows: Vec<usize> = texts.iter().filter_map(|text| distinct.binary_search(text).ok()).collect();
    Ok(encode_texts(encoder, &distinct, progress)?.select(&rows))
}

fn margins(vectors: Both<Matrix>) -> Vec<f32> {
    let vectors = vectors.map(|vectors| vectors.centred().normalized());
    let rows: Vec<usize> = (0..vectors.source.height()).collect();
    let hubness = Both::from_fn(|side| {
        // A text that is in several pairs is one neighbour.
        let (others, mut seen) = (&vectors[side.other()], HashSet::default());
        let mut sample = evenly_spaced(&rows, RERANKER.max_others);
        sample.retain(|&row| {
            seen.insert(others.row(row).iter().map(|value| value.to_bits()).collect::<Vec<_>>())
        });
        hubness(&vectors[side], &others.select(&sample), RERANKER.neighbours)
    });
    let cosine = |row: usize| dot(vectors.source.row(row), vectors.target.row(row));
    rows.iter().map(|&row| cosine(row) - (hubness.source[row] + hubness.target[row]) / 2.0).collect()
}

fn posteriors(priors: &[f32], margins: &[f32], model: MarginModel) -> Vec<f32> {
    let odds: Vec<f32> =
        priors.iter().map(|prior| ((prior + RERANKER.min_prior_odds) / (1.0 - prior)).ln()).collect();
    let (mut probabilities, mut shift) = (priors.to_vec(), 0.0);
    for _ in 0..RERANKER.em_steps {
        let gaussians = Gaussians::fit(&probabilities, margins);
        let e_step = |(odds, &margin): (&f32, &f32)| {
            let ratio = gaussians.llr(margin).clamp(-MAX_LLR, MAX_LLR).exp();
            sigmoid(odds + shift + (model.unlike_share + (1.0 - model.unlike_share) * ratio).ln())
        };
        probabilities = odds.iter().zip(margins).map(e_step).collect();
        // One step of Newton's method towards priors that sum to what the posteriors do.
        let shifted = || odds.iter().map(|odds| sigmoid(odds + shift));
        let surplus = probabilities.iter().sum::<f32>() - shifted().sum::<f32>();
        let step = ratio(surplus, shifted().map(|prior| prior * (1.0 - prior)).sum::<f32>());
        shift = (shift + step).clamp(-model.max_shift, model.max_shift);
    }
    probabilities
}

struct Gaussians {
    /// The mean margin of wrong pairs, and of translations.
    wrong: f32,
    right: f32,
    variance: f32,
}

impl Gaussians {
    /// The M step, given each pair's probability.
    fn fit(probabilities: &[f32], margins: &[f32]) -> Gaussians {
        let pairs = || probabilities.iter().zip(margins).map(|(&posterior, &margin)| (posterior, margin));
        let wrong = weighted_mean(pairs().map(|(posterior, margin)| (1.0 - posterior, margin)));
        let right = weighted_mean(pairs());
        let squared_error = |(posterior, margin): (f32, f32)| {
            posterior * (margin - right).powi(2) + (1.0 - posterior) * (margin - wrong).powi(2)
        };
        let squares: f32 = pairs().map(squared_error).sum();
        Gaussians {
            wrong,
            right,
            variance: ratio(squares, margins.len() as f32) + RERANKER.min_deviation.powi(2),
        }
    }

    /// The log-likelihood ratio (μ₁ − μ₀)(x − (μ₁ + μ₀)/2) / σ², or 0 if translations have the lower mean.
    fn llr(&self, margin: f32) -> f32 {
        (self.right - self.wrong).max(0.0) * (margin - (self.right + self.wrong) / 2.0) / self.variance
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Twenty likely pairs and twenty unlikely ones, then two in doubt.
    fn doubtful(margin: impl Fn(usize) -> f32) -> Vec<f32> {
        let priors: Vec<f32> = [vec![0.95; 20], vec![0.05; 20], vec![0.5; 2]].concat();
        posteriors(&priors, &(0..42).map(margin).collect::<Vec<_>>(), MarginModel::default())[40..].to_vec()
    }

    #[test]
    fn margins_decide_on_any_scale() {
        for (wrong, right) in [(0.3, 0.8), (0.85, 0.95)] {
            let probabilities =
                doubtful(|at| if at < 20 || at == 40 { right } else { wrong } + at as f32 % 3.0 / 100.0);
            assert!(probabilities[0] > 0.99 && probabilities[1] < 0.01, "{probabilities:?}");
        }
    }

    #[test]
    fn a_small_allowance_goes_to_the_pairs_nearest_even_odds() {
        let probabilities = [vec![1.0; 100], vec![0.9; 50], vec![0.5; 30], vec![0.1; 50]].concat();
        let positions = Doubts::select(&probabilities, |_| 10, 400).positions;
        assert!((35..=40).contains(&positions.len()));
        assert!((150..175).all(|at| positions.contains(&at)) && positions[0] < 100);
    }

    #[test]
    fn uninformative_margins_change_next_to_nothing() {
        let priors = [1.0, 0.999, 0.9, 0.5, 0.1, 0.0];
        for (prior, posterior) in priors.iter().zip(posteriors(&priors, &[0.7; 6], MarginModel::default())) {
            assert!(
                (0.0..=RERANKER.min_prior_odds * (1.0 - prior) + 1e-4).contains(&(posterior - prior + 1e-5)),
                "{prior}: {posterior}"
            );
        }
    }
}
