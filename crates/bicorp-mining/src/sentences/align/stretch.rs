//! Aligns one stretch of two documents, by the forward-backward algorithm over the points near its anchors.

use bicorp_base::{Both, Side};
use foldhash::HashMap;

use super::Bead;
use crate::sentences::features::mean_words;
use crate::sentences::matching::Winner;
use crate::sentences::model::Linker;
use crate::sentences::store::{MOST_WORDS, Pool};
use crate::sentences::train::Outcome;

/// How many sentences past its anchors a stretch may reach.
const MARGIN: usize = 2;

/// The sentences a side of each sort of bead, and its odds. They follow Gale and Church's (1993) counts.
const SHAPES: [(usize, usize, f64); 6] =
    [(1, 1, 0.89), (1, 2, 0.045), (2, 1, 0.045), (2, 2, 0.01), (1, 3, 0.005), (3, 1, 0.005)];

/// A bead's nats are scaled down, since its words are not independent evidence.
const TEMPER: f32 = 0.7;
/// Sentences of one story share words without being translations. This much comes off the score in a
/// stretch with next to no anchors, and nothing in one whose anchors are as dense as in parallel text.
const MOST_DOUBT: f32 = 1.5;
const PARALLEL_DENSITY: f32 = 0.7;
/// The log-odds of a bead after another where half of the anchors are neighbours, and of one after a gap.
const CONTINUING_NATS: f32 = 1.0;
const OPENING_NATS: f32 = -3.0;
/// Sentences are merged only around a pair that has these nats by itself.
const PROMISING_NATS: f64 = -2.0;
/// A less likely bead leaves its sentences to the winners.
const LEAST_POSTERIOR: f32 = 0.4;

/// A bead that starts at a point. A *point* lies before one sentence of each side.
struct Move {
    from: usize,
    to: usize,
    /// Its log-likelihood ratio and the log-odds of its shape.
    nats: f64,
    is_anchored: bool,
}

pub(super) struct Stretch<'a> {
    anchors: &'a [Winner],
    /// The points near the anchors, in ascending order, and the position of each.
    points: Vec<Both<usize>>,
    positions: HashMap<Both<usize>, usize>,
    /// Where the two texts begin.
    start: Both<usize>,
    /// The share of its anchors that another follows closely.
    density: f32,
}

/// How a path reached a point: by a bead, by skipping a source sentence, or a target sentence. Source
/// sentences are skipped first, so that a gap can be crossed in one way only.
const STATES: usize = 3;
const PAIRED: usize = 0;
const SKIPPED_SOURCE: usize = 1;
const SKIPPED_TARGET: usize = 2;

