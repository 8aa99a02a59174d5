//! Fung and Cheung (2004): match documents, match their sentences, learn words by EM, and match again.

use std::collections::BTreeSet;

use bicorp_base::{Both, Progress};
use bicorp_index::CorpusPair;
use bicorp_math::{SparseRows, spread};
use rayon::prelude::*;

use super::glosses::{Glossed, WordTable, most_alike};
use crate::sentences::Mined;
use crate::sentences::align::Bead;
use crate::sentences::matching::{Candidate, Contest, Rules, documents};
use crate::sentences::store::{holders, passages};
use crate::sentences::train::{Finds, MOST_LESSONS, Miner, repeat};

/// A document's kin are so many of its own language that are most like it, itself included.
const KIN: usize = 3;
/// Puts cosines on the scale that probabilities are estimated on.
const COSINE_SCALE: f32 = 15.0;

pub(crate) fn fung_cheung(pair: &CorpusPair, miner: &Miner, progress: &dyn Progress) -> Mined {
    let (pools, given) = (miner.pools, WordTable::new(pair, miner.pools, &[]));
    let (learnt, finds, history) = repeat("Mining", progress, |_, last| {
        let taught = spread(&last.accepted, MOST_LESSONS);
        let mined = taught.iter().map(|&pair| passages(pools, pair));
        let learnt = given.learn(pools, &mined.chain(miner.known.iter().copied()).collect::<Vec<_>>());
        let glossed = Glossed::new(miner, &WordTable::new(pair, pools, &learnt));

        let mut matched = glossed.matched_documents();
        let fruitful = last.accepted.iter().map(|&pair| documents(pools, pair)).collect();
        matched.extend(get_more(&glossed.documents, &fruitful));
        let candidate =
            |pair| Candidate { pair, score: COSINE_SCALE * glossed.cosine(pair), ranks: Both::default() };
        let candidates = glossed.matched_sentences(pools, &matched).into_par_iter().map(candidate).collect();
        let contest = Contest::hold(holders(pools), candidates, Rules { margins: false, near_misses: false });
        let finds = Finds::new(contest, taught.into_iter().collect(), learnt.len());
        (learnt, finds)
    });
    let beads = finds.contest.winners.iter().map(|winner| Bead::single(winner.pair, winner.probability));
    Mined { beads: beads.collect(), history, learnt: Some(learnt) }
}

/// Find one, get more: documents that share a translation are matched however unlike they are, and so are
/// their kin.
fn get_more(vectors: &Both<SparseRows>, fruitful: &BTreeSet<Both<usize>>) -> BTreeSet<Both<usize>> {
    let kin = Both::from_fn(|side| {
        let own: Vec<usize> = fruitful.iter().map(|documents| documents[side]).collect();
        let mut kin: Vec<Vec<usize>> = own.iter().map(|&document| vec![document]).collect();
        for alike in most_alike(Both::new(&vectors[side].select(&own), &vectors[side]), KIN) {
            kin[alike.source].push(alike.target);
        }
        kin
    });
    let mut matched = BTreeSet::new();
    for (sources, targets) in kin.source.iter().zip(&kin.target) {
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
    fn one_translation_matches_its_documents_and_their_kin() {
        // Each document has one word. Source documents 0 and 2 are kin, and no two sides share a word.
        let side = |words: [u32; 3]| {
            SparseRows::from_cells(3, 5, (0..).zip(words).map(|(at, word)| (at, word, 1.0)).collect())
        };
        let matched = get_more(&Both::new(side([0, 1, 0]), side([2, 3, 4])), &[Both::new(0, 1)].into());
        assert_eq!(matched, [Both::new(0, 1), Both::new(2, 1)].into());
    }
}
