//! Aligns pairs of texts, learns from them all, and aligns them again.

use std::ops::Range;

use bicorp_base::{Both, Progress};
use bicorp_math::SparseRows;
use rayon::prelude::*;

use super::anchors::anchors;
use super::corridor::Corridor;
use super::lattice::{Alignment, Bead, align};
use super::lengths::LengthModel;
use super::lexicon::Lexicon;
use super::parameters::{LENGTHS, PASSES, SCORING};
use super::scorer::Scorer;
use super::shapes::ShapeModel;
use super::text::Text;
use super::vectors::{VectorModel, Vectors};
use super::words::{LinkCache, WordModel};

/// The sentences of a text and of its translation.
pub(super) type SentenceRanges = Both<Range<usize>>;

pub(super) struct Aligner<'a> {
    pub texts: &'a Both<Text<'a>>,
    pub seeds: Both<SparseRows>,
    pub vectors: Option<Vectors>,
}

/// All that a pass scores by.
pub(super) struct Model<'a> {
    lengths: LengthModel,
    shapes: ShapeModel,
    pub lexicon: Lexicon,
    vectors: Option<VectorModel<'a>>,
}

impl Aligner<'_> {
    /// The alignment of each of one or more pairs, and the model that was trained on them.
    pub fn train(&self, pairs: &[SentenceRanges], progress: &dyn Progress) -> (Vec<Alignment>, Model<'_>) {
        progress.begin("Aligning sentences", PASSES);
        let attempt = |ratio: f32| {
            let model = self.fit(LengthModel::guessed(self.texts, ratio), &[], &[]);
            (self.apply(&model, pairs), model)
        };
        let evidence = |alignments: &[Alignment]| alignments.iter().map(|one| one.evidence).sum::<f64>();
        let attempts = self.length_ratios(pairs).into_iter().map(attempt);
        let (mut alignments, mut model) = attempts
            .max_by(|a, b| evidence(&a.0).total_cmp(&evidence(&b.0)))
            .expect("there is always a ratio");
        progress.advance(1);
        for _ in 1..PASSES {
            let likely: Vec<Bead> = alignments.iter().flat_map(|one| one.likely.iter().cloned()).collect();
            let path: Vec<Bead> = alignments.iter().flat_map(|one| one.path.iter().cloned()).collect();
            // Two steps of EM.
            let lengths = model.lengths.refitted(self.texts, &likely).refitted(self.texts, &likely);
            drop(model);
            model = self.fit(lengths, &likely, &path);
            let realign =
                |(pair, earlier): (&SentenceRanges, &Alignment)| self.pass(&model, pair, &earlier.path);
            alignments = pairs.par_iter().zip(&alignments).map(realign).collect();
            progress.advance(1);
        }
        (alignments, model)
    }

    pub fn apply(&self, model: &Model, pairs: &[SentenceRanges]) -> Vec<Alignment> {
        pairs.par_iter().map(|pair| self.pass(model, pair, &[])).collect()
    }

    /// Guesses at the ratio of lengths. That of the whole texts fails where a part is missing, and that of the mean
    /// sentences where one side cuts them shorter, so both are tried if they differ.
    fn length_ratios(&self, pairs: &[SentenceRanges]) -> Vec<f32> {
        let lengths =
            Both::from_fn(|side| pairs.iter().map(|pair| self.texts[side].length(&pair[side])).sum::<f32>());
        let counts = Both::from_fn(|side| pairs.iter().map(|pair| pair[side].len()).sum::<usize>() as f32);
        let (of_texts, excess) = (lengths.target / lengths.source, counts.target / counts.source);
        if excess.ln().abs() < LENGTHS.same_ratio {
            vec![of_texts / excess.sqrt()]
        } else {
            vec![of_texts / excess, of_texts]
        }
    }

    fn fit(&self, lengths: LengthModel, likely: &[Bead], path: &[Bead]) -> Model<'_> {
        Model {
            lengths,
            shapes: ShapeModel::new(self.texts, likely),
            lexicon: Lexicon::new(self.texts, &self.seeds, path),
            vectors: self.vectors.as_ref().and_then(|vectors| VectorModel::new(self.texts, vectors, path)),
        }
    }

    fn pass(&self, model: &Model, pair: &SentenceRanges, earlier: &[Bead]) -> Alignment {
        let scorer = &Scorer {
            texts: self.texts,
            sentences: pair,
            shapes: &model.shapes,
            lengths: &model.lengths,
            words: WordModel::new(self.texts, &model.lexicon, pair),
            vectors: model.vectors.as_ref(),
        };
        align(&Corridor::new(pair, &anchors(scorer, earlier)), || {
            let mut cache = LinkCache::default();
            move |bead: &Bead| SCORING.sharpness * scorer.score(bead, &mut cache)
        })
    }
}
