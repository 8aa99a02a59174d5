//! Matrices, products, selection and assignment. Nothing here knows about words.
//!
//! Work is cut into blocks of a fixed size and each block is summed in order, so results are the same
//! on any number of threads.

mod accumulator;
pub mod assignment;
pub mod association;
pub mod choice;
mod dense;
mod graph;
pub mod kmeans;
pub mod layout;
pub mod logistic;
pub mod neighbours;
mod newton;
mod one_vs_rest;
mod product;
pub mod random;
mod sparse;
pub mod svd;
mod top;

use std::ops::Range;

use rayon::iter::MaxLen;
use rayon::prelude::*;

pub use accumulator::Accumulator;
pub use dense::Matrix;
pub use graph::Graph;
pub use one_vs_rest::OneVsRest;
pub use product::{Products, masked_sums};
pub use sparse::{Row, SparseRows};
pub use top::{Scored, Top, argmax};

/// Rayon deals work out in a few large shares, so one thread can be left alone with the costly items. With so many,
/// that wait is short, and a scratch space for each share is still cheap.
const SHARES: usize = 64;

/// The same items, dealt out to the threads in small shares.
pub fn in_shares<I: IndexedParallelIterator>(items: I) -> MaxLen<I> {
    let share = items.len().div_ceil(SHARES);
    items.with_max_len(share)
}

/// `0..count` in blocks of `size`, to be worked on in parallel.
pub fn blocks(count: usize, size: usize) -> impl IndexedParallelIterator<Item = Range<usize>> {
    (0..count).into_par_iter().step_by(size).map(move |first| first..count.min(first + size))
}

/// `numerator / denominator`, or 0 when the denominator is.
#[inline]
pub fn ratio<T: Default + PartialEq + std::ops::Div<Output = T>>(numerator: T, denominator: T) -> T {
    if denominator == T::default() { T::default() } else { numerator / denominator }
}

/// The arithmetic mean, or 0 of nothing.
pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    ratio(sum, count)
}

/// The value that a share `share` of the others lies below, rounding down; 0 of nothing.
pub fn quantile(values: impl IntoIterator<Item = f32>, share: f64) -> f32 {
    let mut values: Vec<f32> = values.into_iter().collect();
    match values.len() {
        0 => 0.0,
        count => *values.select_nth_unstable_by(((count - 1) as f64 * share) as usize, f32::total_cmp).1,
    }
}

/// The lower median.
pub fn median(values: impl IntoIterator<Item = f32>) -> f32 {
    quantile(values, 0.5)
}

/// The dot product, summed in lanes so that it vectorises.
#[inline]
pub fn dot(left: &[f32], right: &[f32]) -> f32 {
    let ((left, left_rest), (right, right_rest)) = (left.as_chunks::<16>(), right.as_chunks::<16>());
    let mut lanes = [0.0; 16];
    for (left, right) in left.iter().zip(right) {
        for lane in 0..16 {
            lanes[lane] += left[lane] * right[lane];
        }
    }
    lanes.iter().sum::<f32>() + left_rest.iter().zip(right_rest).map(|(a, b)| a * b).sum::<f32>()
}

/// Scales a vector to length 1, unless it is zero.
pub fn normalize(vector: &mut [f32]) {
    let (chunks, rest) = vector.as_chunks::<8>();
    let mut squares = [0.0; 8];
    for chunk in chunks.iter().map(|chunk| &chunk[..]).chain([rest]) {
        squares.iter_mut().zip(chunk).for_each(|(sum, &value)| *sum += f64::from(value).powi(2));
    }
    let scale = ratio(1.0, squares.iter().sum::<f64>().sqrt());
    vector.iter_mut().for_each(|value| *value = (f64::from(*value) * scale) as f32);
}

/// Turns scores into shares that sum to 1. A lower `temperature` favours the best more.
pub fn softmax(scores: &mut [f32], temperature: f32) {
    let best = scores.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    scores.iter_mut().for_each(|score| *score = ((*score - best) / temperature).exp());
    let total: f32 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= total);
}

/// At most `count` of the items, evenly spaced and in their order.
pub fn spread<T: Copy>(items: &[T], count: usize) -> Vec<T> {
    let count = count.min(items.len());
    (0..count).map(|at| items[at * items.len() / count]).collect()
}

/// The number of groups that these numbers from 0 call for.
pub fn group_count(groups: &[usize]) -> usize {
    groups.iter().max().map_or(0, |last| last + 1)
}

/// The items of each of `count` groups, given each item's group.
pub fn members(groups: &[usize], count: usize) -> Vec<Vec<usize>> {
    let mut members = vec![Vec::new(); count];
    for (item, &group) in groups.iter().enumerate() {
        members[group].push(item);
    }
    members
}

/// For the tests of every layer.
#[track_caller]
pub fn assert_near(found: impl Into<f64>, expected: f64) {
    let found = found.into();
    assert!((found - expected).abs() < 1e-5, "{found} is not {expected}");
}
