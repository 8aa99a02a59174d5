//! The HMM of Vogel, Ney and Tillmann (1996): a word's origin lies a short jump from that of the word
//! before. As in Och and Ney (2003), a word with no origin leaves the position where it was.
//!
//! Positions count origins from 1; position 0 is before the first.

use bicorp_math::{Matrix, dot};

use super::atomic_count::AtomicCount;
use super::parameters::SMOOTHING;

/// The longest jumps back and ahead that have a weight of their own. Longer ones share one, which keeps a
/// pair's cost at the product of its lengths.
const BACK: usize = 7;
const AHEAD: usize = 8;
const NEAR: usize = BACK + 1 + AHEAD;

/// Sums that are made side by side, so that they vectorise.
const LANES: usize = 8;

/// The weights of jumps from −`BACK` to `AHEAD`, then that of any longer one.
pub(super) struct Jumps {
    weights: [f32; NEAR + 1],
    observed: Vec<AtomicCount>,
    /// How often the present weights expect each jump, from the positions that were visited.
    expected: Vec<AtomicCount>,
}

impl Jumps {
    /// Weights that fall with the distance from one step forward.
    pub fn new() -> Jumps {
        let weight = |kind: usize| 1.0 / (1 + kind.abs_diff(BACK + 1)) as f32;
        let mut weights = std::array::from_fn(weight);
        weights[NEAR] = weights[0];
        Jumps { weights, observed: AtomicCount::many(NEAR + 1), expected: AtomicCount::many(NEAR + 1) }
    }

    /// The M step, by iterative scaling: multiplies each weight by observed / expected jumps, and clears the
    /// counts.
    pub fn estimate(&mut self) {
        for ((weight, observed), expected) in
            self.weights.iter_mut().zip(&mut self.observed).zip(&mut self.expected)
        {
            *weight *= (observed.take() + SMOOTHING.jumps) / (expected.take() + SMOOTHING.jumps);
        }
        // No near jump may be less likely than a far one.
        let far = self.weights[NEAR];
        self.weights.iter_mut().for_each(|weight| *weight = weight.max(far));
    }

    /// Word × origin: the probability of each link, by the forward-backward algorithm. `emissions` has the
    /// same shape, and `null_weights` has each word's weight under the NULL word. Jumps are counted if asked.
    pub fn posteriors(&self, emissions: &Matrix, null_weights: &[f32], counting: bool) -> Matrix {
        let (words, origins) = (emissions.height(), emissions.width());
        let scales: Vec<f32> = self.backward(&vec![1.0; origins]).iter().map(|sum| sum.recip()).collect();
        // The forward pass. `before` is the distribution of the position before each word, and `jumped` that
        // of the origin that it jumps to. Each step is scaled to sum to 1.
        let (mut before, mut jumped, mut totals) =
            (Matrix::zeros(words + 1, origins + 1), emissions.clone(), vec![]);
        before.row_mut(0)[0] = 1.0;
        for (word, &null_weight) in null_weights.iter().enumerate() {
            let arrivals = self.forward(&times(before.row(word), &scales));
            let total = dot(&arrivals, emissions.row(word)) + null_weight;
            jumped
                .row_mut(word)
                .iter_mut()
                .zip(arrivals)
                .for_each(|(cell, arrival)| *cell *= arrival / total);
            let mut next: Vec<f32> =
                before.row(word).iter().map(|stayed| stayed * null_weight / total).collect();
            next[1..].iter_mut().zip(jumped.row(word)).for_each(|(next, jumped)| *next += jumped);
            before.row_mut(word + 1).copy_from_slice(&next);
            totals.push(total);
        }

        // The backward pass. The sentence ends with a jump past the last origin.
        let mut after: Vec<f32> =
            (0..=origins).map(|from| self.weights[(BACK + origins + 1 - from).min(NEAR)]).collect();
        let end = dot(&after, before.row(words));
        after.iter_mut().for_each(|weight| *weight /= end);
        let (mut near_jumps, mut departures) = ([0.0; NEAR], vec![0.0; origins + 1]);
        for word in (0..words).rev() {
            jumped.row_mut(word).iter_mut().zip(&after[1..]).for_each(|(cell, after)| *cell *= after);
            let mut arrivals = times(emissions.row(word), &after[1..]);
            arrivals.iter_mut().for_each(|arrival| *arrival /= totals[word]);
            let onward = times(&self.backward(&arrivals), &scales);
            if counting {
                add_near_jumps(&times(before.row(word), &scales), &arrivals, &mut near_jumps);
                departures
                    .iter_mut()
                    .zip(times(before.row(word), &onward))
                    .for_each(|(sum, left)| *sum += left);
            }
            let stay = null_weights[word] / totals[word];
            after.iter_mut().zip(onward).for_each(|(after, onward)| *after = *after * stay + onward);
        }
        if counting {
            self.count(near_jumps, &departures, &scales);
        }
        jumped
    }

