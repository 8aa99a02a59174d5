//! The clues from sentences that translate each other. They count shared sentences rather than word links,
//! which serves phrases too and owes nothing to a word's own entry.

use bicorp_base::Both;
use bicorp_math::{Accumulator, SparseRows, ratio};

use crate::index::expressions::Expression;
use crate::problem::Problem;

/// The sentence pairs at which a match is half as telling as it can be.
const HALF_TELLING: f32 = 1.5;

pub(crate) struct Parallel {
    /// The number of each source sentence's pair, if it is in one.
    source_pairs: Vec<Option<u32>>,
    /// Pair × the candidates in its target sentence.
    contents: SparseRows,
    /// The number of pairs that hold each candidate.
    counts: Vec<u32>,
}

/// The pairs that hold a query, and how many of them hold each candidate.
pub(crate) struct Meetings {
    own: f32,
    joint: SparseRows,
}

impl Parallel {
    pub fn new(problem: &Problem) -> Parallel {
        let pairs = Both::from_fn(|side| {
            let mut pairs = vec![None; problem.sides[side].sentences.len()];
            (0..)
                .zip(&problem.parallel)
                .for_each(|(pair, sentences)| pairs[sentences[side].clone()].fill(Some(pair)));
            pairs
        });
        let holders =
            SparseRows::build(problem.candidates.len(), problem.parallel.len(), |candidate, sums| {
                let places =
                    problem.candidates[candidate].places.iter().filter(|_| !problem.parallel.is_empty());
                let sentences = places.map(|place| problem.sides.target.sentence_at(place.positions().start));
                sentences.filter_map(|sentence| pairs.target[sentence]).for_each(|pair| sums.add(pair, 1.0));
            });
        let contents = holders.map(|_, _| 1.0).transposed();
        Parallel { source_pairs: pairs.source, counts: contents.column_counts(), contents }
    }

    pub fn meetings(&self, problem: &Problem, query: &Expression, sums: &mut Accumulator) -> Meetings {
        let sentences =
            query.places.iter().map(|place| problem.sides.source.sentence_at(place.positions().start));
        let mut pairs: Vec<u32> = sentences.filter_map(|sentence| self.source_pairs[sentence]).collect();
        pairs.dedup();
        pairs.iter().for_each(|&pair| sums.add_row(self.contents.row(pair as usize), 1.0));
        let mut joint = SparseRows::new(self.counts.len());
        joint.push(sums.drain());
        Meetings { own: pairs.len() as f32, joint }
    }

    /// Dice's coefficient, and the share of the query's pairs that lack the candidate; both less for few pairs.
    pub fn agreement(&self, meetings: &Meetings, candidate: usize) -> (f32, f32) {
        let Meetings { own, joint } = meetings;
        let joint = joint.row(0).get(candidate as u32);
        let dice = ratio(2.0 * joint, own + self.counts[candidate] as f32);
        (dice * joint / (joint + HALF_TELLING), (own - joint) / (own + HALF_TELLING))
    }

    /// The candidates that meet the query, with their agreement.
    pub fn met(&self, meetings: &Meetings) -> impl Iterator<Item = (usize, f32)> {
        let candidates = meetings.joint.row(0).columns.iter().map(|&candidate| candidate as usize);
        candidates.map(|candidate| (candidate, self.agreement(meetings, candidate).0))
    }
}
