//! Documents that are not in their corpus's language.

use bicorp_math::{Top, median};
use bicorp_text::Language;
use rayon::prelude::*;

use super::index::CorpusIndex;

/// The commonest terms of a language make up about half of any text in it.
const COMMON_TERMS: usize = 100;

/// The words of each document that are looked at, and the fewest that can be judged.
const READ_WORDS: usize = 100;
const FEWEST_WORDS: usize = 20;

/// A document is suspect when its share of common terms is below this much of the usual share.
const SUSPECT: f32 = 0.3;

/// Detection is slow, so it is asked of this many suspects at most.
const MOST_DETECTED: usize = 200;

impl CorpusIndex {
    /// Documents that lack the corpus's commonest words and are reliably detected as another language.
    pub fn strays(&self) -> Vec<(usize, Language)> {
        let terms = &self.vocabulary().terms;
        let mut is_common = vec![false; terms.len()];
        let counts = terms.iter().map(|term| term.count as f32).enumerate();
        Top::of(COMMON_TERMS, counts).iter().for_each(|term| is_common[term.index] = true);
        // With a stop list there is no need to trust the corpus, of which the strays are part.
        if !self.analyzer.language().stop_words().is_empty() && terms.iter().any(|term| term.is_stop) {
            is_common = terms.iter().map(|term| term.is_stop).collect();
        }
        let share = |document: usize| {
            let words = self.tokens.terms(document).take(READ_WORDS);
            let total = words.len();
            (total >= FEWEST_WORDS)
                .then(|| (document, words.filter(|word| is_common[word.id()]).count() as f32 / total as f32))
        };
        let mut shares: Vec<(usize, f32)> = (0..self.len()).filter_map(share).collect();
        let least = SUSPECT * median(shares.iter().map(|share| share.1));
        shares.retain(|share| share.1 < least);
        shares.truncate(MOST_DETECTED);
        let stray = |(document, _): (usize, f32)| {
            let detected = Language::detect_surely(&[&self.documents()[document].text])?;
            (detected.code() != self.analyzer.language().code()).then_some((document, detected))
        };
        shares.into_par_iter().filter_map(stray).collect()
    }
}
