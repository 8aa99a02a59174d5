//! From likelihood ratios to probabilities, for any number of sentences and any share of translations.
//!
//! If K of N and M sentences are paired, all matchings being equally likely, then one pair of free sentences
//! has the prior odds K / ((N − K)(M − K)). Times its likelihood ratio, that is its weight w. A sentence has one
//! partner at most, so rivals share its probability: the marginals come from belief propagation on the
//! bipartite graph. K is estimated by EM, as the sum of the marginals.

use bicorp_base::{Both, Side};

use super::parameters::POSTERIOR;

/// Keeps a sum of weights exact enough to take its largest term out again.
const MAX_LOG_WEIGHT: f64 = 25.0;

/// Two items, and the log-likelihood ratio that they translate each other.
pub(super) type Edge = (Both<usize>, f32);

/// The probability of each edge. `sizes` are the numbers of items that were searched.
pub(super) fn posteriors(edges: &[Edge], sizes: Both<usize>) -> Vec<f32> {
    let items = Both::from_fn(|side| edges.iter().map(|edge| edge.0[side] + 1).max().unwrap_or(0));
    let most_pairs = sizes.source.min(sizes.target) as f64;
    // Only ratios within one sentence's reach of each other compete, so the cap moves with the size.
    let max_log_ratio = MAX_LOG_WEIGHT + (sizes.source.max(sizes.target).max(1) as f64).ln();
    let ratios: Vec<f64> = edges.iter().map(|edge| soft_cap(edge.1.into(), max_log_ratio).exp()).collect();
    // For each edge, the probability that no other edge takes its item of a side.
    let mut free = Both::from_fn(|_| vec![1.0; edges.len()]);
    let (mut pairs, mut probabilities) = (most_pairs / 2.0, vec![0.0; edges.len()]);
    for _ in 0..POSTERIOR.steps {
        let prior = prior_odds(pairs, sizes);
        for side in Side::BOTH {
            // An edge claims an item with its weight, if its other item is free.
            let claims: Vec<f64> =
                ratios.iter().zip(&free[side.other()]).map(|(ratio, free)| prior * ratio * free).collect();
            let mut totals = vec![0.0; items[side]];
            edges.iter().zip(&claims).for_each(|(edge, claim)| totals[edge.0[side]] += claim);
            for (at, (edge, claim)) in edges.iter().zip(claims).enumerate() {
                let total = totals[edge.0[side]];
                free[side][at] = 1.0 / (1.0 + (total - claim));
                probabilities[at] = (claim / (1.0 + total)) as f32;
            }
        }
        pairs = probabilities.iter().copied().map(f64::from).sum::<f64>().min(most_pairs);
    }
    probabilities
}

fn prior_odds(pairs: f64, sizes: Both<usize>) -> f64 {
    let unpaired = sizes.map(|size| size as f64 - pairs + POSTERIOR.prior_unpaired);
    (pairs + POSTERIOR.prior_paired) / (unpaired.source * unpaired.target)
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
    fn rivals_share_a_sentence_unless_one_has_a_better_partner() {
        let mut edges = vec![(Both::new(0, 0), 12.0), (Both::new(0, 1), 12.0)];
        assert!((posteriors(&edges, Both::new(5, 5))[0] - 0.5).abs() < 0.01);
        edges.push((Both::new(1, 1), 12.0));
        assert!(posteriors(&edges, Both::new(5, 5))[0] > 0.99);
    }
}
