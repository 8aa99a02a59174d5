//! Documents as vectors that bring out their subject, which the paper's raw tf-idf leaves to a few
//! often repeated words.

use bicorp_math::{SparseRows, ratio};
use bicorp_text::Term;

use super::index::CorpusIndex;

/// The content words at the start of a document, its title and opening, that count more than once.
const LEAD_WORDS: usize = 20;
const LEAD_BONUS: f32 = 2.0;

/// Kept low, because names recur within documents too.
const BURSTINESS_POWER: f32 = 0.25;

impl CorpusIndex {
    /// Each term's idf, raised for words that recur within a document, as the words of a subject do.
    pub fn salience(&self) -> Vec<f32> {
        let salience = |(term, &holders): (&Term, &u32)| {
            // One is added so that the words of a corpus's only document still weigh something.
            let idf = ratio(self.len() as f32 + 1.0, holders as f32).max(1.0).ln();
            idf * ratio(term.count as f32, holders as f32).powf(BURSTINESS_POWER)
        };
        self.vocabulary().terms.iter().zip(&self.document_frequencies).map(salience).collect()
    }

    /// Some documents as unit vectors of (1 + ln tf) × each term's weight.
    pub fn subject_vectors(&self, documents: &[usize], weights: &[f32]) -> SparseRows {
        let terms = &self.vocabulary().terms;
        let mut vectors = SparseRows::build(documents.len(), terms.len(), |row, counts| {
            let words = self.tokens.terms(documents[row]).map(|token| token.id());
            for term in words.filter(|&term| !terms[term].is_stop).take(LEAD_WORDS) {
                counts.add(term as u32, LEAD_BONUS);
            }
            counts.add_row(self.counts.row(documents[row]), 1.0);
        });
        vectors.update_rows(|_, terms, counts| {
            for (&term, count) in terms.iter().zip(counts) {
                *count = (1.0 + count.ln()) * weights[term as usize];
            }
        });
        vectors.normalized()
    }
}
