//! Key words: those that one corpus uses significantly more than the other uses their translations.
//!
//! The test is the log-likelihood ratio of Rayson and Garside (2000).

use bicorp_base::Side;
use bicorp_math::ratio;
use serde::Serialize;

use super::parameters::REPORTING;
use super::text_pair::TextPair;

/// The critical value of χ² with one degree of freedom at p = 0.001.
const CRITICAL_VALUE: f64 = 10.83;

/// A word that is more frequent in its corpus than all its translations together are in the other.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct OverusedWord {
    /// Its most frequent spelling.
    pub word: String,
    /// Its occurrences.
    pub count: usize,
    /// The occurrences in the other corpus of its translations, and of the same spelling.
    pub other_count: usize,
    /// The log-likelihood ratio G² of the two frequencies.
    pub keyness: f64,
}

/// The key words of a side, by descending G².
pub(super) fn key_words(whole: TextPair, side: Side) -> Vec<OverusedWord> {
    let (pair, other) = (whole.pair, side.other());
    let (vocabulary, other_vocabulary) = (pair.sides[side].vocabulary(), pair.sides[other].vocabulary());
    let sizes = [side, other].map(|side| pair.sides[side].tokens.total() as f64);
    let counts_and_keyness = |unit: usize, same_spelling: Option<u32>| {
        let translations = pair.translations[side].links.row(unit).columns;
        let equivalents =
            translations.iter().copied().chain(same_spelling.filter(|same| !translations.contains(same)));
        // The measures leave stop words out, but a word that translates into one is not overused.
        let occurrences = |unit: u32| match other_vocabulary.terms.get(unit as usize) {
            Some(term) => term.count.into(),
            None => whole.counts[other][unit as usize],
        };
        let counts = [whole.counts[side][unit], equivalents.map(occurrences).sum()];
        (counts, log_likelihood(counts, sizes))
    };
    // Frequent phrases are mostly a content word and a function word ("want to"), so only words are tested.
    let units = (0..vocabulary.terms.len())
        .filter(|&term| whole.counts[side][term] > 0.0 && pair.sides[side].is_own_content_word(term));
    // Looking up the same spelling needs the stemmer and can only lower G², so it follows a first filter.
    let mut words: Vec<OverusedWord> = units
        .filter(|&unit| counts_and_keyness(unit, None).1 >= CRITICAL_VALUE)
        .map(|unit| {
            let word = pair.display(side, unit);
            let (stem, is_stop) = pair.sides[other].analyzer.term(&word);
            let (counts, keyness) = counts_and_keyness(unit, other_vocabulary.find(&stem, is_stop));
            OverusedWord { word, count: counts[0] as usize, other_count: counts[1] as usize, keyness }
        })
        .filter(|word| word.keyness >= CRITICAL_VALUE)
        .collect();
    words.sort_by(|a, b| b.keyness.total_cmp(&a.keyness));
    words.truncate(REPORTING.list_length);
    words
}

/// G² = 2 Σ O ln(O / E) for a word's counts O in two texts of these sizes, where E is the count at the pooled
/// rate. It is 0 unless the word is more frequent in the first text.
fn log_likelihood(counts: [f64; 2], sizes: [f64; 2]) -> f64 {
    let rate = ratio(counts[0] + counts[1], sizes[0] + sizes[1]);
    let term =
        |at: usize| if counts[at] > 0.0 { counts[at] * (counts[at] / (rate * sizes[at])).ln() } else { 0.0 };
    if counts[0] > rate * sizes[0] { 2.0 * (term(0) + term(1)) } else { 0.0 }
}
