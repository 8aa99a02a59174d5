//! The fertility model: how many words each origin generates.
//!
//! Fertility couples all of an origin's links, so the HMM cannot sum over it exactly. Instead each link is
//! weighted by the odds of one more word, given the origin's expected fertility without that link.

use bicorp_math::Matrix;

use super::atomic_count::AtomicCount;
use super::parameters::SMOOTHING;

/// Fertilities that are told apart; the last stands for all higher ones.
const LEVELS: usize = 5;

pub(super) struct Fertility {
    /// For each origin, √(P(n + 1) / P(n)). The root damps the update: competing links all move at once, and
    /// would overshoot.
    odds: Vec<[f32; LEVELS - 1]>,
    counts: Vec<[AtomicCount; LEVELS]>,
}

impl Fertility {
    pub fn new(origins: usize) -> Fertility {
        let counts = std::iter::repeat_with(Default::default).take(origins).collect();
        Fertility { odds: vec![[1.0; LEVELS - 1]; origins], counts }
    }

    /// Counts the fertilities in `links`, which is word × origin.
    pub fn count(&self, origins: &[u32], links: &Matrix) {
        for (&origin, fertility) in origins.iter().zip(fertilities(links)) {
            let (level, rest) = between_levels(fertility, LEVELS);
            self.counts[origin as usize][level].add(1.0 - rest);
            self.counts[origin as usize][level + 1].add(rest);
        }
    }

    /// Turns the counts into odds, and clears them.
    pub fn estimate(&mut self) {
        let counts: Vec<[f32; LEVELS]> =
            self.counts.iter_mut().map(|counts| counts.each_mut().map(AtomicCount::take)).collect();
        let overall: [f32; LEVELS] =
            std::array::from_fn(|level| 1.0 + counts.iter().map(|counts| counts[level]).sum::<f32>());
        let scale = SMOOTHING.fertility / overall.iter().sum::<f32>();
        for (odds, counts) in self.odds.iter_mut().zip(counts) {
            let smoothed = |level: usize| counts[level] + scale * overall[level];
            *odds = std::array::from_fn(|level| (smoothed(level + 1) / smoothed(level)).sqrt());
        }
    }

    /// `emissions` with each link weighted by its origin's odds of one more word, given the other `links`.
    pub fn reweight(&self, origins: &[u32], emissions: &Matrix, links: &Matrix) -> Matrix {
        let fertilities = fertilities(links);
        let mut weighted = emissions.clone();
        for (word, links) in links.rows().enumerate() {
            for (origin, (emission, link)) in weighted.row_mut(word).iter_mut().zip(links).enumerate() {
                let (level, rest) = between_levels(fertilities[origin] - link, LEVELS - 1);
                let odds = &self.odds[origins[origin] as usize];
                *emission *= (1.0 - rest) * odds[level] + rest * odds[level + 1];
            }
        }
        weighted
    }
}

fn fertilities(links: &Matrix) -> Vec<f32> {
    let mut sums = vec![0.0; links.width()];
    links.rows().for_each(|row| sums.iter_mut().zip(row).for_each(|(sum, link)| *sum += link));
    sums
}

/// The level below a value, and how far the value is towards the next of `levels`.
fn between_levels(value: f32, levels: usize) -> (usize, f32) {
    let level = (value as usize).min(levels - 2);
    (level, (value - level as f32).clamp(0.0, 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fertility_of_one_favours_a_first_link_and_not_a_second() {
        let (mut fertility, links) = (Fertility::new(1), Matrix::new(2, 1, vec![1.0, 0.0]).unwrap());
        (0..100).for_each(|_| fertility.count(&[0], &links));
        fertility.estimate();
        let weighted = fertility.reweight(&[0], &Matrix::new(2, 1, vec![1.0; 2]).unwrap(), &links);
        assert!(weighted.values()[0] > 5.0 && weighted.values()[1] < 0.1, "{weighted:?}");
    }
}
