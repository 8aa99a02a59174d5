//! k-medoids by FasterPAM: Schubert and Rousseeuw, "Fast and eager k-medoids clustering" (2021).
//!
//! One pass over a candidate's distances evaluates its swap with all k medoids at once, and the first swap
//! that lowers the total distance is made.

use bicorp_base::{Error, Result, check_positive};
use bicorp_math::Matrix;
use bicorp_math::random::{Random, seeded};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::parameters::KMEDOIDS;
use crate::similarity::Similarity;

/// A guard on the passes over the candidates; convergence usually takes a handful.
const MAX_PASSES: usize = 100;

/// A swap must gain more than rounding error, or two medoids might be swapped for ever.
const MIN_GAIN: f64 = 1e-5;

const MASK_BITS: usize = u64::BITS as usize;

/// Clusters, each gathered around one of its members.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Medoids {
    /// The item at the centre of each cluster, ascending.
    pub medoids: Vec<usize>,
    /// Each item's cluster.
    pub clusters: Vec<usize>,
    /// The sum of every item's distance to its medoid.
    pub cost: f64,
}

/// Clusters items, given their symmetric similarity, around `k` medoids. Distance is 1 − similarity.
///
/// # Errors
/// If the matrix is not square, or `k` is 0 or more than the number of items.
pub fn kmedoids(similarity: Matrix, k: usize, seed: u64) -> Result<Medoids> {
    Distances::new(similarity)?.cluster(k, seed)
}

/// A square matrix of distances: never negative, and 0 from an item to itself.
pub struct Distances(Matrix);

impl Distances {
    /// 1 − similarity. Where similarities exceed 1, their largest takes its place.
    pub fn new(mut similarity: Matrix) -> Result<Distances> {
        similarity.require_square()?;
        let largest =
            |values: &[f32]| values.iter().fold(1.0, |top, &value| if value > top { value } else { top });
        let max_similarity =
            similarity.values().par_chunks(similarity.width().max(1)).map(largest).reduce(|| 1.0, f32::max);
        similarity.update_rows(|item, row| {
            row.iter_mut().for_each(|value| *value = max_similarity - *value);
            row[item] = 0.0;
        });
        Ok(Distances(similarity))
    }

    /// 1 − the mixed similarity of some documents.
    pub(super) fn of(documents: &Similarity, alpha: f32) -> Distances {
        let (mixed, size) = (documents.mixed(documents, alpha), documents.len());
        Distances(Matrix::symmetric(size, |rows, block| {
            mixed.add_first(rows.clone(), rows.end, block);
            for (item, row) in rows.zip(block.chunks_exact_mut(size)) {
                row[..item].iter_mut().for_each(|value| *value = (1.0 - *value).max(0.0));
                row[item] = 0.0;
            }
        }))
    }

    pub fn len(&self) -> usize {
        self.0.height()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The distances from an item to all items.
    pub fn from(&self, item: usize) -> &[f32] {
        self.0.row(item)
    }

    pub fn cluster(&self, k: usize, seed: u64) -> Result<Medoids> {
        check_positive("k", k)?;
        if k > self.len() {
            return Err(Error::too_many_clusters(k, self.len(), None));
        }
        let restarts =
            if self.len() <= KMEDOIDS.max_small_items { KMEDOIDS.small_restarts } else { KMEDOIDS.restarts };
        let runs: Vec<Medoids> = (0..restarts)
            .into_par_iter()
            .map(|restart| self.local_search(k, &mut seeded(seed, restart)))
            .collect();
        Ok(runs.into_iter().min_by(|a, b| a.cost.total_cmp(&b.cost)).expect("there is at least one start"))
    }

    fn local_search(&self, k: usize, random: &mut Random) -> Medoids {
        let mut order: Vec<usize> = (0..self.len()).collect();
        order.shuffle(random);
        let mut state = State::new(self, order[..k].to_vec());
        let mut gains = vec![0.0; k];
        let mut since_swap = 0;
        for &candidate in order.iter().cycle().skip(k).take(MAX_PASSES * order.len()) {
            since_swap += 1;
            if since_swap > order.len() {
                break;
            }
            if state.medoids[state.nearest[candidate]] == candidate {
                continue;
            }
            let (slot, gain) =
                dispatch!(Level::new(), simd => state.best_swap(simd, self.from(candidate), &mut gains));
            if gain > MIN_GAIN {
                state.swap(self, slot, candidate);
                since_swap = 0;
            }
        }
        state.medoids.sort_unstable();
        let State { medoids, nearest, first, .. } = State::new(self, state.medoids);
        Medoids { medoids, clusters: nearest, cost: first.iter().map(|&distance| f64::from(distance)).sum() }
    }
}

/// The medoids, and each item's distances to the nearest two.
struct State {
    medoids: Vec<usize>,
    nearest: Vec<usize>,
    first: Vec<f32>,
    second: Vec<f32>,
    /// What each medoid's cluster would lose without it, if no other took its place.
    removal_losses: Vec<f64>,
}

impl State {
    fn new(distances: &Distances, medoids: Vec<usize>) -> State {
        let items = distances.len();
        let mut state = State {
            removal_losses: vec![0.0; medoids.len()],
            medoids,
            nearest: vec![0; items],
            first: vec![0.0; items],
            second: vec![0.0; items],
        };
        (0..items).for_each(|item| state.assign(distances, item));
        state.sum_removal_losses();
        state
    }

