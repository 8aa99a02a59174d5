//! How common a corpus's words are in general language: by the list that bicorp ships, and by the user's
//! reference corpora. `data/README.md` has the list's sources and format.

use std::sync::LazyLock;

use bicorp_index::Corpus;
use bicorp_text::Tokens;
use rayon::prelude::*;
use unicode_normalization::UnicodeNormalization;

use super::parameters::GENERAL;
use crate::index::LemmaIndex;

const HASH_BITS: u32 = 26;
const BAND_BITS: u32 = 3;
const BAND_MASK: u32 = (1 << BAND_BITS) - 1;

/// Each listed word's hash and then its band, in ascending order.
static LISTED: LazyLock<Vec<u32>> = LazyLock::new(|| {
    let (cells, _) = include_bytes!("../../data/general_words.bin").as_chunks();
    let mut previous = 0;
    let entry = |&cell| {
        previous = (previous & !BAND_MASK) + u32::from(u16::from_le_bytes(cell));
        previous
    };
    cells.iter().map(entry).collect()
});

/// The relative frequency in general language of each stem of a corpus. A stem goes by its commonest spelling,
/// since the list has `apply` and lacks `applies`.
///
/// References count first, and the list serves as a Dirichlet prior: (count + μ × listed) / (words + μ).
pub(super) fn general_frequencies(index: &LemmaIndex, references: &[&Corpus]) -> Vec<f32> {
    let (analyzer, vocabulary) = (&index.corpus_index.analyzer, index.corpus_index.vocabulary());
    let listed: Vec<f32> = vocabulary.forms.par_iter().map(|form| listed_frequency(&form.text)).collect();
    let mut counts = vec![0.0_f32; vocabulary.terms.len()];
    for (form, frequency) in vocabulary.forms.iter().zip(listed) {
        counts[form.term as usize] = counts[form.term as usize].max(GENERAL.prior_words * frequency);
    }
    let mut words = GENERAL.prior_words;
    for documents in references.iter().map(|reference| reference.documents()) {
        let tokens =
            Tokens::new(analyzer, documents.len(), |at| [&*documents[at].title, &*documents[at].text]);
        for (id, term) in vocabulary.ids_of(&tokens.vocabulary).into_iter().zip(&tokens.vocabulary.terms) {
            id.inspect(|&id| counts[id as usize] += term.count as f32);
        }
        words += tokens.total() as f32;
    }
    counts.into_iter().map(|count| (count / words).max(GENERAL.least_frequency)).collect()
}

/// By Zipf's law, each band is half as frequent as the one before.
fn listed_frequency(word: &str) -> f32 {
    let hash = word_hash(word);
    let entry = LISTED.get(LISTED.partition_point(|&entry| entry >> BAND_BITS < hash));
    let band = entry.filter(|&&entry| entry >> BAND_BITS == hash).map(|entry| entry & BAND_MASK);
    band.map_or(0.0, |band| GENERAL.first_band_frequency / (1 << band) as f32)
}

/// As `data/general_words.py` has it.
fn word_hash(word: &str) -> u32 {
    let lower_case =
        if word.is_ascii() { word.to_lowercase() } else { word.nfc().collect::<String>().to_lowercase() };
    let step = |value: u64, byte: u8| (value ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    let value = lower_case.bytes().fold(0xcbf2_9ce4_8422_2325, step);
    (value.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - HASH_BITS)) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn everyday_words_are_commoner_than_technical_ones_in_every_script() {
        for (everyday, technical) in [
            ("children", "ventricle"),
            ("De\u{301}ja\u{300}", "nacelle"),
            ("Kinder", "Rotorblatt"),
            ("всегда", "желудочек"),
            ("watoto", "usanisinuru"),
            ("बच्चों", "निलय"),
            ("孩子", "心室"),
        ] {
            assert!(listed_frequency(everyday) > 8.0 * listed_frequency(technical), "{everyday}");
        }
    }
}
