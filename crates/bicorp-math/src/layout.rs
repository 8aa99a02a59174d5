//! A graph's nodes in a plane: edges pull their ends together, and random nodes push each other apart.

use std::f32::consts::TAU;

use rand::RngExt;

use crate::random::seeded;

/// Passes over the edges, with ever shorter steps.
const PASSES: usize = 150;
/// The random nodes that push a node for each of its edges, and how hard beside an edge's pull.
const PUSHES: usize = 3;
const PUSH: f32 = 0.5;
/// Nodes nearer than the root of this push no harder, so that none is flung away.
const SOFTENING: f32 = 0.1;
/// The pull to the centre, which keeps parts with no edge between them from drifting off.
const GRAVITY: f32 = 0.01;
/// Groups start on a sunflower's spiral, which spreads any number evenly, and about so far apart.
const GOLDEN_TURN: f32 = 0.381_966;
const GROUP_SPACING: f32 = 4.0;

/// The place of each node, given its group and edges of `(node, node, weight from 0 to 1)`.
pub fn lay_out(groups: &[usize], edges: &[(usize, usize, f32)], seed: u64) -> Vec<[f32; 2]> {
    let mut random = seeded(seed, 0);
    let start = |&group: &usize| {
        let (sine, cosine) = (TAU * GOLDEN_TURN * group as f32).sin_cos();
        [cosine, sine]
            .map(|axis| GROUP_SPACING * (group as f32).sqrt() * axis + random.random_range(-1.0..1.0))
    };
    let mut places: Vec<[f32; 2]> = groups.iter().map(start).collect();
    for pass in 0..PASSES {
        let step = 0.5 * (1.0 - pass as f32 / PASSES as f32);
        for &(node, other, weight) in edges {
            let pull = |square: f32| step * weight / (1.0 + square);
            approach(&mut places, node, other, pull);
            approach(&mut places, other, node, pull);
            for _ in 0..PUSHES {
                let stranger = random.random_range(0..groups.len() as u32) as usize;
                approach(&mut places, node, stranger, |square| {
                    -PUSH * step / ((SOFTENING + square) * (1.0 + square))
                });
            }
        }
        places.as_flattened_mut().iter_mut().for_each(|axis| *axis *= 1.0 - GRAVITY * step);
    }
    places
}

/// Moves a node a share of the way to another. The share depends on their squared distance.
fn approach(places: &mut [[f32; 2]], node: usize, other: usize, share: impl Fn(f32) -> f32) {
    let ([x, y], [other_x, other_y]) = (places[node], places[other]);
    let (across, down) = (other_x - x, other_y - y);
    let share = share(across * across + down * down);
    places[node] = [x + share * across, y + share * down];
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_cliques_that_start_mixed_end_apart() {
        let pairs = || (0..20).flat_map(|one| (0..20).map(move |other| (one, other)));
        let is_linked = |&(one, other): &(usize, usize)| one % 2 == other % 2;
        let edges: Vec<_> = pairs().filter(is_linked).map(|(one, other)| (one, other, 1.0)).collect();
        let places = lay_out(&[0; 20], &edges, 0);
        let distance = |(one, other): (usize, usize)| {
            (places[one][0] - places[other][0]).hypot(places[one][1] - places[other][1])
        };
        let widest = pairs().filter(is_linked).map(distance).fold(0.0, f32::max);
        assert!(pairs().filter(|pair| !is_linked(pair)).all(|pair| distance(pair) > widest));
    }
}
