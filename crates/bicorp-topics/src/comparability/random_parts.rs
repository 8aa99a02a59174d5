//! What parts of two corpora would score if their documents were drawn at random.

use bicorp_base::Both;
use bicorp_index::CorpusPair;

use super::chance::Sampler;
use super::corpora::{Scores, whole_counts};
use super::tally::Texts;

/// The scores to expect of random documents, for each number of words a side.
pub(crate) fn random_part_scores(pair: &CorpusPair, words: &[Both<usize>]) -> Vec<Scores> {
    let counts = whole_counts(pair);
    let sampler = Sampler::new(Texts::new(pair, &counts));
    words.iter().map(|&words| sampler.expected_scores(words)).collect()
}
