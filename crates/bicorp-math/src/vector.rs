//! Operations on one or two dense vectors.

use crate::statistics::ratio;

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

/// Turns scores into probabilities in proportion to exp(score / temperature).
pub fn softmax(scores: &mut [f32], temperature: f32) {
    let best = scores.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    scores.iter_mut().for_each(|score| *score = ((*score - best) / temperature).exp());
    let total: f32 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= total);
}

/// The items that come with `true`. It has no branch, so it is quicker than a filter whose test cannot be foreseen.
#[inline]
pub fn kept<T: Copy + Default>(items: impl ExactSizeIterator<Item = (T, bool)>) -> Vec<T> {
    let (mut kept, mut count) = (vec![T::default(); items.len()], 0);
    for (item, is_kept) in items {
        kept[count] = item;
        count += usize::from(is_kept);
    }
    kept.truncate(count);
    kept
}
