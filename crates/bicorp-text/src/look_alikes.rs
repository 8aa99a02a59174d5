//! The terms of two vocabularies that look alike: the same names and numbers, and cognates by their `spelling`.

use bicorp_base::{Both, Side};
use bicorp_math::{Scored, load_balanced};
use deunicode::deunicode;
use foldhash::HashMap;
use rayon::prelude::*;

use crate::parameters::{COGNATES, Cognates};
use crate::spelling::{Spelling, SpellingIndex, weighted_ngrams};
use crate::vocabulary::Vocabulary;

/// Pairs of terms, each with a weight from 0 to 1 for how alike they are.
pub fn look_alikes(vocabularies: Both<&Vocabulary>) -> Vec<(Both<u32>, f32)> {
    let mut pairs = same_symbols(vocabularies);
    let spellings = Both::in_parallel(|side| {
        vocabularies[side].terms.iter().map(|term| Spelling::of_stem(&term.stem)).collect::<Vec<_>>()
    });
    // The larger vocabulary gives the queries, so that each of its many forms gets its own candidates.
    let side = if spellings.source.len() > spellings.target.len() { Side::Source } else { Side::Target };
    let (queries, others) = (&spellings[side], &spellings[side.other()]);
    let (ngrams, index) =
        rayon::join(|| weighted_ngrams(queries), || SpellingIndex::new(others, COGNATES.max_postings));
    let cognates = |sums: &mut _, word: usize| {
        let found = index.0.candidates(ngrams.row(word), COGNATES.query_ngrams, COGNATES.candidates, sums);
        let pair = |other: &Scored| {
            let weight = cognate_weight(queries[word].similarity(&others[other.index]))?;
            Some((Both::from_fn(|of| if of == side { word } else { other.index } as u32), weight))
        };
        found.iter().filter_map(pair).collect::<Vec<_>>()
    };
    let words = load_balanced((0..queries.len()).into_par_iter());
    pairs.par_extend(words.map_init(|| index.accumulator(), cognates).flatten_iter());
    pairs
}

fn cognate_weight(similarity: f32) -> Option<f32> {
    let Cognates { min_similarity: min, weight_power: power, .. } = COGNATES;
    (similarity > min).then(|| ((similarity - min) / (1.0 - min)).powf(power))
}

/// Terms that are the same, or that hold the same number however it is punctuated.
pub fn same_symbols(vocabularies: Both<&Vocabulary>) -> Vec<(Both<u32>, f32)> {
    let symbols = |stem: &str| {
        if !stem.starts_with(char::is_numeric) {
            return vec![(stem.to_owned(), 1.0)];
        }
        let plain = deunicode(stem);
        let groups: Vec<&str> =
            plain.split(|c: char| !c.is_ascii_digit()).filter(|g| !g.is_empty()).collect();
        let whole = (
            groups.concat(),
            if plain.contains(char::is_alphabetic) { COGNATES.suffixed_number_weight } else { 1.0 },
        );
        // A space between thousands splits a number into words.
        let first = groups
            .first()
            .filter(|_| groups.len() > 1)
            .map(|&first| (first.to_owned(), COGNATES.partial_number_weight));
        [whole].into_iter().chain(first).collect()
    };
    let mut targets: HashMap<String, Vec<(u32, f32)>> = HashMap::default();
    for (id, term) in (0..).zip(&vocabularies.target.terms) {
        symbols(&term.stem)
            .into_iter()
            .for_each(|(symbol, weight)| targets.entry(symbol).or_default().push((id, weight)));
    }
    let mut pairs = Vec::new();
    for (id, term) in (0..).zip(&vocabularies.source.terms) {
        for (symbol, weight) in symbols(&term.stem) {
            let same = targets.get(&symbol).into_iter().flatten().filter(|other| weight.max(other.1) == 1.0);
            pairs.extend(same.map(|&(other, other_weight)| (Both::new(id, other), weight * other_weight)));
        }
    }
    pairs
}
