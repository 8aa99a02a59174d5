//! Documents by the beginnings of their words. These stand in for stems, so that a word's forms are learnt
//! together in a language that has no stemmer.

use bicorp_index::CorpusIndex;
use bicorp_math::SparseRows;

use super::parameters::PIECES;
use crate::documents::keys::key_matrix;
use crate::documents::parameters::knob;
use crate::documents::space::inverse_document_frequencies;

/// Document × piece, weighted by (1 + ln tf) √idf.
pub(super) fn vectors(index: &CorpusIndex) -> SparseRows {
    let vocabulary = index.vocabulary();
    let pieces = |term: usize| {
        let stem = &*vocabulary.terms[term].stem;
        let beginning = |length: usize| stem.char_indices().nth(length).map_or(stem, |(end, _)| &stem[..end]);
        if vocabulary.is_content_word(term) {
            PIECES.lengths.map(beginning)[knob("PF", 0.0) as usize..].to_vec()
        } else {
            Vec::new()
        }
    };
    weighted(&index.counts.times(&key_matrix((0..vocabulary.terms.len()).map(pieces)).0))
}

/// The same for whole terms.
pub(super) fn whole_words(index: &CorpusIndex) -> SparseRows {
    weighted(
        &index.counts.map(|term, count| if index.vocabulary().is_content_word(term) { count } else { 0.0 }),
    )
}

/// A column that only one document has can neither be learnt nor help another, and is emptied.
fn weighted(counts: &SparseRows) -> SparseRows {
    let (idfs, frequencies) = (inverse_document_frequencies(counts), counts.column_counts());
    let most = knob("MX", PIECES.max_share) * counts.height() as f32;
    counts.map(|column, count| {
        let is_useful = frequencies[column] > 1 && frequencies[column] as f32 <= most;
        if is_useful { (1.0 + count.ln()) * idfs[column].sqrt() } else { 0.0 }
    })
}
