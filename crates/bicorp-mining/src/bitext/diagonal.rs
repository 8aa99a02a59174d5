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

    /// The density of links at a distance from it, in shares of the bead.
    pub fn density(&self, distance: f32) -> f32 {
        let peak = WORDS.peak * self.width / (self.width * self.width + distance * distance);
        1.0 - WORDS.monotonicity + WORDS.monotonicity * peak
    }
}
