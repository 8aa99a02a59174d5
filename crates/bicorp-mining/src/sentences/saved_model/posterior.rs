//! From likelihood ratios to probabilities, for any number of sentences and any share of translations.
//!
//! Let N ≤ M be the numbers of sentences, and the share of the N that are paired have a beta prior (a, b). Given
//! K other pairs, a pair of free sentences then has the prior odds (K + a) / ((N − K − 1 + b)(M − K)). Times its
//! likelihood ratio, that is its weight. A sentence has one partner at most, so competitors share its probability: the
//! marginals come from belief propagation on the bipartite graph. K is estimated by EM, as their sum.

use bicorp_base::{Both, Side};

use super::parameters::POSTERIOR;

/// Ratios are capped this far above the number of sentences, so that a term can be taken out of a sum again.
const MAX_LOG_WEIGHT: f64 = 25.0;

/// Two items, and the log-likelihood ratio that they translate each other.
pub(super) type Edge = (Both<usize>, f32);

/// The probability of each edge. `sizes` are the numbers of items that were searched.
pub(super) fn posteriors(edges: &[Edge], sizes: Both<usize>) -> Vec<f32> {
    let ratios = hubness_corrected(edges, sizes);
    let most_pairs = sizes.source.min(sizes.target) as f64;
    // For each edge, the probability that no other edge takes its item of a side.
    let mut free = Both::from_fn(|_| vec![1.0; edges.len()]);
    let (mut pairs, mut probabilities) = (most_pairs / 2.0, vec![0.0; edges.len()]);
    for _ in 0..POSTERIOR.steps {
        let weight = |(ratio, own): (&f64, &f64)| ratio * prior_odds(pairs - own, sizes);
        let weights: Vec<f64> = ratios.iter().zip(&probabilities).map(weight).collect();
        for side in Side::BOTH {
            // An edge claims an item with its weight, if its other item is free.
            let claims: Vec<f64> =
                weights.iter().zip(&free[side.other()]).map(|(weight, free)| weight * free).collect();
            for (at, competitors) in competitor_sums(edges, &claims, side).enumerate() {
                free[side][at] = 1.0 / (1.0 + competitors);
                probabilities[at] = claims[at] / (1.0 + competitors + claims[at]);
            }
        }
        pairs = probabilities.iter().sum();
    }
    probabilities.into_iter().map(|probability| probability as f32).collect()
}

/// The likelihood ratios, corrected for hubness.
///
/// A likelihood ratio has mean 1 over wrong pairs. Where an item's other pairs have a higher mean, as among
/// templates or within one story, its wrong pairs score higher than those of the calibration did. So a ratio is
/// divided by the geometric mean of its two items' max(1, mean).
fn hubness_corrected(edges: &[Edge], sizes: Both<usize>) -> Vec<f64> {
    let max_log_ratio = MAX_LOG_WEIGHT + (sizes.source.max(sizes.target).max(1) as f64).ln();
    let ratios: Vec<f64> = edges.iter().map(|edge| soft_cap(edge.1.into(), max_log_ratio).exp()).collect();
    let mut corrected = ratios.clone();
    for side in Side::BOTH {
        for (ratio, competitors) in corrected.iter_mut().zip(competitor_sums(edges, &ratios, side)) {
            *ratio /= (competitors / sizes[side.other()] as f64).max(1.0).sqrt();
        }
    }
    corrected
}

/// For each edge, the sum of the values of the other edges of its item on one side.
fn competitor_sums(edges: &[Edge], values: &[f64], side: Side) -> impl Iterator<Item = f64> {
    let mut totals = vec![0.0; edges.iter().map(|edge| edge.0[side] + 1).max().unwrap_or(0)];
    edges.iter().zip(values).for_each(|(edge, value)| totals[edge.0[side]] += value);
    edges.iter().zip(values).map(move |(edge, value)| totals[edge.0[side]] - value)
}

fn prior_odds(other_pairs: f64, sizes: Both<usize>) -> f64 {
    let (fewer, more) = (sizes.source.min(sizes.target) as f64, sizes.source.max(sizes.target) as f64);
    let others = other_pairs.min(fewer - 1.0).max(0.0);
    (others + POSTERIOR.prior_paired) / ((fewer - others - 1.0 + POSTERIOR.prior_unpaired) * (more - others))
}

/// x up to the cap and cap + ln(1 + x − cap) above it, which keeps the order.
fn soft_cap(value: f64, cap: f64) -> f64 {
    value.min(cap) + (value - cap).max(0.0).ln_1p()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn diagonal(log_ratios: &[f32]) -> Vec<Edge> {
        log_ratios.iter().enumerate().map(|(at, &log_ratio)| (Both::new(at, at), log_ratio)).collect()
    }

    #[test]
    fn the_same_ratio_counts_for_less_among_more_sentences_and_fewer_pairs() {
        let last = |sure: usize, size: usize| {
            let edges = diagonal(&[vec![30.0; sure], vec![7.0]].concat());
            posteriors(&edges, Both::new(size, size))[sure]
        };
        assert!(last(10, 20) > 0.98 && last(0, 1) > 0.99);
        // The prior odds are 500 / 500², and e⁷ is 1097.
        assert!((last(500, 1000) - 0.69).abs() < 0.01);
        assert!(last(1, 1000) < 0.01);
    }

    #[test]
    fn competitors_share_a_sentence_unless_one_has_a_better_partner() {
        let mut edges = vec![(Both::new(0, 0), 20.0), (Both::new(0, 1), 20.0)];
        assert!((posteriors(&edges, Both::new(5, 5))[0] - 0.5).abs() < 0.01);
        edges.push((Both::new(1, 1), 20.0));
        assert!(posteriors(&edges, Both::new(5, 5))[0] > 0.99);
    }

    #[test]
    fn a_lead_among_many_high_ratios_proves_little() {
        let alone = vec![(Both::new(0, 0), 20.0)];
        let mut templates = alone.clone();
        templates.extend((1..5).flat_map(|at| [(Both::new(0, at), 16.0), (Both::new(at, 0), 16.0)]));
        let first = |edges: &[Edge]| posteriors(edges, Both::new(1000, 1000))[0];
        assert!(first(&alone) > 0.99 && first(&templates) < 0.1);
    }
}
