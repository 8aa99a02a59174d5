//! Aligns one stretch of two documents, by the forward-backward algorithm over the points near its anchors.

use bicorp_base::{Both, Side};
use foldhash::HashMap;

use super::Bead;
use crate::matching::Match;
use crate::sentences::features::Feature;
use crate::sentences::model::Linker;
use crate::sentences::parameters::{ALIGNMENT, FILTER};
use crate::sentences::store::{SentenceStore, mean_words};
use crate::sentences::train::TrainedMiner;

/// The sentences a side of each sort of bead, and its odds. They follow Gale and Church's (1993) counts.
const SHAPES: [(usize, usize, f64); 6] =
    [(1, 1, 0.89), (1, 2, 0.045), (2, 1, 0.045), (2, 2, 0.01), (1, 3, 0.005), (3, 1, 0.005)];

/// A bead, as an edge of the alignment lattice. A *point* of the lattice lies before one sentence of each
/// side.
struct Edge {
    from: usize,
    to: usize,
    /// Its log-likelihood ratio and the log-odds of its shape.
    log_score: f64,
    is_anchored: bool,
}

pub(super) struct Stretch<'a> {
    anchors: &'a [Match],
    /// The points near the anchors, in ascending order, and the position of each.
    points: Vec<Both<usize>>,
    positions: HashMap<Both<usize>, usize>,
    /// Where the two texts begin.
    start: Both<usize>,
    /// The anchor density: the share of the anchors that another follows closely.
    density: f32,
}

/// How a path reached a point: by a bead, by skipping a source sentence, or a target sentence. Source
/// sentences are skipped first, so that a gap can be crossed in one way only.
const STATES: usize = 3;
const PAIRED: usize = 0;
const SKIPPED_SOURCE: usize = 1;
const SKIPPED_TARGET: usize = 2;

