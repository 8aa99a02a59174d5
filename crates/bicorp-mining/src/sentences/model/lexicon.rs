//! The lexicon: the seed probabilities as a prior, updated by the link counts.

use bicorp_base::{Both, Side};
use bicorp_math::SparseRows;
use rayon::prelude::*;

use super::link_counts::LinkCounts;
use super::links::{Link, Links};
use crate::sentences::parameters::LEXICON;
use crate::sentences::store::SentenceStore;

/// The links of each side. A link's lift is p(commoner key | rarer key) / p(commoner key).
pub(super) fn lexicon(stores: &Both<SentenceStore>, seeds: &SparseRows, counts: &LinkCounts) -> Both<Links> {
    let frequencies = stores.as_ref().map(|store| &store.keys.frequencies);
    let of_source = |source: usize| {
        let mut cells = Vec::new();
        let seeded = seeds.row(source).iter().map(|(target, seed)| (target, seed, 0.0));
        let counted = counts.links.row(source).iter().map(|(target, count)| (target, 0.0, count));
        let mut known: Vec<(u32, f32, f32)> = seeded.chain(counted).collect();
        known.sort_by_key(|known| known.0);
        for same in known.chunk_by(|one, next| one.0 == next.0) {
            let (key, seed, count) = (same[0].0, same[0].1, same[same.len() - 1].2);
            let keys = Both::new(source, key as usize);
            let rarer = if frequencies.source[keys.source] < frequencies.target[keys.target] {
                Side::Source
            } else {
                Side::Target
            };
            let occurrences = counts.occurrences[rarer][keys[rarer]] as f32;
            let by_chance = frequencies[rarer.other()][keys[rarer.other()]];
            let lift = |left_out: f32| {
                translation_probability(seed, count - left_out, occurrences - left_out) / by_chance
            };
            if lift(0.0) > LEXICON.min_lift {
                cells.push((source as u32, Link { key, lift: lift(0.0), held_out: lift(1.0) }));
            }
        }
        cells
    };
    let cells: Vec<_> = (0..seeds.height()).into_par_iter().flat_map_iter(of_source).collect();
    let forward = Links::new(seeds.height(), cells);
    let backward = forward.reversed(seeds.width());
    Both::new(forward, backward)
}

/// (links + k × seed) / (occurrences + k), where k is the seed's pseudocount.
fn translation_probability(seed: f32, links: f32, occurrences: f32) -> f32 {
    // Keys with no seed are only linked once they have co-occurred twice, so the first link is no evidence.
    let links = (links - f32::from(seed < LEXICON.min_seed_probability)).max(0.0);
    (links + LEXICON.seed_pseudocount * seed) / (occurrences.max(links) + LEXICON.seed_pseudocount)
}
