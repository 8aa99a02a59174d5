//! A bead's score: the log of its prior, and of the likelihood ratios that each kind of evidence gives.

use std::ops::Range;

use bicorp_base::{Both, Side};

use super::lattice::Bead;
use super::lengths::LengthModel;
use super::parameters::{ENDINGS, SCORING};
use super::shapes::ShapeModel;
use super::text::Text;
use super::vectors::VectorModel;
use super::words::{LinkCache, WordModel};

/// Scores the beads of one text and its translation.
pub(super) struct Scorer<'a> {
    pub texts: &'a Both<Text<'a>>,
    pub sentences: &'a Both<Range<usize>>,
    pub shapes: &'a ShapeModel,
    pub lengths: &'a LengthModel,
    pub words: WordModel<'a>,
    pub vectors: Option<&'a VectorModel<'a>>,
}

impl Scorer<'_> {
    pub fn score(&self, bead: &Bead, cache: &mut LinkCache) -> f32 {
        let prior = self.shapes.score(self.texts, bead);
        if !bead.is_paired() {
            let is_at_end = |&side: &Side| {
                let (own, whole) = (&bead.sentences[side], &self.sentences[side]);
                // A text's only sentence is no title or signature.
                !own.is_empty() && (own.start == whole.start) != (own.end == whole.end)
            };
            let raised = (prior + ENDINGS.alone_at_ends.ln()).min(ENDINGS.max_alone.ln());
            return if Side::BOTH.iter().any(is_at_end) { raised } else { prior };
        }
        let form = prior + self.lengths.score(self.texts, bead);
        if form < SCORING.hopeless { f32::NEG_INFINITY } else { form + self.meaning(bead, cache) }
    }

    /// The part that words and vectors give.
    pub fn meaning(&self, bead: &Bead, cache: &mut LinkCache) -> f32 {
        self.words.score(bead, cache) + self.vectors.map_or(0.0, |vectors| vectors.score(self.texts, bead))
    }
}
