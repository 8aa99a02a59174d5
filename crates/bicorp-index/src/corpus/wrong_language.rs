//! Documents that are not in their corpus's language.

use bicorp_math::{Top, median};
use bicorp_text::Language;
use rayon::prelude::*;

use super::index::CorpusIndex;
use crate::parameters::WRONG_LANGUAGE;

impl CorpusIndex {
    /// Documents that lack the corpus's commonest words and are reliably detected as another language.
    pub(crate) fn wrong_language_documents(&self) -> Vec<(usize, Language)> {
        let terms = &self.vocabulary().terms;
        // A stop list is better, since the corpus's counts include the documents that are sought.
        let mut is_common: Vec<bool> = terms.iter().map(|term| term.is_stop).collect();
        if self.analyzer.language().stop_words().is_empty() || !is_common.contains(&true) {
            is_common.fill(false);
            let counts = terms.iter().map(|term| term.count as f32).enumerate();
            Top::of(WRONG_LANGUAGE.common_terms, counts).iter().for_each(|term| is_common[term.index] = true);
        }
        let share = |document: usize| {
            let words = self.tokens.terms(document).take(WRONG_LANGUAGE.sampled_words);
            let total = words.len();
            (total >= WRONG_LANGUAGE.min_words)
                .then(|| (document, words.filter(|word| is_common[word.id()]).count() as f32 / total as f32))
        };
        let mut shares: Vec<(usize, f32)> = (0..self.len()).filter_map(share).collect();
        let threshold = WRONG_LANGUAGE.suspect_ratio * median(shares.iter().map(|share| share.1));
        shares.retain(|share| share.1 < threshold);
        shares.truncate(WRONG_LANGUAGE.max_suspects);
        let confirm = |(document, _): (usize, f32)| {
            let detected = Language::detect_reliably(&[&self.documents()[document].text])?;
            (detected.code() != self.analyzer.language().code()).then_some((document, detected))
        };
        shares.into_par_iter().filter_map(confirm).collect()
    }
}
