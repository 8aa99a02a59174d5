//! The default method: each round fits a model of words and a judge of pairs to what the last one found.

mod classifier;
mod rounds;

use std::collections::BTreeSet;

use bicorp_base::{Both, Progress, Side};
use bicorp_math::{SparseRows, in_shares, spread};
use foldhash::HashSet;
use rayon::prelude::*;

use super::matching::{Candidate, Contest, Rules, documents};
use super::model::{Linker, Model};
use super::retrieve::Index;
use super::store::{Passage, Pool, holders, passages};
pub(crate) use classifier::{Examples, Judge, MOST_POSITIVES, PLAIN_EXAMPLES};
pub(crate) use rounds::{Finds, History, MOST_LESSONS, repeat};
pub use rounds::{Round, Stop};

/// Once each side has searched, only so many of the most hopeful sentences search again.
const MOST_REPEATED_SEARCHES: usize = 10_000;
/// Documents that share a translation have all their other sentences compared, up to this many pairs.
const MOST_PAIRS_IN_DOCUMENTS: usize = 900;

/// What stays the same in every round.
pub(super) struct Miner<'a> {
    pub pools: &'a Both<Pool<'a>>,
    pub seeds: &'a SparseRows,
    /// The sentences that take part, in order.
    pub open: &'a Both<Vec<usize>>,
    /// The user's parallel text.
    pub known: &'a [Both<Passage<'a>>],
}

/// What a round learnt, and what it found with that.
pub(super) struct Outcome<'a> {
    pub model: Model<'a>,
    pub judge: Judge,
    pub finds: Finds,
}

impl<'a> Miner<'a> {
    pub fn run(&self, progress: &dyn Progress) -> (Outcome<'a>, History) {
        let indexes = Both::in_parallel(|side| Index::new(side, &self.pools[side], &self.open[side]));
        let ((model, judge), finds, history) =
            repeat("Mining", progress, |number, last| self.round(number, &indexes, last));
        (Outcome { model, judge, finds }, history)
    }

    fn round(&self, number: usize, indexes: &Both<Index>, last: &Finds) -> ((Model<'a>, Judge), Finds) {
        let (taught, Finds { contest: last, accepted, .. }) = (last.lessons(), last);
        let mut lessons = self.known.to_vec();
        lessons.extend(taught.iter().map(|&pair| passages(self.pools, pair)));
        let model = Model::hopeful(self.pools, self.seeds, &lessons, self.known.len() + accepted.len());

        // The sides take turns to search, the smaller first, and the candidates that count are kept.
        let smaller =
            if self.open.source.len() <= self.open.target.len() { Side::Source } else { Side::Target };
        let asking = if number.is_multiple_of(2) { smaller } else { smaller.other() };
        let queries = if number < 2 { self.open[asking].clone() } else { hopeful(last, asking) };
        let (judge, mut pairs) = rayon::join(
            || Judge::train(&model, &self.examples(last, accepted)),
            || indexes[asking.other()].search(&model, &queries),
        );
        pairs.extend(
            last.candidates.iter().filter(|candidate| candidate.counts()).map(|candidate| candidate.pair),
        );
        pairs.extend(self.document_mates(accepted));
        pairs.par_sort_unstable();
        pairs.dedup();

        let taught = taught.into_iter().collect();
        let contest =
            Contest::hold(holders(self.pools), score(&model, &judge, &pairs, &taught), rules(number));
        let finds = Finds::new(contest, taught, model.learnt.len());
        ((model, judge), finds)
    }

    /// The last contest's examples, and the user's parallel text, rightly and wrongly paired.
    fn examples(&self, last: &Contest, accepted: &[Both<usize>]) -> Examples<Both<Passage<'a>>> {
        let texts = |pairs: &[Both<usize>]| pairs.iter().map(|&pair| passages(self.pools, pair)).collect();
        let mut examples = Examples::choose(last, accepted).map(texts);
        examples.positives.extend(spread(self.known, MOST_POSITIVES));
        let mismatched: Vec<_> =
            self.known.windows(2).map(|two| Both::new(two[0].source, two[1].target)).collect();
        let group = if last.candidates.iter().all(Candidate::wins) {
            &mut examples.plain
        } else {
            &mut examples.hard
        };
        group.extend(spread(&mismatched, MOST_POSITIVES));
        examples
    }

    /// Find one, get more: the unpaired sentences of documents that share a translation, each with each.
    pub fn document_mates(&self, accepted: &[Both<usize>]) -> Vec<Both<usize>> {
        let paired = Both::from_fn(|side| accepted.iter().map(|pair| pair[side]).collect::<HashSet<_>>());
        let mut mates = Vec::new();
        for documents in accepted.iter().map(|&pair| documents(self.pools, pair)).collect::<BTreeSet<_>>() {
            let within = Both::from_fn(|side| {
                let (open, sentences) = (&self.open[side], &self.pools[side].sentences);
                let before = |document: usize| open.partition_point(|&at| sentences[at].document < document);
                &open[before(documents[side])..before(documents[side] + 1)]
            });
            let unpaired = |side: Side| {
                within[side].iter().filter(|at| !paired[side].contains(at)).copied().collect::<Vec<_>>()
            };
            if within.source.len() * within.target.len() <= MOST_PAIRS_IN_DOCUMENTS {
                let targets = unpaired(Side::Target);
                for source in unpaired(Side::Source) {
                    mates.extend(targets.iter().map(|&target| Both::new(source, target)));
                }
            }
        }
        mates
    }
}

/// An untrained judge cannot tell near misses from translations, so in round 0 they would drown everything.
pub(super) fn rules(round: usize) -> Rules {
    Rules { margins: true, near_misses: round > 0 }
}

/// The sentences of one side that have the best candidates.
fn hopeful(last: &Contest, side: Side) -> Vec<usize> {
    let firsts = last.candidates.iter().filter(|candidate| candidate.ranks[side] == 0);
    firsts.map(|candidate| candidate.pair[side]).take(MOST_REPEATED_SEARCHES).collect()
}

/// Judges pairs that are in order.
pub(super) fn score(
    model: &Model,
    judge: &Judge,
    pairs: &[Both<usize>],
    taught: &HashSet<Both<usize>>,
) -> Vec<Candidate> {
    let score_all = |linker: &mut Linker, same: &[Both<usize>]| {
        linker.set_source(model.pools.source.sentence(same[0].source).words);
        let score = |&pair: &Both<usize>| {
            let features = model.features(linker, passages(model.pools, pair), taught.contains(&pair));
            Candidate { pair, score: judge.score(&features), ranks: Both::default() }
        };
        same.iter().map(score).collect::<Vec<_>>()
    };
    let by_source: Vec<_> = pairs.chunk_by(|one, next| one.source == next.source).collect();
    in_shares(by_source.into_par_iter()).map_init(|| model.linker(), score_all).flatten_iter().collect()
}
