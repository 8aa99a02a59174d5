//! Expected counts that many threads add to.

use std::sync::atomic::{AtomicU64, Ordering};

/// The fixed-point steps in a count of 1. Integers give the same sum in any order, where floats would not.
const STEPS: f32 = (1 << 16) as f32;

#[derive(Default)]
pub(super) struct AtomicCount(AtomicU64);

impl AtomicCount {
    pub fn many(count: usize) -> Vec<AtomicCount> {
        std::iter::repeat_with(AtomicCount::default).take(count).collect()
    }

    #[inline]
    pub fn add(&self, count: f32) {
        let steps = (count * STEPS) as u32;
        // Most counts round to nothing, and then no cache line need be taken from another thread.
        if steps > 0 {
            self.0.fetch_add(steps.into(), Ordering::Relaxed);
        }
    }

    /// The sum so far, which starts again from 0.
    pub fn take(&mut self) -> f32 {
        std::mem::take(self.0.get_mut()) as f32 / STEPS
    }
}
