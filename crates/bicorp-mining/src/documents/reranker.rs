//! Document pairs that words leave in doubt, decided by an encoder that reads their openings.

use bicorp_base::{Both, Progress, Result, Side};
use bicorp_index::CorpusPair;
use bicorp_text::{Encoder, encode_texts};

use crate::doubt::Doubts;

/// Reranks matches that are sorted likeliest first.
pub(super) fn rerank(
    pair: &CorpusPair,
    matches: &mut [(Both<usize>, f32)],
    encoder: &dyn Encoder,
    progress: &dyn Progress,
) -> Result<()> {
    let mut probabilities: Vec<f32> = matches.iter().map(|matched| matched.1).collect();
    let opening = |side: Side, at: usize| pair.opening(side, matches[at].0[side]);
    let cost = |at: usize| Side::BOTH.iter().map(|&side| opening(side, at).chars().count()).sum();
    let doubts = Doubts::select(&probabilities, cost, pair.encoding_allowance());
    let openings = |side: Side| doubts.positions.iter().map(|&at| opening(side, at)).collect::<Vec<_>>();
    let vectors = Both::from_fn(|side| encode_texts(encoder, &openings(side), progress)).transpose()?;
    doubts.decide(&mut probabilities, vectors);
    matches.iter_mut().zip(probabilities).for_each(|(matched, probability)| matched.1 = probability);
    matches.sort_by(|a, b| b.1.total_cmp(&a.1));
    Ok(())
}
