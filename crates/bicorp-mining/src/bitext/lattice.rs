//! All the alignments within a corridor, by the forward-backward algorithm.
//!
//! A *point* lies before one sentence of each text. A path goes from point to point by beads, or through a *gap*:
//! a run of one text's sentences that costs much to open and little to prolong, such as a missing chapter.

use std::ops::Range;

use bicorp_base::{Both, Side};
use bicorp_math::blocks;
use rayon::prelude::*;

use super::corridor::Corridor;
use super::parameters::SCORING;

/// The sentences a side of each sort of bead. The first two are those of the sides alone, and only they can
/// be part of a gap. So `get(shape)` on a value for each side tells those two from the rest.
#[rustfmt::skip]
const SHAPES: [(usize, usize); 15] = [
    (1, 0), (0, 1), (1, 1), (1, 2), (2, 1),
    (2, 2), (1, 3), (3, 1), (2, 3), (3, 2), (1, 4), (4, 1), (3, 3), (1, 5), (5, 1),
];
/// The shapes that are tried in a wide corridor.
const COMMON_SHAPES: usize = 5;
pub(super) const MAX_SENTENCES: usize = 5;
/// The source sentences that one thread scores at a time.
const BLOCK: usize = 32;
/// Less likely beads are not reported.
const MIN_PROBABILITY: f32 = 1e-3;

/// Consecutive sentences of each side, or one sentence alone, and the probability that they belong so.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Bead {
    pub sentences: Both<Range<usize>>,
    pub probability: f32,
}

impl Bead {
    pub fn new(start: Both<usize>, (sources, targets): (usize, usize)) -> Bead {
        let sentences = Both::new(start.source..start.source + sources, start.target..start.target + targets);
        Bead { sentences, probability: 1.0 }
    }

    pub fn alone(side: Side, sentence: usize) -> Bead {
        let sentences = Both::from_fn(|of| if of == side { sentence..sentence + 1 } else { 0..0 });
        Bead { sentences, probability: 1.0 }
    }

    pub fn start(&self) -> Both<usize> {
        self.sentences.as_ref().map(|run| run.start)
    }

    pub fn sizes(&self) -> Both<usize> {
        self.sentences.as_ref().map(Range::len)
    }

    pub fn is_paired(&self) -> bool {
        !self.sentences.source.is_empty() && !self.sentences.target.is_empty()
    }
}

#[derive(Clone, Default)]
pub(super) struct Alignment {
    /// Every sentence once, in order.
    pub path: Vec<Bead>,
    /// Every bead that is at all likely, on the path or not. Gaps are left out.
    pub likely: Vec<Bead>,
    /// The log-likelihood ratio of the texts as translations, against their being unrelated.
    pub evidence: f64,
}

/// The log-probabilities of being at a point between beads, and of having reached it in each side's gap.
#[derive(Clone, Copy)]
struct States {
    between: f64,
    gaps: [f64; 2],
}

const NEVER: f64 = f64::NEG_INFINITY;
const UNREACHED: States = States { between: NEVER, gaps: [NEVER; 2] };

/// `scorer` makes a function that gives a bead's log-score, and is called for each block of neighbours.
pub(super) fn align<S: FnMut(&Bead) -> f32>(corridor: &Corridor, scorer: impl Fn() -> S + Sync) -> Alignment {
    let shapes = if corridor.is_wide() { &SHAPES[..COMMON_SHAPES] } else { &SHAPES[..] };
    let score_block = |rows: Range<usize>| {
        let (mut score, mut scores) = (scorer(), Vec::new());
        for point in corridor.points(rows) {
            scores.extend(shapes.iter().map(|&shape| match corridor.after(point, shape) {
                Some(_) => score(&Bead::new(point, shape)),
                None => f32::NEG_INFINITY,
            }));
        }
        scores
    };
    let scores = blocks(corridor.rows(), BLOCK).flat_map_iter(score_block).collect();
    Lattice { corridor, shapes, scores }.decode()
}

struct Lattice<'a> {
    corridor: &'a Corridor,
    shapes: &'a [(usize, usize)],
    /// Point × shape: the log-score of the bead that starts there, and later its probability.
    scores: Vec<f32>,
}

