//! Mining further documents beside some that were mined before: one search from the new sentences, and no training.

use bicorp_base::{Both, Side};
use bicorp_index::{CorpusPair, Location, NearCopies};
use bicorp_text::Segmentation;
use foldhash::{HashMap, HashSet};

use super::align::beads;
use super::candidates::{filter_beads, with_evidence};
use super::document_prior::reweight;
use super::evidence::MinedPair;
use super::last_round::LastRound;
use super::model::{Model, seeds};
use super::parameters::{FURTHER, MATCHING, OUTPUT};
use super::result::Mining;
use super::retrieve::InvertedIndex;
use super::store::{
    Background, SentenceCounts, SentenceStore, deduplication_key, document_ids, eligible, filter_sentences,
};
use super::train::{Classifier, Miner, RoundResult, Scorer, TrainedMiner};
use crate::groups::GroupSizes;
use crate::matching::{Candidate, Imputed, Match, Matching, MatchingParameters};

/// Documents to mine, after some earlier ones.
pub struct FurtherText<'a> {
    /// On each side some earlier documents, and then the new ones.
    pub pair: &'a CorpusPair,
    /// The number of each side's first new document.
    pub first_new: Both<usize>,
    pub segmentation: Segmentation,
}

impl FurtherText<'_> {
    /// The pairs that have a new sentence, likeliest first, and the counts of the new sentences. They share no
    /// sentence with those that `earlier` accepts, and repeat none of its pairs. With no `round`, the model is untrained.
    pub fn mine(
        &self,
        earlier: &Mining,
        round: Option<&LastRound>,
        excluded: &[String],
    ) -> (Vec<MinedPair>, Both<SentenceCounts>) {
        let (pair, none) = (self.pair, Background::default());
        let sentences = Both::in_parallel(|side| &**pair.sides[side].sentences(self.segmentation));
        let (stores, groups) = rayon::join(
            || {
                Both::in_parallel(|side| {
                    let background = round.map_or(&none, |round| &round.counts.words[side]);
                    SentenceStore::in_pair(pair, side, sentences[side], background)
                })
            },
            || Both::in_parallel(|side| pair.sides[side].sentence_copies(sentences[side])),
        );
        let (statuses, seeds) = rayon::join(|| filter_sentences(&stores, excluded), || seeds(pair, &stores));
        let eligible = statuses.as_ref().map(|statuses| eligible(statuses));
        let first_new =
            Both::from_fn(|side| sentences[side].partition_point(|one| one.document < self.first_new[side]));
        let (model, classifier) = match round {
            Some(round) => (
                Model::from_statistics(&stores, &seeds, &round.counts.in_keys_of(&stores)),
                Classifier::linear(round.classifier.clone()),
            ),
            None => (Model::new(&stores, &seeds, &[]), Classifier::default()),
        };

        let miner =
            Miner { stores: &stores, groups: &groups, seeds: &seeds, eligible: &eligible, known: &[] };
        let scorer =
            Scorer { model: &model, classifier: &classifier, groups: &groups, is_held_out: &|_| false };
        let matching = search(&miner, &scorer, first_new, round);
        let trained =
            TrainedMiner { model, classifier, result: RoundResult::new(matching, HashSet::default(), 0) };
        let (mut beads, is_taken) = (filter_beads(&stores, &statuses, beads(&trained)), self.taken(earlier));
        beads.retain(|bead| {
            let is_free = |&side: &Side| !is_taken[side][bead.sentences[side].clone()].contains(&true);
            bead.probability >= OUTPUT.min_probability && Side::BOTH.iter().all(is_free)
        });
        let mut found = with_evidence(&trained.model, &groups.as_ref().map(GroupSizes::new), &beads);
        let key = |mined: &MinedPair| mined.sides.as_ref().map(|excerpt| deduplication_key(&excerpt.text));
        let known: HashSet<_> = earlier.pairs().iter().map(key).collect();
        found.retain(|mined| !known.contains(&key(mined)));
        (found, Both::from_fn(|side| SentenceCounts::of(&statuses[side][first_new[side]..])))
    }

    /// Whether each sentence is in a pair that `earlier` accepts.
    fn taken(&self, earlier: &Mining) -> Both<Vec<bool>> {
        Both::in_parallel(|side| {
            let index = &self.pair.sides[side];
            let numbers: HashMap<&str, usize> =
                index.documents().iter().map(|one| &*one.id).zip(0..).collect();
            let sentences = index.sentences(self.segmentation);
            let mut is_taken = vec![false; sentences.len()];
            for excerpt in earlier.pairs().iter().map(|mined| &mined.sides[side]) {
                if let Some(&document) = numbers.get(&*excerpt.id) {
                    let location =
                        Location { document, in_title: excerpt.in_title, characters: excerpt.span.clone() };
                    is_taken.get_mut(sentences.overlapping(&location)).unwrap_or_default().fill(true);
                }
            }
            is_taken
        })
    }
}

/// The matches that have a sentence from `first_new` on.
fn search(miner: &Miner, scorer: &Scorer, first_new: Both<usize>, round: Option<&LastRound>) -> Matching {
    let Miner { stores, eligible, groups, .. } = miner;
    let indexes = Both::in_parallel(|side| InvertedIndex::new(side, &stores[side], &eligible[side]));
    let retrieve = |queries: Both<Vec<usize>>| {
        let found = Both::in_parallel(|side| indexes[side.other()].search(scorer.model, &queries[side]));
        [found.source, found.target].concat()
    };
    let is_new = |pair: Both<usize>| Side::BOTH.iter().any(|&side| pair[side] >= first_new[side]);
    let new =
        Both::from_fn(|side| eligible[side].iter().copied().filter(|&at| at >= first_new[side]).collect());
    let first = match_further(stores, groups, scorer.score(retrieve(new)), round, is_new);

    // An old sentence may have a better partner among the old ones, and its margin needs its runners-up.
    let promising = first.matches.iter().filter(|matched| matched.probability >= FURTHER.min_promising);
    let old = Both::from_fn(|side| {
        promising.clone().map(|matched| matched.pair[side]).filter(|&at| at < first_new[side]).collect()
    });
    let likely: Vec<_> = promising.filter(|one| one.probability > 0.5).map(|matched| matched.pair).collect();
    let mut pairs = retrieve(old);
    pairs.extend(miner.pairs_in_matched_documents(&likely).into_iter().filter(|&pair| is_new(pair)));
    let known: HashSet<_> = first.candidates.iter().map(|candidate| candidate.pair).collect();
    pairs.retain(|pair| !known.contains(pair));
    match_further(stores, groups, [first.candidates, scorer.score(pairs)].concat(), round, is_new)
}

/// A few new sentences give too few decoys, so a margin has the probability that it had in the last `round`.
fn match_further(
    stores: &Both<SentenceStore>,
    groups: &Both<NearCopies>,
    candidates: Vec<Candidate>,
    round: Option<&LastRound>,
    is_new: impl Fn(Both<usize>) -> bool,
) -> Matching {
    let imputed = round.map_or(MATCHING.imputed, |round| Imputed::Score(round.imputed));
    let mut matching = Matching::new(candidates, groups, MatchingParameters { imputed, ..MATCHING });
    matching.matches.retain(|matched| is_new(matched.pair));
    for Match { margin, probability, .. } in &mut matching.matches {
        *probability = round.and_then(|round| round.probability(*margin)).unwrap_or(*probability);
    }
    reweight(document_ids(stores), &mut matching.matches);
    Matching { candidates: matching.candidates, ..Matching::of_matches(matching.matches) }
}
