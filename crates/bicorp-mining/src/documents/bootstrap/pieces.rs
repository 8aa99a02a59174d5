//! Documents by the beginnings of their words, with and without their prefixes. These stand in for stems, so that
//! a word's forms are learnt together in a language that has no stemmer.

use bicorp_index::CorpusIndex;
use bicorp_math::SparseRows;

use super::parameters::PIECES;
use super::prefixes::Prefixes;
use crate::documents::keys::key_matrix;
use crate::documents::space::inverse_document_frequencies;

/// Document × piece, weighted by (1 + ln tf) √idf.
pub(super) fn vectors(index: &CorpusIndex) -> SparseRows {
    let vocabulary = index.vocabulary();
    let stem = |term: usize| vocabulary.is_content_word(term).then(|| &*vocabulary.terms[term].stem);
    let prefixes = Prefixes::learn(&(0..vocabulary.terms.len()).filter_map(stem).collect::<Vec<_>>());
    let pieces = |term: usize| -> Vec<&str> {
        let bare = stem(term).and_then(|stem| prefixes.strip(stem));
        stem(term).into_iter().chain(bare).flat_map(beginnings).collect()
    };
    weighted(&index.counts.times(&key_matrix((0..vocabulary.terms.len()).map(pieces)).0))
}

fn beginnings(word: &str) -> impl Iterator<Item = &str> {
    let beginning =
        move |length: usize| word.char_indices().nth(length).map_or(word, |(end, _)| &word[..end]);
    PIECES.lengths.into_iter().map(beginning)
}

/// Document × term, weighted in the same way.
pub(super) fn whole_words(index: &CorpusIndex) -> SparseRows {
    weighted(
        &index.counts.map(|term, count| if index.vocabulary().is_content_word(term) { count } else { 0.0 }),
    )
}

/// A column that only one document has can neither be learnt nor help another, and is emptied.
fn weighted(counts: &SparseRows) -> SparseRows {
    let (idfs, frequencies) = (inverse_document_frequencies(counts), counts.column_counts());
    let most = PIECES.max_share * counts.height() as f32;
    counts.map(|column, count| {
        let is_useful = frequencies[column] > 1 && frequencies[column] as f32 <= most;
        if is_useful { (1.0 + count.ln()) * idfs[column].sqrt() } else { 0.0 }
    })
}