impl<'a> Stretch<'a> {
    pub fn new(stores: &Both<SentenceStore>, anchors: &'a [Match]) -> Stretch<'a> {
        let parts = Both::from_fn(|side| stores[side].part_of(anchors[0].pair[side]));
        let mut points = Vec::new();
        for (at, anchor) in anchors.iter().enumerate() {
            let next = anchors.get(at + 1).unwrap_or(anchor);
            let span = Both::from_fn(|side| {
                anchor.pair[side].saturating_sub(ALIGNMENT.band).max(parts[side].start)
                    ..=(next.pair[side] + 1 + ALIGNMENT.band).min(parts[side].end)
            });
            points.extend(
                span.source
                    .flat_map(|source| span.target.clone().map(move |target| Both::new(source, target))),
            );
        }
        points.sort_unstable();
        points.dedup();
        let positions = points.iter().copied().zip(0..).collect();
        // Smoothed by three pseudo-anchors, one of them followed closely.
        let density = (anchors.windows(2).map(closeness).sum::<f32>() + 1.0) / (anchors.len() as f32 + 3.0);
        Stretch { anchors, points, positions, start: parts.map(|part| part.start), density }
    }

    pub fn beads(&self, trained: &TrainedMiner, linker: &mut Linker) -> Vec<Bead> {
        let edges = self.edges(trained, linker);
        // The stretch is real unless every anchor is wrong.
        let stretch_probability =
            1.0 - self.anchors.iter().map(|anchor| 1.0 - anchor.probability).product::<f32>();
        let bead = |(edge, posterior): (&Edge, f32)| Bead {
            sentences: Both::from_fn(|side| self.points[edge.from][side]..self.points[edge.to][side]),
            probability: stretch_probability * posterior,
        };
        edges
            .iter()
            .zip(self.posteriors(&edges))
            .filter(|(_, posterior)| *posterior > ALIGNMENT.min_posterior)
            .map(bead)
            .collect()
    }

    /// The beads that are worth scoring, in the order of their starts.
    fn edges(&self, trained: &TrainedMiner, linker: &mut Linker) -> Vec<Edge> {
        let (TrainedMiner { model, classifier, .. }, trained_on) = (trained, &trained.result.trained_on);
        let mut singles = vec![f64::NEG_INFINITY; self.points.len()];
        let mut edges = Vec::new();
        let sparsity_penalty =
            ALIGNMENT.max_sparsity_penalty * (1.0 - self.density / ALIGNMENT.parallel_density).max(0.0);
        for (sources, targets, odds) in SHAPES {
            let mut linked_source = None;
            for (from, &point) in self.points.iter().enumerate() {
                let end = Both::new(point.source + sources, point.target + targets);
                let Some(&to) = self.positions.get(&end) else { continue };
                let cells = || {
                    (point.source..end.source)
                        .flat_map(|s| (point.target..end.target).map(move |t| Both::new(s, t)))
                };
                let pair = Both::from_fn(|side| model.stores[side].passage(point[side]..end[side]));
                let is_promising = |cell| {
                    self.positions.get(&cell).is_some_and(|&at| singles[at] > ALIGNMENT.min_llr_to_merge)
                };
                let is_single = sources * targets == 1;
                if mean_words(pair) > FILTER.max_words as f32 || !(is_single || cells().any(is_promising)) {
                    continue;
                }
                if linked_source.replace(point.source) != Some(point.source) {
                    linker.set(pair.source.words);
                }
                let features = model.features(linker, pair, cells().any(|cell| trained_on.contains(&cell)));
                // The classifier is the more accurate, but was not trained on merged sentences.
                let score = (classifier.score(&features) + features[Feature::Score]) / 2.0;
                let log_score =
                    f64::from(ALIGNMENT.llr_scale * (score - sparsity_penalty) * mean_words(pair).sqrt());
                if is_single {
                    singles[from] = log_score;
                }
                let is_anchored = cells()
                    .any(|cell| self.anchors.binary_search_by_key(&cell, |anchor| anchor.pair).is_ok());
                edges.push(Edge { from, to, log_score: log_score + odds.ln(), is_anchored });
            }
        }
        edges.sort_by_key(|edge| edge.from);
        edges
    }

    /// The log-odds of taking a bead from a state, against skipping its sentences. The odds of the density
    /// count twice, since a gap must be opened and closed.
    fn transition_score(&self, edge: &Edge, state: usize) -> f64 {
        let continues = state == PAIRED || self.points[edge.from] == self.start;
        let log_odds = if continues {
            ALIGNMENT.continue_log_odds + 2.0 * (self.density / (1.0 - self.density)).ln()
        } else if edge.is_anchored {
            0.0
        } else {
            ALIGNMENT.open_log_odds
        };
        edge.log_score + f64::from(log_odds)
    }

    /// Every transition from a point: its end, the state there, and the bead if it is one.
    fn transitions<'m>(
        &self,
        from: usize,
        state: usize,
        edges: &'m [Edge],
    ) -> impl Iterator<Item = (usize, usize, Option<usize>)> + use<'m> {
        let Both { source, target } = self.points[from];
        let skip = |point: Both<usize>, state: usize| self.positions.get(&point).map(|&to| (to, state, None));
        let is_redundant = state == SKIPPED_TARGET
            && self.positions.contains_key(&Both::new(source + 1, target.wrapping_sub(1)));
        let skips = [
            skip(Both::new(source + 1, target), SKIPPED_SOURCE).filter(|_| !is_redundant),
            skip(Both::new(source, target + 1), SKIPPED_TARGET),
        ];
        let own =
            edges.partition_point(|edge| edge.from < from)..edges.partition_point(|edge| edge.from <= from);
        own.map(|at| (edges[at].to, PAIRED, Some(at))).chain(skips.into_iter().flatten())
    }

    fn posteriors(&self, edges: &[Edge]) -> Vec<f32> {
        let last = self.points.len() - 1;
        let states = || (0..=last).flat_map(|point| (0..STATES).map(move |state| (point, state)));
        let log_score = |edge: Option<usize>, state: usize| {
            edge.map_or(0.0, |at| self.transition_score(&edges[at], state))
        };
        let mut forward = vec![[f64::NEG_INFINITY; STATES]; last + 1];
        let mut backward = forward.clone();
        (forward[0][SKIPPED_SOURCE], backward[last]) = (0.0, [0.0; STATES]);
        for (point, state) in states() {
            for (to, next, edge) in self.transitions(point, state, edges) {
                forward[to][next] =
                    log_sum_exp(forward[to][next], forward[point][state] + log_score(edge, state));
            }
        }
        let total = forward[last].into_iter().fold(f64::NEG_INFINITY, log_sum_exp);
        let mut posteriors = vec![0.0; edges.len()];
        for (point, state) in states().rev() {
            for (to, next, edge) in self.transitions(point, state, edges) {
                let onward = log_score(edge, state) + backward[to][next];
                backward[point][state] = log_sum_exp(backward[point][state], onward);
                if let Some(at) = edge {
                    posteriors[at] += (forward[point][state] + onward - total).exp();
                }
            }
        }
        posteriors.into_iter().map(|posterior: f64| posterior.min(1.0) as f32).collect()
    }
}

/// 1 if two anchors are neighbours on both sides, a half if one sentence lies between them, and else 0.
fn closeness(two: &[Match]) -> f32 {
    let distance = |side: Side| two[1].pair[side] - two[0].pair[side];
    match distance(Side::Source) + distance(Side::Target) {
        2 => 1.0,
        3 => 0.5,
        _ => 0.0,
    }
}

/// ln(eᵃ + eᵇ).
fn log_sum_exp(a: f64, b: f64) -> f64 {
    let (low, high) = (a.min(b), a.max(b));
    if low == f64::NEG_INFINITY { high } else { high + (low - high).exp().ln_1p() }
}
