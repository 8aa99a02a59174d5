//! Force-directed layout with negative sampling: edges attract their ends, and randomly drawn nodes repel.

use std::f32::consts::TAU;

use rand::RngExt;
use rand::seq::SliceRandom;

use crate::random::seeded;

/// Passes over the edges, with ever shorter steps.
const EPOCHS: usize = 150;
/// The random nodes that repel a node for each of its edges, and their strength relative to attraction.
const NEGATIVE_SAMPLES: usize = 3;
const REPULSION: f32 = 0.5;
/// Added to the squared distance, which bounds the repulsion between close nodes.
const SOFTENING: f32 = 0.1;
/// The pull to the centre, which keeps disconnected components from drifting apart.
const GRAVITY: f32 = 0.01;
/// Groups start on a golden-angle spiral, which spaces any number of them evenly.
const GOLDEN_TURN: f32 = 0.381_966;
const GROUP_SPACING: f32 = 4.0;

/// The position of each node, given its group and edges of `(node, node, weight from 0 to 1)`.
pub fn force_layout(groups: &[usize], edges: &[(usize, usize, f32)], seed: u64) -> Vec<[f32; 2]> {
    let mut random = seeded(seed, 0);
    let start = |&group: &usize| {
        let (sine, cosine) = (TAU * GOLDEN_TURN * group as f32).sin_cos();
        [cosine, sine]
            .map(|axis| GROUP_SPACING * (group as f32).sqrt() * axis + random.random_range(-1.0..1.0))
    };
    let mut positions: Vec<[f32; 2]> = groups.iter().map(start).collect();
    // Edges that follow each other then seldom share a node, so the processor works on several at once.
    let mut edges = edges.to_vec();
    edges.shuffle(&mut random);
    let draw = |_| std::array::from_fn(|_| random.random_range(0..groups.len() as u32));
    let mut negatives: Vec<[u32; NEGATIVE_SAMPLES]> = edges.iter().map(draw).collect();
    for epoch in 0..EPOCHS {
        let step = 0.5 * (1.0 - epoch as f32 / EPOCHS as f32);
        // Each edge gets another's negatives, which costs far less than drawing anew.
        negatives.rotate_left(random.random_range(0..=edges.len() as u32) as usize);
        edges
            .iter()
            .zip(&negatives)
            .for_each(|(&edge, negatives)| pull(&mut positions, edge, negatives, step));
        positions.as_flattened_mut().iter_mut().for_each(|axis| *axis *= 1.0 - GRAVITY * step);
    }
    positions
}

/// Draws the ends of an edge together, and pushes its first end away from some `negatives`.
#[inline]
fn pull(
    positions: &mut [[f32; 2]],
    (node, other, weight): (usize, usize, f32),
    negatives: &[u32; NEGATIVE_SAMPLES],
    step: f32,
) {
    let [x, y] = positions[node];
    let attraction = towards([x, y], positions[other], |squared| step * weight / (1.0 + squared));
    let mut moved = [x + attraction[0], y + attraction[1]];
    for &negative in negatives {
        let repulsion = towards([x, y], positions[negative as usize], |squared| {
            -REPULSION * step / ((SOFTENING + squared) * (1.0 + squared))
        });
        moved = [moved[0] + repulsion[0], moved[1] + repulsion[1]];
    }
    positions[other] = [positions[other][0] - attraction[0], positions[other][1] - attraction[1]];
    positions[node] = moved;
}

/// A share of the way from one point to another. The share depends on their squared distance.
#[inline]
fn towards(from: [f32; 2], to: [f32; 2], share: impl Fn(f32) -> f32) -> [f32; 2] {
    let (across, down) = (to[0] - from[0], to[1] - from[1]);
    let share = share(across * across + down * down);
    [share * across, share * down]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_cliques_that_start_mixed_end_apart() {
        let pairs = || (0..20).flat_map(|one| (0..20).map(move |other| (one, other)));
        let is_linked = |&(one, other): &(usize, usize)| one % 2 == other % 2;
        let edges: Vec<_> = pairs().filter(is_linked).map(|(one, other)| (one, other, 1.0)).collect();
        let positions = force_layout(&[0; 20], &edges, 0);
        let distance = |(one, other): (usize, usize)| {
            (positions[one][0] - positions[other][0]).hypot(positions[one][1] - positions[other][1])
        };
        let widest = pairs().filter(is_linked).map(distance).fold(0.0, f32::max);
        assert!(pairs().filter(|pair| !is_linked(pair)).all(|pair| distance(pair) > widest));
    }
}
