//! Document vectors weighted by sublinear tf, idf, burstiness and position. Raw tf-idf lets a few often
//! repeated words dominate.

use bicorp_math::{SparseRows, ratio};
use bicorp_text::Term;

use super::index::CorpusIndex;
use crate::parameters::SALIENCE;

impl CorpusIndex {
    /// Each term's idf times a power of its burstiness: ln((N + 1) / df) · (count / df)ᵖ. The words of a
    /// subject recur within a document.
    pub fn salience(&self) -> Vec<f32> {
        let salience = |(term, &document_frequency): (&Term, &u32)| {
            // One is added so that the words of a corpus's only document still weigh something.
            let idf = ratio(self.len() as f32 + 1.0, document_frequency as f32).max(1.0).ln();
            idf * ratio(term.count as f32, document_frequency as f32).powf(SALIENCE.burstiness_power)
        };
        self.vocabulary().terms.iter().zip(&self.document_frequencies).map(salience).collect()
    }

    /// Some documents as unit vectors of (1 + ln tf) × each term's weight, where leading words add to tf.
    pub fn salience_vectors(&self, documents: &[usize], weights: &[f32]) -> SparseRows {
        let terms = &self.vocabulary().terms;
        let mut vectors = SparseRows::build(documents.len(), terms.len(), |row, counts| {
            let words = self.tokens.terms(documents[row]).map(|token| token.id());
            for term in words.filter(|&term| !terms[term].is_stop).take(SALIENCE.lead_words) {
                counts.add(term as u32, SALIENCE.lead_bonus);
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