impl<'a> Stretch<'a> {
    pub fn new(pools: &Both<Pool>, anchors: &'a [Winner]) -> Stretch<'a> {
        let parts = Both::from_fn(|side| pools[side].part_of(anchors[0].pair[side]));
        let mut points = Vec::new();
        for (at, anchor) in anchors.iter().enumerate() {
            let next = anchors.get(at + 1).unwrap_or(anchor);
            let span = Both::from_fn(|side| {
                anchor.pair[side].saturating_sub(MARGIN).max(parts[side].start)
                    ..=(next.pair[side] + 1 + MARGIN).min(parts[side].end)
            });
            points.extend(
                span.source
                    .flat_map(|source| span.target.clone().map(move |target| Both::new(source, target))),
            );
        }
        points.sort_unstable();
        points.dedup();
        let positions = points.iter().copied().zip(0..).collect();
        let closeness = |two: &[Winner]| match Side::BOTH
            .map(|side| two[1].pair[side] - two[0].pair[side])
            .iter()
            .sum::<usize>()
        {
            2 => 1.0,
            3 => 0.5,
            _ => 0.0,
        };
        // As if after three anchors, one of them followed closely.
        let density = (anchors.windows(2).map(closeness).sum::<f32>() + 1.0) / (anchors.len() as f32 + 3.0);
        Stretch { anchors, points, positions, start: parts.map(|part| part.start), density }
    }

    pub fn beads(&self, outcome: &Outcome, linker: &mut Linker) -> Vec<Bead> {
        let moves = self.moves(outcome, linker);
        // The stretch is real unless every anchor is wrong.
        let trust = 1.0 - self.anchors.iter().map(|anchor| 1.0 - anchor.probability).product::<f32>();
        let bead = |(step, posterior): (&Move, f32)| Bead {
            sentences: Both::from_fn(|side| self.points[step.from][side]..self.points[step.to][side]),
            probability: trust * posterior,
        };
        moves
            .iter()
            .zip(self.posteriors(&moves))
            .filter(|(_, posterior)| *posterior > LEAST_POSTERIOR)
            .map(bead)
            .collect()
    }

    /// The beads worth weighing, in the order of their starts.
    fn moves(&self, outcome: &Outcome, linker: &mut Linker) -> Vec<Move> {
        let (Outcome { model, judge, .. }, taught) = (outcome, &outcome.finds.taught);
        let mut singles = vec![f64::NEG_INFINITY; self.points.len()];
        let mut moves = Vec::new();
        let doubt = MOST_DOUBT * (1.0 - self.density / PARALLEL_DENSITY).max(0.0);
        for (sources, targets, odds) in SHAPES {
            let mut held = None;
            for (from, &point) in self.points.iter().enumerate() {
                let end = Both::new(point.source + sources, point.target + targets);
                let Some(&to) = self.positions.get(&end) else { continue };
                let cells = || {
                    (point.source..end.source)
                        .flat_map(|s| (point.target..end.target).map(move |t| Both::new(s, t)))
                };
                let pair = Both::from_fn(|side| model.pools[side].passage(point[side]..end[side]));
                let is_promising =
                    |cell| self.positions.get(&cell).is_some_and(|&at| singles[at] > PROMISING_NATS);
                let is_single = sources * targets == 1;
                if mean_words(pair) > MOST_WORDS as f32 || !(is_single || cells().any(is_promising)) {
                    continue;
                }
                if held.replace(point.source) != Some(point.source) {
                    linker.set_source(pair.source.words);
                }
                let features = model.features(linker, pair, cells().any(|cell| taught.contains(&cell)));
                // The judge is the sharper, but has seen no merged sentences.
                let score = (judge.score(&features) + features[0]) / 2.0;
                let nats = f64::from(TEMPER * (score - doubt) * mean_words(pair).sqrt());
                if is_single {
                    singles[from] = nats;
                }
                let is_anchored = cells()
                    .any(|cell| self.anchors.binary_search_by_key(&cell, |anchor| anchor.pair).is_ok());
                moves.push(Move { from, to, nats: nats + odds.ln(), is_anchored });
            }
        }
        moves.sort_by_key(|step| step.from);
        moves
    }

    /// The log-odds of taking a bead from a state, against skipping its sentences. The odds of the density
    /// count twice, since a gap must be opened and closed.
    fn entry(&self, step: &Move, state: usize) -> f64 {
        let continues = state == PAIRED || self.points[step.from] == self.start;
        step.nats
            + f64::from(if continues {
                CONTINUING_NATS + 2.0 * (self.density / (1.0 - self.density)).ln()
            } else if step.is_anchored {
                0.0
            } else {
                OPENING_NATS
            })
    }

    /// Every way on from a point: its end, the state there, and the bead if it is one.
    fn ways<'m>(
        &self,
        from: usize,
        state: usize,
        moves: &'m [Move],
    ) -> impl Iterator<Item = (usize, usize, Option<usize>)> + use<'m> {
        let Both { source, target } = self.points[from];
        let skip = |point: Both<usize>, state: usize| self.positions.get(&point).map(|&to| (to, state, None));
        let came_too_late = state == SKIPPED_TARGET
            && self.positions.contains_key(&Both::new(source + 1, target.wrapping_sub(1)));
        let skips = [
            skip(Both::new(source + 1, target), SKIPPED_SOURCE).filter(|_| !came_too_late),
            skip(Both::new(source, target + 1), SKIPPED_TARGET),
        ];
        let own =
            moves.partition_point(|step| step.from < from)..moves.partition_point(|step| step.from <= from);
        own.map(|at| (moves[at].to, PAIRED, Some(at))).chain(skips.into_iter().flatten())
    }

    fn posteriors(&self, moves: &[Move]) -> Vec<f32> {
        let last = self.points.len() - 1;
        let states = || (0..=last).flat_map(|point| (0..STATES).map(move |state| (point, state)));
        let nats = |step: Option<usize>, state: usize| step.map_or(0.0, |at| self.entry(&moves[at], state));
        let mut forward = vec![[f64::NEG_INFINITY; STATES]; last + 1];
        let mut backward = forward.clone();
        (forward[0][SKIPPED_SOURCE], backward[last]) = (0.0, [0.0; STATES]);
        for (point, state) in states() {
            for (to, next, step) in self.ways(point, state, moves) {
                forward[to][next] = log_sum(forward[to][next], forward[point][state] + nats(step, state));
            }
        }
        let total = forward[last].into_iter().fold(f64::NEG_INFINITY, log_sum);
        let mut posteriors = vec![0.0; moves.len()];
        for (point, state) in states().rev() {
            for (to, next, step) in self.ways(point, state, moves) {
                let onward = nats(step, state) + backward[to][next];
                backward[point][state] = log_sum(backward[point][state], onward);
                if let Some(at) = step {
                    posteriors[at] += (forward[point][state] + onward - total).exp();
                }
            }
        }
        posteriors.into_iter().map(|posterior: f64| posterior.min(1.0) as f32).collect()
    }
}

/// ln(eᵃ + eᵇ).
fn log_sum(a: f64, b: f64) -> f64 {
    let (low, high) = (a.min(b), a.max(b));
    if low == f64::NEG_INFINITY { high } else { high + (low - high).exp().ln_1p() }
}
