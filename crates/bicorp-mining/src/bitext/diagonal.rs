//! Where in a bead a word's translation stands.

use bicorp_base::Both;

use super::parameters::WORDS;

/// A Cauchy peak along the diagonal, on an even floor.
pub(super) struct Diagonal {
    width: f32,
}

impl Diagonal {
    pub fn new(words: Both<usize>) -> Diagonal {
        Diagonal { width: WORDS.width / (words.source as f32 * words.target as f32).sqrt().sqrt().max(1.0) }
    }

    /// The density of links between two places, in shares of their sides. Words stray least near the ends.
    pub fn density(&self, one: f32, other: f32) -> f32 {
        let width = self.width * (1.0 - WORDS.narrowing * (one + other - 1.0).powi(2));
        let peak = WORDS.peak * width / (width.powi(2) + (one - other).powi(2));
        1.0 - WORDS.monotonicity + WORDS.monotonicity * peak
    }
}
