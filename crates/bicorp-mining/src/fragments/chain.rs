//! An HMM along each text, whose two states are translated and untranslated. It emits each token's link
//! status, given its kind. The emissions are learnt from the pairs themselves by Baum-Welch.

use bicorp_base::{Both, Side};
use rayon::prelude::*;

use super::observations::{KINDS, Observation, STATUSES};
use super::parameters::CHAIN;

/// The probability of each link status: for a translated token, and for an untranslated one.
type Emissions = [[f32; STATUSES]; 2];

/// The probability that each token of the `pairs` is translated. If there are wholly `parallel` pairs, they
/// alone train the translated state.
pub(super) fn translated(
    pairs: &[Both<Vec<Observation>>],
    parallel: &[Both<Vec<Observation>>],
) -> Vec<Both<Vec<f32>>> {
    let infer = |emissions: &[Emissions; KINDS]| -> Vec<Both<Vec<f32>>> {
        pairs.par_iter().map(|pair| pair.as_ref().map(|text| posteriors(text, emissions))).collect()
    };
    let mut fixed_counts = [CHAIN.prior_emissions.map(pseudocounts); KINDS];
    for observed in parallel.iter().flat_map(|pair| pair.source.iter().chain(&pair.target)) {
        fixed_counts[observed.kind as usize][0][observed.status as usize] += 1.0;
    }
    let mut probabilities = infer(&[CHAIN.prior_emissions; KINDS]);
    for _ in 0..CHAIN.em_steps {
        let mut counts = fixed_counts;
        for (pair, probabilities) in pairs.iter().zip(&probabilities) {
            for (observed, probability) in
                Side::BOTH.iter().flat_map(|&side| pair[side].iter().zip(&probabilities[side]))
            {
                let [translated, untranslated] = &mut counts[observed.kind as usize];
                translated[observed.status as usize] +=
                    if parallel.is_empty() { f64::from(*probability) } else { 0.0 };
                untranslated[observed.status as usize] += f64::from(1.0 - probability);
            }
        }
        probabilities = infer(&counts.map(|states| states.map(normalise)));
    }
    probabilities
}

fn pseudocounts(prior: [f32; STATUSES]) -> [f64; STATUSES] {
    prior.map(|share| f64::from(CHAIN.prior_tokens * share))
}

fn normalise(counts: [f64; STATUSES]) -> [f32; STATUSES] {
    counts.map(|count| (count / counts.iter().sum::<f64>()) as f32)
}

/// The forward-backward algorithm, on the probability of the translated state alone: filtering, then
/// smoothing.
fn posteriors(text: &[Observation], emissions: &[Emissions; KINDS]) -> Vec<f32> {
    let step = |probability: f32| probability * (1.0 - CHAIN.stop) + (1.0 - probability) * CHAIN.resume;
    let mut probabilities: Vec<f32> = Vec::with_capacity(text.len());
    for observed in text {
        let prior =
            probabilities.last().map_or(CHAIN.resume / (CHAIN.stop + CHAIN.resume), |&last| step(last));
        let [translated, untranslated] =
            emissions[observed.kind as usize].map(|distribution| distribution[observed.status as usize]);
        probabilities.push(prior * translated / (prior * translated + (1.0 - prior) * untranslated));
    }
    for at in (1..text.len()).rev() {
        let (next, expected) = (probabilities[at], step(probabilities[at - 1]));
        probabilities[at - 1] *=
            (1.0 - CHAIN.stop) * next / expected + CHAIN.stop * (1.0 - next) / (1.0 - expected);
    }
    probabilities
}

#[cfg(test)]
mod tests {
    use bicorp_math::assert_near;

    use super::super::observations::{LinkStatus, TokenKind};
    use super::*;

    #[test]
    fn posteriors_are_those_of_summing_over_the_four_paths() {
        let text = [LinkStatus::Attested, LinkStatus::None]
            .map(|status| Observation { kind: TokenKind::Known, status });
        // The chain starts translated 25 times in 33.
        let (both, first) = (25.0 * 0.6 * 0.96 * 0.2, 25.0 * 0.6 * 0.04 * 0.85);
        let (second, neither) = (8.0 * 0.05 * 0.125 * 0.2, 8.0 * 0.05 * 0.875 * 0.85);
        let (found, total) =
            (posteriors(&text, &[CHAIN.prior_emissions; KINDS]), both + first + second + neither);
        assert_near(found[0], (both + first) / total);
        assert_near(found[1], (both + second) / total);
    }
}
