//! Documents by their numbers and by the sound of their names, which survive a change of script.

use bicorp_base::{Both, Side};
use bicorp_index::{CorpusIndex, CorpusPair};
use bicorp_math::SparseRows;
use bicorp_text::romanize;
use rayon::prelude::*;

use super::parameters::NAMES;
use crate::documents::keys::{key_matrix, split};
use crate::documents::space::{Space, inverse_document_frequencies};

/// Stands for every vowel, and for the letters that transliteration often adds or drops.
const VOWEL: u8 = b'a';

/// Its columns are the numbers and the beginnings of skeletons that both corpora have.
pub(super) fn space(pair: &CorpusPair) -> Space {
    let Both { source, target } = Both::in_parallel(|side| keys_of_forms(&pair.sides[side]));
    let sources = source.len();
    let (of_forms, keys) = key_matrix(source.into_iter().chain(target));
    let of_forms = split(&of_forms, sources);
    let counts = Both::in_parallel(|side| {
        SparseRows::build(pair.sides[side].len(), keys.len(), |document, counts| {
            let forms = pair.sides[side].tokens.forms(document);
            forms.iter().for_each(|form| counts.add_row(of_forms[side].row(form.id()), 1.0));
        })
    });
    let (idfs, frequencies) =
        (counts.as_ref().map(inverse_document_frequencies), counts.as_ref().map(SparseRows::column_counts));
    let weight = |(at, key): (usize, &Vec<u8>)| match () {
        () if Side::BOTH.iter().any(|&side| frequencies[side][at] == 0) => 0.0,
        () if key[0].is_ascii_digit() => NAMES.number_weight * idfs.source[at].min(idfs.target[at]).sqrt(),
        () => idfs.source[at].min(idfs.target[at]).sqrt(),
    };
    let weights: Vec<f32> = keys.iter().enumerate().map(weight).collect();
    Space::new(counts.map(|counts| counts.map(|key, count| (1.0 + count.ln()) * weights[key]).normalized()))
}

/// The keys of each spelling. Where names have capitals, other words have no keys.
fn keys_of_forms(index: &CorpusIndex) -> Vec<Vec<Vec<u8>>> {
    let vocabulary = index.vocabulary();
    let capitalised =
        vocabulary.forms.iter().filter(|form| form.text.starts_with(char::is_uppercase)).count();
    let has_capitals = capitalised as f32 >= NAMES.min_capitalised * vocabulary.forms.len() as f32;
    let of_form = |text: &str, term: u32| {
        let is_common = has_capitals && text.starts_with(char::is_lowercase);
        if is_common || vocabulary.terms[term as usize].is_stop { Vec::new() } else { keys(text) }
    };
    vocabulary.forms.par_iter().map(|form| of_form(&form.text, form.term)).collect()
}

/// A number's digits, or the beginnings of a word's skeleton, since endings differ.
fn keys(word: &str) -> Vec<Vec<u8>> {
    let plain = romanize(word);
    if word.contains(char::is_numeric) {
        let digits: Vec<u8> =
            plain.into_iter().filter(u8::is_ascii_digit).skip_while(|&digit| digit == b'0').collect();
        return Vec::from_iter((!digits.is_empty()).then_some(digits));
    }
    let skeleton = skeleton(&plain);
    NAMES.lengths.filter_map(|length| Some(skeleton.get(..length)?.to_vec())).collect()
}

/// The sound classes of a romanised word's consonants, after its first vowel if it starts with one. Voicing and
/// doubling are ignored, as many scripts do not write them.
fn skeleton(plain: &[u8]) -> Vec<u8> {
    //                       abcdefghijklmnopqrstuvwxyz
    const CLASSES: &[u8] = b"abstabkaasklmnabkrstaaasas";
    let mut classes = Vec::new();
    for (at, &letter) in plain.iter().enumerate().filter(|(_, letter)| letter.is_ascii_lowercase()) {
        match (letter, plain.get(at + 1)) {
            (b'c', Some(b'e' | b'i' | b'y' | b'h')) => classes.push(b's'),
            (b'c', _) => classes.push(b'k'),
            (b'x', _) => classes.extend(b"ks"),
            _ => classes.push(CLASSES[usize::from(letter - b'a')]),
        }
        classes.pop_if(|class| *class == VOWEL && at > 0);
    }
    classes.dedup();
    classes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_has_the_same_keys_in_any_script() {
        for names in
            [["Colombo", "Коломбо", "Κολόμπο"], ["Pakistan", "பாகிஸ்தான்", "पाकिस्तान"], ["07", "7th", "७"]]
        {
            assert!(
                !keys(names[0]).is_empty() && names.iter().all(|name| keys(name) == keys(names[0])),
                "{names:?}"
            );
        }
        assert_ne!(keys("Colombo"), keys("Canberra"));
    }
}