impl Lattice<'_> {
    fn points(&self) -> impl DoubleEndedIterator<Item = (usize, Both<usize>)> + use<'_> {
        self.corridor.points(0..self.corridor.rows()).map(|point| (self.corridor.position(point), point))
    }

    /// Each bead from a point: its shape's number, the position of its end, and its score.
    fn beads(&self, from: usize, point: Both<usize>) -> impl Iterator<Item = (usize, usize, f32)> + use<'_> {
        let scores = self.scores[from * self.shapes.len()..].iter().zip(self.shapes).enumerate();
        scores.filter_map(move |(at, (&score, &shape))| Some((at, self.corridor.after(point, shape)?, score)))
    }

    fn forward(&self) -> Vec<States> {
        let [open, prolong, close] = gap_scores();
        let mut forward = vec![UNREACHED; self.corridor.len()];
        forward[0].between = 0.0;
        for (from, point) in self.points() {
            let States { between, gaps } = forward[from];
            let between = gaps.iter().fold(between, |sum, gap| log_add(sum, gap + close));
            forward[from].between = between;
            for (shape, to, score) in self.beads(from, point) {
                forward[to].between = log_add(forward[to].between, between + f64::from(score));
                if let Some(gap) = gaps.get(shape) {
                    forward[to].gaps[shape] = log_add(between + open, gap + prolong);
                }
            }
        }
        forward
    }

    fn backward(&self) -> Vec<States> {
        let [open, prolong, close] = gap_scores();
        let mut backward = vec![UNREACHED; self.corridor.len()];
        for (from, point) in self.points().rev() {
            let (mut between, mut gaps) = (if from + 1 == backward.len() { 0.0 } else { NEVER }, [NEVER; 2]);
            for (shape, to, score) in self.beads(from, point) {
                between = log_add(between, f64::from(score) + backward[to].between);
                if let Some(&onward) = backward[to].gaps.get(shape) {
                    (between, gaps[shape]) = (log_add(between, open + onward), prolong + onward);
                }
            }
            backward[from] = States { between, gaps: gaps.map(|gap| log_add(gap, close + between)) };
        }
        backward
    }

    fn decode(mut self) -> Alignment {
        let (forward, backward) = (self.forward(), self.backward());
        let (evidence, first) = (backward[0].between, self.corridor.start());
        let probability = |log_score: f64| (log_score - evidence).exp().min(1.0) as f32;
        let mut alone = self.corridor.sizes().map(|size| vec![0.0_f32; size]);
        let (mut likely, mut probabilities) = (Vec::new(), vec![0.0; self.scores.len()]);
        for (from, point) in self.points() {
            for (shape, to, score) in self.beads(from, point) {
                let own = probability(forward[from].between + f64::from(score) + backward[to].between);
                probabilities[from * self.shapes.len() + shape] = own;
                if own > MIN_PROBABILITY {
                    likely.push(Bead { probability: own, ..Bead::new(point, self.shapes[shape]) });
                }
                if let Some(&side) = Side::BOTH.get(shape) {
                    let in_gap = probability(forward[to].gaps[shape] + backward[to].gaps[shape]);
                    alone[side][point[side] - first[side]] += own + in_gap;
                }
            }
        }
        self.scores = probabilities;
        Alignment { path: self.best_path(&alone), likely, evidence }
    }

    /// The path with the most rows expected to be right. A sentence alone is right wherever it is placed.
    fn best_path(&self, alone: &Both<Vec<f32>>) -> Vec<Bead> {
        let first = self.corridor.start();
        let probability = |point: Both<usize>, shape: usize, own: f32| match Side::BOTH.get(shape) {
            Some(&side) => alone[side][point[side] - first[side]].min(1.0),
            None => own,
        };
        let mut best: Vec<(f64, Option<(usize, f32)>)> = vec![(0.0, None); self.corridor.len()];
        for (from, point) in self.points().rev() {
            for (shape, to, own) in self.beads(from, point) {
                let (probability, (sources, targets)) = (probability(point, shape, own), self.shapes[shape]);
                let gain = best[to].0 + f64::from(probability * (sources + targets) as f32);
                if best[from].1.is_none() || gain > best[from].0 + 1e-9 {
                    best[from] = (gain, Some((shape, probability)));
                }
            }
        }
        let (mut path, mut point) = (Vec::new(), first);
        while let Some((shape, probability)) = best[self.corridor.position(point)].1 {
            let bead = Bead { probability, ..Bead::new(point, self.shapes[shape]) };
            point = bead.sentences.as_ref().map(|run| run.end);
            path.push(bead);
        }
        path
    }
}

/// The log-probabilities of opening, prolonging and closing a gap.
fn gap_scores() -> [f64; 3] {
    [SCORING.gap_opens, 1.0 - SCORING.gap_closes, SCORING.gap_closes].map(f64::ln)
}

/// ln(eᵃ + eᵇ). Most terms of a lattice are too small to count.
fn log_add(a: f64, b: f64) -> f64 {
    let (low, high) = (a.min(b), a.max(b));
    if low > high - 20.0 { high + (low - high).exp().ln_1p() } else { high }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_equal_alignments_share_the_probability() {
        // One source sentence fits either of two target sentences.
        let corridor = Corridor::new(&Both::new(3..4, 7..9), &[]);
        let score = |bead: &Bead| match (bead.sizes().source, bead.sizes().target) {
            (1, 1) => 30.0,
            (1, 2) => f32::NEG_INFINITY,
            _ => 0.0,
        };
        let Alignment { path, evidence, .. } = align(&corridor, || score);
        assert_eq!(path.iter().map(Bead::is_paired).filter(|&is_paired| is_paired).count(), 1);
        assert!(path.len() == 2 && path.iter().all(|bead| (bead.probability - 0.5).abs() < 1e-4), "{path:?}");
        assert!((evidence - 30.0 - 2_f64.ln()).abs() < 0.01);
    }
}
