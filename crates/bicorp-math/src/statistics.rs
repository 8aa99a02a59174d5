//! Ratios, summaries and samples. Each is defined for empty input.

/// `numerator / denominator`, or 0 when the denominator is.
#[inline]
pub fn ratio<T: Default + PartialEq + std::ops::Div<Output = T>>(numerator: T, denominator: T) -> T {
    if denominator == T::default() { T::default() } else { numerator / denominator }
}

/// The arithmetic mean, or 0 if there are no values.
pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    ratio(sum, count)
}

/// The value of rank ⌊(n − 1) · share⌋ from 0, without interpolation; 0 if there are no values.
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

/// At most `count` of the items, evenly spaced and in their order.
pub fn evenly_spaced<T: Copy>(items: &[T], count: usize) -> Vec<T> {
    let count = count.min(items.len());
    (0..count).map(|at| items[at * items.len() / count]).collect()
}
