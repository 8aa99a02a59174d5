//! Co-occurrence in parallel sentences. Counting sentence pairs rather than word links serves phrases too,
//! and does not depend on a word's own entry.

use bicorp_base::Both;
use bicorp_math::{Accumulator, Scored, SparseRows, Top, ratio};

use crate::index::LemmaIndex;
use crate::index::expressions::Expression;
use crate::problem::Problem;
use crate::ranker::parameters::PARALLEL;

pub(super) struct ParallelSentences {
    /// The number of each source sentence's pair, if it is in one.
    source_pairs: Vec<Option<u32>>,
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
        let pairs = Both::from_fn(|side| {
            let mut pairs = vec![None; problem.sides[side].sentences.len()];
            for (pair, sentences) in (0..).zip(&problem.parallel) {
                pairs[sentences[side].clone()].fill(Some(pair));
            }
            pairs
        });
        let postings = SparseRows::build(problem.candidates.len(), problem.parallel.len(), |id, sums| {
            if !problem.parallel.is_empty() {
                let holding = pairs_holding(&problem.sides.target, &pairs.target, &problem.candidates[id]);
                holding.for_each(|pair| sums.add(pair, 1.0));
            }
        });
        let candidates = postings.map(|_, _| 1.0).transposed();
        ParallelSentences { source_pairs: pairs.source, counts: candidates.column_counts(), candidates }
    }

    pub fn cooccurrences(
        &self,
        problem: &Problem,
        query: &Expression,
        sums: &mut Accumulator,
    ) -> Cooccurrences {
        let mut pairs: Vec<u32> = pairs_holding(&problem.sides.source, &self.source_pairs, query).collect();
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

/// The sentence pair of each occurrence that is in one, given the pair of each sentence.
fn pairs_holding(
    index: &LemmaIndex,
    pairs: &[Option<u32>],
    expression: &Expression,
) -> impl Iterator<Item = u32> {
    expression
        .occurrences
        .iter()
        .filter_map(|occurrence| pairs[index.sentence_at(occurrence.positions().start)])
}
