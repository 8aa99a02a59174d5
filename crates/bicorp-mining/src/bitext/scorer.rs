//! A bead's score: the log of its prior, and of the likelihood ratios that each kind of evidence gives.

use bicorp_base::Both;

use super::lattice::Bead;
use super::lengths::LengthModel;
use super::parameters::SCORING;
use super::shapes::ShapeModel;
use super::text::Text;
use super::vectors::VectorModel;
use super::words::{LinkCache, WordModel};

/// Scores the beads of one text and its translation.
pub(super) struct Scorer<'a> {
    pub texts: &'a Both<Text<'a>>,
    pub shapes: &'a ShapeModel,
    pub lengths: &'a LengthModel,
    pub words: WordModel<'a>,
    pub vectors: Option<&'a VectorModel<'a>>,
}

impl Scorer<'_> {
    pub fn score(&self, bead: &Bead, cache: &mut LinkCache) -> f32 {
        let prior = self.shapes.score(self.texts, bead);
        if !bead.is_paired() {
            return prior;
        }
        let form = prior + self.lengths.score(self.texts, bead);
        if form < SCORING.hopeless { f32::NEG_INFINITY } else { form + self.meaning(bead, cache) }
    }

    /// The part that words and vectors give.
    pub fn meaning(&self, bead: &Bead, cache: &mut LinkCache) -> f32 {
        self.words.score(bead, cache) + self.vectors.map_or(0.0, |vectors| vectors.score(self.texts, bead))
    }
}
