//! Sentence pairs that words leave in doubt, decided by an encoder or by their documents' vectors.

use bicorp_base::{Both, Progress, Result, Side};
use bicorp_text::Encoder;

use super::align::Bead;
use super::store::SentenceStore;
use crate::doubt::{Doubts, MarginModel, encode_distinct};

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
        doubts = Doubts::of_texts(&probabilities, text, allowance);
        vectors = Both::from_fn(|side| encode_distinct(encoder, doubts.texts(|at| text(side, at)), progress))
            .transpose()?;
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
    doubts.decide(&mut probabilities, vectors, MarginModel::default());
    beads.iter_mut().zip(probabilities).for_each(|(bead, probability)| bead.probability = probability);
    beads.sort_by(|a, b| b.probability.total_cmp(&a.probability));
    Ok(doubts.positions.len())
}
