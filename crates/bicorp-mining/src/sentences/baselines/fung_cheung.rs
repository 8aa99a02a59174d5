//! Fung and Cheung (2004): match documents, match their sentences, learn words by EM, and match again.

use std::collections::BTreeSet;

use bicorp_base::{Both, Progress};
use bicorp_index::CorpusPair;
use bicorp_math::{SparseRows, evenly_spaced};
use rayon::prelude::*;

use super::glosses::{Glossed, WordTable, most_similar};
use super::parameters::FUNG_CHEUNG;
use crate::calibration::DecoyModel;
use crate::matching::{Candidate, MatchingParameters};
use crate::sentences::align::Bead;
use crate::sentences::candidates::MethodOutput;
use crate::sentences::document_prior::match_sentences;
use crate::sentences::parameters::MATCHING;
use crate::sentences::parameters::ROUNDS;
use crate::sentences::store::{document_ids, documents_of, passages};
use crate::sentences::train::{Miner, RoundResult, self_train};

/// The paper ranks by the cosine itself, with no margin.
const BY_COSINE: MatchingParameters = MatchingParameters {
    runner_up_weight: 0.0,
    decoys: DecoyModel { max_near_misses: 0.0, ..MATCHING.decoys },
    ..MATCHING
};

pub(crate) fn fung_cheung(pair: &CorpusPair, miner: &Miner, progress: &dyn Progress) -> MethodOutput {
    let (stores, given) = (miner.stores, WordTable::new(pair, miner.stores, &[]));
    let (learnt, result, history) = self_train("Mining", progress, |_, last| {
        let trained_on = evenly_spaced(&last.accepted, ROUNDS.max_training_pairs);
        let mined = trained_on.iter().map(|&pair| passages(stores, pair));
        let learnt = given.learn(stores, &mined.chain(miner.known.iter().copied()).collect::<Vec<_>>());
        let glossed = Glossed::new(miner, &WordTable::new(pair, stores, &learnt));

        let mut matched = glossed.matched_documents();
        let with_translation = last.accepted.iter().map(|&pair| documents_of(stores, pair)).collect();
        matched.extend(get_more(&glossed.documents, &with_translation));
        let candidate = |pair| Candidate::new(pair, FUNG_CHEUNG.cosine_scale * glossed.cosine(pair));
        let candidates = glossed.matched_sentences(stores, &matched).into_par_iter().map(candidate).collect();
        let matching = match_sentences(document_ids(stores), miner.groups, None, candidates, BY_COSINE);
        let result = RoundResult::new(matching, trained_on.into_iter().collect(), learnt.len());
        (learnt, result)
    });
    let beads = result.matching.matches.iter().map(|matched| Bead::single(matched.pair, matched.probability));
    MethodOutput { beads: beads.collect(), history, learnt: Some(learnt) }
}

/// Find-one-get-more: documents that share a translation are matched whatever their similarity, and so are
/// their nearest neighbours.
fn get_more(vectors: &Both<SparseRows>, with_translation: &BTreeSet<Both<usize>>) -> BTreeSet<Both<usize>> {
    let neighbours = Both::from_fn(|side| {
        let own: Vec<usize> = with_translation.iter().map(|documents| documents[side]).collect();
        let mut neighbours: Vec<Vec<usize>> = own.iter().map(|&document| vec![document]).collect();
        for similar in
            most_similar(Both::new(&vectors[side].select(&own), &vectors[side]), FUNG_CHEUNG.neighbours)
        {
            neighbours[similar.source].push(similar.target);
        }
        neighbours
    });
    let mut matched = BTreeSet::new();
    for (sources, targets) in neighbours.source.iter().zip(&neighbours.target) {
        for &source in sources {
            matched.extend(targets.iter().map(|&target| Both::new(source, target)));
        }
    }
    matched
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_translation_matches_its_documents_and_their_neighbours() {
        // Each document has one word. Source documents 0 and 2 are neighbours, and no two sides share a word.
        let side = |words: [u32; 3]| {
            SparseRows::from_cells(3, 5, (0..).zip(words).map(|(at, word)| (at, word, 1.0)).collect())
        };
        let matched = get_more(&Both::new(side([0, 1, 0]), side([2, 3, 4])), &[Both::new(0, 1)].into());
        assert_eq!(matched, [Both::new(0, 1), Both::new(2, 1)].into());
    }
}
