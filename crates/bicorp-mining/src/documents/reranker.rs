//! Document pairs that words leave in doubt, decided by an encoder that reads their openings.

use bicorp_base::{Both, Progress, Result, Side};
use bicorp_index::CorpusPair;
use bicorp_text::Encoder;
use foldhash::HashSet;

use super::parameters::OPENINGS;
use crate::doubt::{Doubts, encode_distinct};
use crate::matching::{Candidate, Match, Matching};

type Matches = Vec<(Both<usize>, f32)>;

/// Reranks the `matches`, and lets the best other `candidates` take their places. Both come best first.
pub(super) fn rerank(
    pair: &CorpusPair,
    matches: &Matches,
    candidates: &[Candidate],
    encoder: &dyn Encoder,
    progress: &dyn Progress,
) -> Result<Matches> {
    let mut pairs = [&matches[..], &runners_up(matches, candidates)].concat();
    pairs.sort_by(|one, other| other.1.total_cmp(&one.1));
    let mut probabilities: Vec<f32> = pairs.iter().map(|scored| scored.1).collect();
    let opening = |side: Side, at: usize| pair.opening(side, pairs[at].0[side]);
    let doubts = Doubts::of_texts(&probabilities, opening, pair.encoding_allowance());
    let vectors =
        Both::from_fn(|side| encode_distinct(encoder, doubts.texts(|at| opening(side, at)), progress));
    doubts.decide(&mut probabilities, vectors.transpose()?, OPENINGS.margins);

    let known: HashSet<_> = matches.iter().map(|matched| matched.0).collect();
    let is_judged = |&at: &usize| known.contains(&pairs[at].0) || doubts.positions.binary_search(&at).is_ok();
    let matched =
        |at: usize| Match { pair: pairs[at].0, margin: pairs[at].1, probability: probabilities[at] };
    let mut matching = Matching::of_matches((0..pairs.len()).filter(is_judged).map(matched).collect());
    matching.keep_one_to_one();
    Ok(matching.matches.iter().map(|matched| (matched.pair, matched.probability)).collect())
}

/// The best candidates that are not matches, among the documents that are not settled.
fn runners_up(matches: &Matches, candidates: &[Candidate]) -> Matches {
    let above = |probability: f32| &matches[..matches.partition_point(|matched| matched.1 > probability)];
    let known: HashSet<_> = matches.iter().map(|matched| matched.0).collect();
    let settled: Both<HashSet<usize>> =
        Both::from_fn(|side| above(OPENINGS.settled).iter().map(|matched| matched.0[side]).collect());
    let is_open = |pair: &Both<usize>| {
        !known.contains(pair) && Side::BOTH.iter().all(|&side| !settled[side].contains(&pair[side]))
    };
    let count = (OPENINGS.runners_up_per_likely * above(0.5).len() as f32) as usize;
    let open = candidates.iter().map(|candidate| candidate.pair).filter(is_open);
    open.take(count).map(|pair| (pair, OPENINGS.runner_up_probability)).collect()
}
