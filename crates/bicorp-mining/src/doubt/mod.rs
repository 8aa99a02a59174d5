//! Vectors decide the pairs, of sentences or of documents, that words leave in doubt.
//! [`Doubts`] chooses them, and `mixture` weighs their vectors.

mod mixture;

use bicorp_base::{Both, Progress, Result, Side};
use bicorp_math::{Matrix, evenly_spaced};
use bicorp_text::{Encoder, encode_texts};
use foldhash::HashSet;

pub(crate) use self::mixture::MarginModel;
use self::mixture::{margins, posteriors};
use crate::parameters::RERANKER;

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_allowance_goes_to_the_pairs_nearest_even_odds() {
        let probabilities = [vec![1.0; 100], vec![0.9; 50], vec![0.5; 30], vec![0.1; 50]].concat();
        let positions = Doubts::select(&probabilities, |_| 10, 400).positions;
        assert!((35..=40).contains(&positions.len()));
        assert!((150..175).all(|at| positions.contains(&at)) && positions[0] < 100);
    }
}
