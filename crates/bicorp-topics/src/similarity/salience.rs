//! Document vectors weighted by sublinear tf, idf, burstiness and position. Raw tf-idf lets a few often
//! repeated words dominate.

use bicorp_index::CorpusIndex;
use bicorp_math::{SparseRows, ratio};
use bicorp_text::Term;

use super::parameters::SALIENCE;

/// Each term's idf times a power of its burstiness: ln((N + 1) / df) · (count / df)ᵖ. The words of a
/// subject recur within a document.
pub(crate) fn salience(index: &CorpusIndex) -> Vec<f32> {
    let salience = |(term, &document_frequency): (&Term, &u32)| {
        // One is added so that the words of a corpus's only document still weigh something.
        let idf = ratio(index.len() as f32 + 1.0, document_frequency as f32).max(1.0).ln();
        idf * ratio(term.count as f32, document_frequency as f32).powf(SALIENCE.burstiness_power)
    };
    index.vocabulary().terms.iter().zip(&index.document_frequencies).map(salience).collect()
}

/// Some documents as unit vectors of (1 + ln tf) × each term's weight, where leading words add to tf.
pub(crate) fn salience_vectors(index: &CorpusIndex, documents: &[usize], weights: &[f32]) -> SparseRows {
    renumbered_salience_vectors(index, documents, weights, |term| term)
}

/// The same, with each term in the `column` given for it. The `weights` are by column.
pub(super) fn renumbered_salience_vectors(
    index: &CorpusIndex,
    documents: &[usize],
    weights: &[f32],
    column: impl Fn(u32) -> u32 + Sync,
) -> SparseRows {
    let terms = &index.vocabulary().terms;
    let mut vectors = SparseRows::build(documents.len(), terms.len(), |row, counts| {
        let words = index.tokens.terms(documents[row]).map(|token| token.id());
        for term in words.filter(|&term| !terms[term].is_stop).take(SALIENCE.lead_words) {
            counts.add(column(term as u32), SALIENCE.lead_bonus);
        }
        index.counts.row(documents[row]).iter().for_each(|(term, count)| counts.add(column(term), count));
    });
    vectors.update_rows(|_, columns, counts| {
        for (&column, count) in columns.iter().zip(counts) {
            *count = (1.0 + count.ln()) * weights[column as usize];
        }
    });
    vectors.normalized()
}
