//! Co-occurrence in parallel sentences. Counting sentence pairs rather than word links serves phrases too,
//! and does not depend on a word's own entry.

use std::ops::Range;

use bicorp_base::{Both, Side};
use bicorp_math::{Accumulator, Scored, SparseRows, Top, ratio};

use crate::index::expressions::Expression;
use crate::problem::Problem;
use crate::ranker::parameters::PARALLEL;

pub(super) struct ParallelSentences {
    source_pairs: PairPositions,
    /// Pair × the candidates on its target side.
    candidates: SparseRows,
    /// The number of pairs that hold each candidate.
    counts: Vec<u32>,
}

pub(super) struct Cooccurrences {
    /// The number of pairs that hold a query.
    query_count: f32,
    /// One row: how many of them hold each candidate.
    joint: SparseRows,
}

impl ParallelSentences {
    pub fn new(problem: &Problem) -> ParallelSentences {
        let pairs = Both::from_fn(|side| PairPositions::new(problem, side));
        let postings = SparseRows::build(problem.candidates.len(), problem.parallel.len(), |id, sums| {
            pairs.target.holding(&problem.candidates[id]).for_each(|pair| sums.add(pair, 1.0));
        });
        let candidates = postings.map(|_, _| 1.0).transposed();
        ParallelSentences { source_pairs: pairs.source, counts: candidates.column_counts(), candidates }
    }

    pub fn cooccurrences(&self, query: &Expression, sums: &mut Accumulator) -> Cooccurrences {
        let mut pairs: Vec<u32> = self.source_pairs.holding(query).collect();
        pairs.dedup();
        pairs.iter().for_each(|&pair| sums.add_row(self.candidates.row(pair as usize), 1.0));
        let mut joint = SparseRows::new(self.counts.len());
        joint.push(sums.drain());
        Cooccurrences { query_count: pairs.len() as f32, joint }
    }

    /// Dice's coefficient, and the share of the query's pairs that lack the candidate. Both shrink towards 0
    /// when the pairs are few.
    pub fn dice_and_absence(&self, cooccurrences: &Cooccurrences, candidate: usize) -> (f32, f32) {
        let Cooccurrences { query_count, joint } = cooccurrences;
        let joint = joint.row(0).get(candidate as u32);
        let dice = ratio(2.0 * joint, query_count + self.counts[candidate] as f32);
        let smoothing = PARALLEL.half_reliable_pairs;
        (dice * joint / (joint + smoothing), (query_count - joint) / (query_count + smoothing))
    }

    /// The best `count` candidates by Dice's coefficient.
    pub fn nearest(&self, cooccurrences: &Cooccurrences, count: usize) -> Vec<Scored> {
        let candidates = cooccurrences.joint.row(0).columns.iter().map(|&id| id as usize);
        Top::of(count, candidates.map(|id| (id, self.dice_and_absence(cooccurrences, id).0)))
    }
}

/// The positions of one side of each sentence pair, in ascending order, with the pair's number.
struct PairPositions(Vec<(Range<u32>, u32)>);

impl PairPositions {
    fn new(problem: &Problem, side: Side) -> PairPositions {
        let positions = |sentence: usize| problem.sides[side].sentence_positions(sentence);
        let pairs = problem.parallel.iter().map(|pair| pair[side].clone()).zip(0..);
        let runs = pairs.filter(|(sentences, _)| !sentences.is_empty()).map(|(sentences, pair)| {
            (positions(sentences.start).start as u32..positions(sentences.end - 1).end as u32, pair)
        });
        let mut runs: Vec<_> = runs.collect();
        runs.sort_by_key(|(run, _)| (run.start, run.end));
        PairPositions(runs)
    }

    /// The pair of each occurrence that is in one.
    fn holding(&self, expression: &Expression) -> impl Iterator<Item = u32> {
        let occurrences = if self.0.is_empty() { &[][..] } else { &expression.occurrences };
        occurrences.iter().filter_map(|occurrence| {
            let position = occurrence.positions().start as u32;
            let (run, pair) = self.0.get(self.0.partition_point(|(run, _)| run.end <= position))?;
            run.contains(&position).then_some(*pair)
        })
    }
}