    fn count(&self, observed: [f32; NEAR], departures: &[f32], scales: &[f32]) {
        let mut expected = [0.0; NEAR];
        add_near_jumps(&times(departures, scales), &vec![1.0; scales.len() - 1], &mut expected);
        let all: f32 = departures.iter().sum();
        for (counts, near) in [(&self.observed, observed), (&self.expected, expected)] {
            let near = times(&near, &self.weights);
            let far = all - near.iter().sum::<f32>();
            counts.iter().zip(near.into_iter().chain([far])).for_each(|(sum, count)| sum.add(count));
        }
    }

    /// For each origin, the weighted sum over the positions that jump to it.
    fn forward(&self, positions: &[f32]) -> Vec<f32> {
        self.convolve(positions, BACK, positions.len() - 1, |tap| NEAR - 1 - tap)
    }

    /// For each position, the weighted sum over the origins that it jumps to.
    fn backward(&self, origins: &[f32]) -> Vec<f32> {
        self.convolve(origins, AHEAD, origins.len() + 1, |tap| tap)
    }

    /// `count` sums of all `values`. In sum i, the value at i − `margin` + tap weighs as a jump of `kind(tap)`.
    fn convolve(
        &self,
        values: &[f32],
        margin: usize,
        count: usize,
        kind: impl Fn(usize) -> usize,
    ) -> Vec<f32> {
        let far = self.weights[NEAR];
        let excesses: [f32; NEAR] = std::array::from_fn(|tap| self.weights[kind(tap)] - far);
        let mut sums = vec![far * values.iter().sum::<f32>(); count.next_multiple_of(LANES)];
        let values = padded(values, margin, sums.len() + NEAR);
        for (sums, window) in
            sums.as_chunks_mut::<LANES>().0.iter_mut().zip(values.windows(NEAR + LANES).step_by(LANES))
        {
            for (tap, excess) in excesses.iter().enumerate() {
                (0..LANES).for_each(|lane| sums[lane] += excess * window[tap + lane]);
            }
        }
        sums.truncate(count);
        sums
    }
}

/// Adds, for each near jump, the products of the positions that it leaves and the origins that it reaches.
fn add_near_jumps(positions: &[f32], origins: &[f32], sums: &mut [f32; NEAR]) {
    for (position, reached) in
        positions.iter().zip(padded(origins, AHEAD, origins.len() + NEAR).windows(NEAR))
    {
        (0..NEAR).for_each(|kind| sums[kind] += position * reached[kind]);
    }
}

/// `values` after `margin` zeros, and before as many as make up `length`.
fn padded(values: &[f32], margin: usize, length: usize) -> Vec<f32> {
    let mut padded = vec![0.0; length];
    padded[margin..][..values.len()].copy_from_slice(values);
    padded
}

fn times(left: &[f32], right: &[f32]) -> Vec<f32> {
    left.iter().zip(right).map(|(left, right)| left * right).collect()
}

#[cfg(test)]
mod tests {
    use bicorp_math::assert_near;

    use super::*;

    #[test]
    fn posteriors_and_jump_counts_are_those_of_summing_over_every_alignment() {
        let (mut jumps, origins, null_weights) = (Jumps::new(), 12, [0.05, 0.3, 0.01]);
        let emissions =
            Matrix::from_fn(3, origins, |word, origin| ((word * 5 + origin * 3) % 7 + 1) as f32 / 9.0);
        let kind = |from: usize, to: usize| (BACK + to).checked_sub(from).map_or(NEAR, |kind| kind.min(NEAR));
        let weight = |from: usize, to: usize| f64::from(jumps.weights[kind(from, to)]);
        let (mut links, mut observed, mut total) = ([[0.0; 13]; 3], [0.0; NEAR + 1], 0.0);
        for code in 0..13 * 13 * 13 {
            let choices = [code % 13, code / 13 % 13, code / 169];
            let (mut position, mut probability, mut kinds) = (0, 1.0, Vec::new());
            for (word, &to) in choices.iter().enumerate() {
                if to == 0 {
                    probability *= f64::from(null_weights[word]);
                    continue;
                }
                let all: f64 = (1..=origins).map(|other| weight(position, other)).sum();
                probability *= weight(position, to) / all * f64::from(emissions.row(word)[to - 1]);
                kinds.push(kind(position, to));
                position = to;
            }
            probability *= weight(position, origins + 1);
            total += probability;
            (0..3).for_each(|word| links[word][choices[word]] += probability);
            kinds.into_iter().for_each(|kind| observed[kind] += probability);
        }
        let found = jumps.posteriors(&emissions, &null_weights, true);
        for (found, expected) in found.rows().zip(links) {
            found
                .iter()
                .zip(&expected[1..])
                .for_each(|(&found, expected)| assert_near(found, expected / total));
        }
        for (sum, expected) in jumps.observed.iter_mut().zip(observed) {
            assert!((f64::from(sum.take()) - expected / total).abs() < 1e-4);
        }
    }
}