    fn assign(&mut self, distances: &Distances, item: usize) {
        let (mut first, mut second) = (f32::INFINITY, f32::INFINITY);
        for (slot, &medoid) in self.medoids.iter().enumerate() {
            let distance = distances.from(medoid)[item];
            // A medoid belongs to its own cluster even beside a copy of itself.
            if distance < first || medoid == item {
                (self.nearest[item], first, second) = (slot, distance, first);
            } else {
                second = second.min(distance);
            }
        }
        if self.medoids.len() == 1 {
            // No candidate is further away than this, and sums stay finite.
            second = distances.from(item).iter().copied().fold(first, f32::max);
        }
        (self.first[item], self.second[item]) = (first, second);
    }

    fn sum_removal_losses(&mut self) {
        self.removal_losses.fill(0.0);
        for ((&slot, &first), &second) in self.nearest.iter().zip(&self.first).zip(&self.second) {
            self.removal_losses[slot] += f64::from(second) - f64::from(first);
        }
    }

    /// The medoid that a candidate, at these distances from the items, best replaces, and the gain. Only the few items
    /// that are nearer to it than to their second medoid have a say. `gains` is scratch space.
    #[inline(always)]
    fn best_swap<S: Simd>(&self, simd: S, candidate: &[f32], gains: &mut [f64]) -> (usize, f64) {
        gains.iter_mut().zip(&self.removal_losses).for_each(|(gain, loss)| *gain = -loss);
        let mut shared_gain = 0.0;
        for start in (0..candidate.len()).step_by(MASK_BITS) {
            let mut nearer = less_than(simd, &candidate[start..], &self.second[start..]);
            while nearer != 0 {
                let item = start + nearer.trailing_zeros() as usize;
                nearer &= nearer - 1;
                let (distance, first) = (candidate[item], self.first[item]);
                let further = f64::from(distance.max(first));
                // What it gains whichever medoid goes, and what it need not lose if its own is the one.
                shared_gain += further - f64::from(distance);
                gains[self.nearest[item]] += f64::from(self.second[item]) - further;
            }
        }
        let slot = (0..gains.len()).fold(0, |best, slot| if gains[slot] > gains[best] { slot } else { best });
        (slot, shared_gain + gains[slot])
    }

    fn swap(&mut self, distances: &Distances, slot: usize, candidate: usize) {
        let removed = std::mem::replace(&mut self.medoids[slot], candidate);
        for (item, (&old, &new)) in distances.from(removed).iter().zip(distances.from(candidate)).enumerate()
        {
            if old.min(new) <= self.second[item] {
                self.assign(distances, item);
            }
        }
        self.sum_removal_losses();
    }
}

/// A bit for each of the first `MASK_BITS` values that is less than its bound.
#[inline(always)]
fn less_than<S: Simd>(simd: S, values: &[f32], bounds: &[f32]) -> u64 {
    let mut mask = 0;
    if let (Some(values), Some(bounds)) =
        (values.first_chunk::<MASK_BITS>(), bounds.first_chunk::<MASK_BITS>())
    {
        for at in [0, 16, 32, 48] {
            let bounds = f32x16::from_slice(simd, &bounds[at..at + 16]);
            mask |= f32x16::from_slice(simd, &values[at..at + 16]).simd_lt(bounds).to_bitmask() << at;
        }
    } else {
        values
            .iter()
            .zip(bounds)
            .enumerate()
            .for_each(|(at, (value, bound))| mask |= u64::from(value < bound) << at);
    }
    mask
}

#[cfg(test)]
mod tests {
    use bicorp_math::assert_near;
    use rand::RngExt;

    use super::*;

    fn on_a_line(points: &[f32]) -> Matrix {
        Matrix::from_fn(points.len(), points.len(), |a, b| 1.0 - (points[a] - points[b]).abs())
    }

    #[test]
    fn finds_the_middles_of_two_groups() {
        let found = kmedoids(on_a_line(&[0.0, 0.1, 0.2, 0.7, 0.8, 1.0]), 2, 0).unwrap();
        assert_eq!((found.medoids, found.clusters), (vec![1, 4], vec![0, 0, 0, 1, 1, 1]));
        assert_near(found.cost, 0.1 + 0.1 + 0.1 + 0.2);
    }

    #[test]
    fn no_single_swap_improves_the_result() {
        for case in 0..30 {
            let mut random = seeded(2, case);
            let points: Vec<f32> = (0..25).map(|_| random.random()).collect();
            let k = 1 + case as usize % 6;
            let found = kmedoids(on_a_line(&points), k, case).unwrap();
            let cost = |medoids: &[usize]| -> f32 {
                points
                    .iter()
                    .map(|p| medoids.iter().map(|&m| (p - points[m]).abs()).fold(f32::MAX, f32::min))
                    .sum()
            };
            assert_near(cost(&found.medoids), found.cost);
            for (slot, candidate) in (0..k).flat_map(|slot| (0..25).map(move |candidate| (slot, candidate))) {
                let mut swapped = found.medoids.clone();
                swapped[slot] = candidate;
                assert!(cost(&swapped) > found.cost as f32 - 1e-4, "case {case}");
            }
        }
    }

    #[test]
    fn copies_still_fill_every_cluster() {
        assert_eq!(kmedoids(on_a_line(&[0.5; 3]), 3, 0).unwrap().clusters, [0, 1, 2]);
    }

    #[test]
    fn a_bad_k_or_shape_is_an_error() {
        assert!(kmedoids(on_a_line(&[0.0, 1.0]), 0, 0).is_err());
        assert!(kmedoids(on_a_line(&[0.0, 1.0]), 3, 0).is_err());
        assert!(kmedoids(Matrix::zeros(2, 3), 1, 0).is_err());
    }
}
