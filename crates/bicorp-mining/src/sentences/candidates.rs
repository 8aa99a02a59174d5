//! From the beads that a method gives to the candidates of a result.

use bicorp_base::{Both, Side};
use foldhash::HashSet;
use rayon::prelude::*;

use super::align::Bead;
use super::evidence::MinedPair;
use super::model::Model;
use super::parameters::OUTPUT;
use super::store::{SentenceStore, Status, deduplication_key, is_copy};
use super::train::History;
use crate::groups::GroupSizes;

/// What a method gives.
pub(super) struct MethodOutput {
    /// Likeliest first.
    pub beads: Vec<Bead>,
    pub history: History,
    /// The terms that it has learnt to link, with weights, if it learns from the corpora.
    pub learnt: Option<Vec<(Both<u32>, f32)>>,
}

/// The beads with their texts, word links and groups.
pub(super) fn with_evidence(model: &Model, groups: &Both<GroupSizes>, beads: &[Bead]) -> Vec<MinedPair> {
    let group = |side: Side, sentence: usize| {
        let store = &model.stores[side];
        groups[side].group(sentence, |first| {
            let first = &store.sentences[first];
            format!("{}:{}", store.index.documents()[first.document].id, first.offset)
        })
    };
    let describe = |linker: &mut _, Bead { sentences, probability }: &Bead| MinedPair {
        groups: Both::from_fn(|side| group(side, sentences[side].start)),
        ..MinedPair::new(model.stores, sentences, *probability, linker)
    };
    beads.par_iter().map_init(|| model.linker(), describe).collect()
}

/// How many of some pairs are kept as candidates, given their descending probabilities.
pub(crate) fn count_kept(probabilities: impl Iterator<Item = f32>) -> usize {
    probabilities.take_while(|&probability| probability >= OUTPUT.min_probability).count()
        + OUTPUT.further_pairs
}

/// Drops improbable beads, excluded sentences, copies and repeats. Filtered sentences help to align their
/// neighbours, so beads may contain them.
pub(super) fn filter_beads(
    stores: &Both<SentenceStore>,
    statuses: &Both<Vec<Status>>,
    mut beads: Vec<Bead>,
) -> Vec<Bead> {
    beads.truncate(count_kept(beads.iter().map(|bead| bead.probability)));
    let mut seen = HashSet::default();
    beads.retain(|Bead { sentences, .. }| {
        let is_allowed = Side::BOTH.iter().all(|&side| {
            let statuses = &statuses[side][sentences[side].clone()];
            !statuses.contains(&Status::Excluded)
                && statuses.iter().any(|status| matches!(status, Status::Eligible | Status::Duplicate))
        });
        let texts = Both::from_fn(|side| {
            sentences[side].clone().map(|at| stores[side].text(at)).collect::<Vec<_>>().join(" ")
        });
        let texts = texts.as_ref().map(String::as_str);
        is_allowed
            && !is_copy(stores.as_ref().map(|store| store.index), texts)
            && seen.insert(texts.map(deduplication_key))
    });
    beads
}
