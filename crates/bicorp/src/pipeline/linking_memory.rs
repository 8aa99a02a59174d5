//! The memory that linking words takes. Most of it is for the pairs of a source and a target token, and for
//! the table of the distinct ones among them.

use std::hash::BuildHasher;

use bicorp_base::Both;
use bicorp_index::Bitext;
use bicorp_text::{Analysis, Analyzer};
use foldhash::HashSet;
use foldhash::quality::FixedState;
use rayon::prelude::*;

use super::parameters::LINKING_MEMORY as COST;

pub(super) fn linking_bytes(bitext: &Bitext) -> u64 {
    let analyzers = bitext.languages().map(|language| Analyzer::new(language, Analysis::Standard));
    let (mut tokens, mut token_pairs, mut sampled) = (0, 0, HashSet::default());
    for block in bitext.pairs().chunks(COST.block_pairs) {
        let keys =
            block.par_iter().map(|pair| Both::from_fn(|side| keys(&pair.texts[side], &analyzers[side])));
        for Both { source, target } in keys.collect::<Vec<_>>() {
            tokens += (source.len() + target.len()) as u64;
            if source.len().max(target.len()) <= COST.max_tokens {
                token_pairs += (source.len() * target.len()) as u64;
                // A pair of words is in the sample wherever it occurs, so the distinct ones scale up.
                let cells =
                    source.iter().flat_map(|one| target.iter().map(move |other| one.rotate_left(32) ^ other));
                sampled.extend(cells.filter(|cell| cell % COST.sampled_one_in == 0));
            }
        }
    }
    COST.per_pair * bitext.pairs().len() as u64
        + COST.per_token * tokens
        + COST.per_token_pair * token_pairs
        + COST.per_cell * COST.sampled_one_in * sampled.len() as u64
}

/// A hash for each word and mark. A word's first letters stand for its stem.
fn keys(text: &str, analyzer: &Analyzer) -> Vec<u64> {
    let (hasher, mut keys, mut end) = (FixedState::default(), Vec::new(), 0);
    let marks = |gap: &str| {
        gap.chars().filter(|c| !c.is_whitespace()).map(|mark| hasher.hash_one(mark)).collect::<Vec<_>>()
    };
    analyzer.find_words(text, |span| {
        keys.extend(marks(text.get(end..span.start).unwrap_or_default()));
        end = span.end;
        let letters = text[span].chars().take(COST.stem_letters).flat_map(char::to_lowercase);
        keys.push(letters.fold(0, |key: u64, letter| hasher.hash_one((key, letter))));
    });
    keys.extend(marks(&text[end..]));
    keys
}
