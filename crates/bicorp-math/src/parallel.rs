//! Splitting work between threads.

use std::ops::Range;

use rayon::iter::MaxLen;
use rayon::prelude::*;

/// Rayon splits work into a few large tasks, so one thread can be left with all the costly items. This many
/// tasks balance the load, and scratch space for each is still cheap.
const TASKS: usize = 64;

/// The same items, split into small tasks for load balancing.
pub fn load_balanced<I: IndexedParallelIterator>(items: I) -> MaxLen<I> {
    let task_length = items.len().div_ceil(TASKS);
    items.with_max_len(task_length)
}

/// `0..count` in blocks of `size`, to be worked on in parallel.
pub fn blocks(count: usize, size: usize) -> impl IndexedParallelIterator<Item = Range<usize>> {
    (0..count).into_par_iter().step_by(size).map(move |first| first..count.min(first + size))
}
