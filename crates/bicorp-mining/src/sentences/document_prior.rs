//! The matching of sentences, with a prior from their documents: translations cluster in the same two.

use bicorp_base::Both;
use bicorp_index::NearCopies;
use foldhash::HashMap;

use super::parameters::DOCUMENT_PRIOR;
use crate::matching::{Candidate, Match, Matching, MatchingParameters, Words};

/// `document_ids` gives the document of each sentence.
pub(super) fn match_sentences(
    document_ids: Both<&[usize]>,
    groups: &Both<NearCopies>,
    words: Option<Words>,
    candidates: Vec<Candidate>,
    parameters: MatchingParameters,
) -> Matching {
    Matching::reweighted(candidates, groups, words, parameters, |matches| reweight(document_ids, matches))
}

/// Multiplies each match's odds by P(s | right) / P(s | wrong), where s says whether another likely match joins
/// the same two documents. Both are estimated from the matches themselves.
pub(super) fn reweight(document_ids: Both<&[usize]>, matches: &mut [Match]) {
    let documents = |matched: &Match| Both::from_fn(|side| document_ids[side][matched.pair[side]]);
    let is_likely = |matched: &Match| usize::from(matched.probability > 0.5);
    let mut likely: HashMap<Both<usize>, usize> = HashMap::default();
    matches.iter().for_each(|matched| *likely.entry(documents(matched)).or_default() += is_likely(matched));
    let has_sibling = |matched: &Match| usize::from(likely[&documents(matched)] > is_likely(matched));
    if matches.iter().all(|matched| has_sibling(matched) == 0) {
        return;
    }
    let (mut right, mut wrong) = ([DOCUMENT_PRIOR.pseudocount; 2], [DOCUMENT_PRIOR.pseudocount; 2]);
    for matched in matches.iter() {
        right[has_sibling(matched)] += matched.probability;
        wrong[has_sibling(matched)] += 1.0 - matched.probability;
    }
    let likelihood = |counts: [f32; 2], sibling: usize| counts[sibling] / (counts[0] + counts[1]);
    for matched in matches {
        let (sibling, prior) = (has_sibling(matched), matched.probability);
        let (right, wrong) = (prior * likelihood(right, sibling), (1.0 - prior) * likelihood(wrong, sibling));
        matched.probability = right / (right + wrong);
    }
}
