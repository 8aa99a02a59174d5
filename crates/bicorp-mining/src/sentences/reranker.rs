//! Sentence pairs that words leave in doubt, decided by an encoder or by their documents' vectors.

use bicorp_base::{Both, Progress, Result, Side};
use bicorp_text::{Encoder, encode_texts};

use super::align::Bead;
use super::store::SentenceStore;
use crate::doubt::Doubts;

/// Reranks beads that are sorted likeliest first, and gives the number of them that were rescored. The encoder
/// reads no more than the `allowance` of characters.
pub(super) fn rerank(
    stores: &Both<SentenceStore>,
    beads: &mut [Bead],
    encoder: Option<(&dyn Encoder, usize)>,
    progress: &dyn Progress,
) -> Result<usize> {
    let mut probabilities: Vec<f32> = beads.iter().map(|bead| bead.probability).collect();
    let (doubts, vectors);
    if let Some((encoder, allowance)) = encoder {
        let text = |side: Side, at: usize| stores[side].excerpt(beads[at].sentences[side].clone()).text;
        let cost = |at: usize| Side::BOTH.iter().map(|&side| text(side, at).chars().count()).sum();
        doubts = Doubts::select(&probabilities, cost, allowance);
        let texts = |side: Side| doubts.positions.iter().map(|&at| text(side, at)).collect::<Vec<_>>();
        vectors = Both::from_fn(|side| encode_texts(encoder, &texts(side), progress)).transpose()?;
    } else if let (Some(source), Some(target)) = (&stores.source.index.vectors, &stores.target.index.vectors)
    {
        doubts = Doubts::select(&probabilities, |_| 0, 0);
        vectors = Both::from_fn(|side| {
            let document = |&at: &usize| stores[side].documents[beads[at].sentences[side].start];
            Both::new(source, target)[side].select(&doubts.positions.iter().map(document).collect::<Vec<_>>())
        });
    } else {
        return Ok(0);
    }
    doubts.decide(&mut probabilities, vectors);
    beads.iter_mut().zip(probabilities).for_each(|(bead, probability)| bead.probability = probability);
    beads.sort_by(|a, b| b.probability.total_cmp(&a.probability));
    Ok(doubts.positions.len())
}
