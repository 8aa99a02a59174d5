//! A hidden Markov chain along each text, whose two states are translated and untranslated. How tokens of
//! each kind are linked in each state is learnt from the pairs themselves, by Baum and Welch's EM.

use bicorp_base::{Both, Side};
use rayon::prelude::*;

use super::evidence::{KINDS, Observation, PARTNERS};

/// How often a token has each sort of partner: if it is translated, and if not.
type Partners = [[f32; PARTNERS]; 2];

/// What is expected before any pair is seen, and how many tokens that belief is worth.
const PRIOR: Partners = [[0.2, 0.2, 0.6], [0.85, 0.1, 0.05]];
const PRIOR_TOKENS: f32 = 20.0;

/// The chance at each token that a translated stretch stops, and that one resumes. These are not learnt:
/// EM would shorten the stretches until they followed single words that the dictionary lacks.
const STOP: f32 = 1.0 / 25.0;
const RESUME: f32 = 1.0 / 8.0;

/// Rounds of EM. It has only the shares of partners to learn, so a few do.
const ROUNDS: usize = 10;

/// The probability that each token of the `pairs` is translated. If there are `teachers`, which are wholly
/// parallel, they alone show what translated text looks like.
pub(super) fn translated(
    pairs: &[Both<Vec<Observation>>],
    teachers: &[Both<Vec<Observation>>],
) -> Vec<Both<Vec<f32>>> {
    let infer = |partners: &[Partners; KINDS]| -> Vec<Both<Vec<f32>>> {
        pairs.par_iter().map(|pair| pair.as_ref().map(|text| posteriors(text, partners))).collect()
    };
    let mut known = [PRIOR.map(|shares| shares.map(|share| f64::from(PRIOR_TOKENS * share))); KINDS];
    for seen in teachers.iter().flat_map(|pair| pair.source.iter().chain(&pair.target)) {
        known[seen.kind as usize][0][seen.partner as usize] += 1.0;
    }
    let mut chances = infer(&[PRIOR; KINDS]);
    for _ in 0..ROUNDS {
        let mut counts = known;
        for (pair, chances) in pairs.iter().zip(&chances) {
            for (seen, chance) in Side::BOTH.iter().flat_map(|&side| pair[side].iter().zip(&chances[side])) {
                let [translated, untranslated] = &mut counts[seen.kind as usize];
                translated[seen.partner as usize] +=
                    if teachers.is_empty() { f64::from(*chance) } else { 0.0 };
                untranslated[seen.partner as usize] += f64::from(1.0 - chance);
            }
        }
        let shares =
            |counts: [f64; PARTNERS]| counts.map(|count| (count / counts.iter().sum::<f64>()) as f32);
        chances = infer(&counts.map(|states| states.map(shares)));
    }
    chances
}

/// The forward-backward algorithm, on the probability of the translated state alone.
fn posteriors(text: &[Observation], partners: &[Partners; KINDS]) -> Vec<f32> {
    let step = |chance: f32| chance * (1.0 - STOP) + (1.0 - chance) * RESUME;
    let mut chances: Vec<f32> = Vec::with_capacity(text.len());
    for seen in text {
        let prior = chances.last().map_or(RESUME / (STOP + RESUME), |&last| step(last));
        let [translated, untranslated] =
            partners[seen.kind as usize].map(|shares| shares[seen.partner as usize]);
        chances.push(prior * translated / (prior * translated + (1.0 - prior) * untranslated));
    }
    for at in (1..text.len()).rev() {
        let (next, expected) = (chances[at], step(chances[at - 1]));
        chances[at - 1] *= (1.0 - STOP) * next / expected + STOP * (1.0 - next) / (1.0 - expected);
    }
    chances
}

#[cfg(test)]
mod tests {
    use bicorp_math::assert_near;

    use super::super::evidence::{Kind, Partner};
    use super::*;

    #[test]
    fn posteriors_are_those_of_summing_over_the_four_paths() {
        let text =
            [Partner::Attested, Partner::None].map(|partner| Observation { kind: Kind::Known, partner });
        // The chain starts translated 25 times in 33.
        let (both, first) = (25.0 * 0.6 * 0.96 * 0.2, 25.0 * 0.6 * 0.04 * 0.85);
        let (second, neither) = (8.0 * 0.05 * 0.125 * 0.2, 8.0 * 0.05 * 0.875 * 0.85);
        let (found, total) = (posteriors(&text, &[PRIOR; KINDS]), both + first + second + neither);
        assert_near(found[0], (both + first) / total);
        assert_near(found[1], (both + second) / total);
    }
}
