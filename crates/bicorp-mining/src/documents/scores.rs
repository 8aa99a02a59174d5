//! The score of two documents, and the matching by it.

use bicorp_base::Both;
use bicorp_index::NearCopies;

use super::parameters::{MATCHING, SIMILARITY};
use crate::matching::{Candidate, Matching};

/// ln(1 + similarity / chance cosine), where similarity = cosine + weight × ln(1 + shared sentences).
pub(super) fn pair_score(cosine: f32, shared_sentences: f32) -> f32 {
    let similarity = cosine + SIMILARITY.sentence_weight * shared_sentences.ln_1p();
    (similarity / SIMILARITY.chance_cosine).ln_1p()
}

/// Of pairs with their scores, the mutually best with their probabilities, likeliest first.
pub fn match_documents(scored: &[(Both<usize>, f32)], groups: &Both<NearCopies>) -> Vec<(Both<usize>, f32)> {
    let candidates = scored.iter().map(|&(pair, score)| Candidate::new(pair, score)).collect();
    let matches = Matching::new(candidates, groups, MATCHING).matches;
    matches.into_iter().map(|matched| (matched.pair, matched.probability)).collect()
}
