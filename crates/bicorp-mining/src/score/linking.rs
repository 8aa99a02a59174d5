//! Links the words of the training pairs, by competitive linking (Melamed) on Dice coefficients, the dictionary and
//! spelling.

use bicorp_base::{Both, Side};
use bicorp_math::SparseRows;
use foldhash::HashMap;
use rayon::prelude::*;

use super::look_alikes::Link;
use super::pair::Pair;
use super::parameters::WORDS;
use super::passage::Key;
use super::seeds::Seeds;
use super::table::{Table, keep_heaviest};

/// The links of each pair.
pub(super) fn link_pairs(seeds: &Seeds, pairs: &[&Pair]) -> Vec<Vec<Link>> {
    let candidates = associations(seeds, pairs);
    pairs.par_iter().map(|pair| competitive_links(&candidates, pair)).collect()
}

/// For each source key, the target keys that it may be linked to: those of the dictionary, and those with the best
/// Dice coefficient beyond chance, 2 (n(s, t) − n(s) n(t) / N − discount) / (n(s) + n(t)), counted in pairs.
fn associations(seeds: &Seeds, pairs: &[&Pair]) -> Table {
    let Both { source: (sources, source_keys), target: (targets, target_keys) } =
        Both::in_parallel(|side| incidence(pairs, side));
    let (postings, target_counts) = (sources.transposed(), targets.column_counts());
    let row = |(together, seen): &mut (Vec<u32>, Vec<u32>), source: usize| {
        let containing = postings.row(source);
        for (target, _) in containing.iter().flat_map(|(pair, _)| targets.row(pair as usize).iter()) {
            if together[target as usize] == 0 {
                seen.push(target);
            }
            together[target as usize] += 1;
        }
        let mut row = Vec::new();
        for target in seen.drain(..).map(|target| target as usize) {
            let both = std::mem::take(&mut together[target]) as f32;
            let (one, other) = (containing.iter().len() as f32, target_counts[target] as f32);
            let dice = 2.0 * (both - one * other / pairs.len() as f32 - WORDS.discount) / (one + other);
            if both > 1.0 && dice > WORDS.min_association {
                row.push((target_keys[target], dice));
            }
        }
        keep_heaviest(&mut row, WORDS.candidates);
        let listed = seeds.of(Side::Source, source_keys[source]).iter();
        row.extend(listed.map(|&(key, _)| (key, WORDS.seed_association)));
        keep_heaviest(&mut row, usize::MAX);
        (source_keys[source], row)
    };
    let scratch = || (vec![0; target_keys.len()], Vec::new());
    (0..source_keys.len()).into_par_iter().map_init(scratch, row).collect()
}

/// Pair × key, and the key of each column.
fn incidence(pairs: &[&Pair], side: Side) -> (SparseRows, Vec<Key>) {
    let mut columns: Vec<Key> =
        pairs.iter().flat_map(|pair| &pair.sides[side].keys).map(|&(key, _)| key).collect();
    columns.sort_unstable();
    columns.dedup();
    let ids: HashMap<Key, u32> = columns.iter().copied().zip(0..).collect();
    let mut rows = SparseRows::new(columns.len());
    for pair in pairs {
        let distinct = pair.sides[side].keys.chunk_by(|one, next| one.0 == next.0);
        rows.push(distinct.map(|same| (ids[&same[0].0], 1.0)));
    }
    (rows, columns)
}

/// Links words one to one, the strongest association first.
fn competitive_links(candidates: &Table, pair: &Pair) -> Vec<Link> {
    let Both { source, target } = &pair.sides;
    let by_spelling = |link: &Link| Link { weight: link.weight * WORDS.seed_association, ..*link };
    let mut links: Vec<Link> = pair.look_alikes.iter().map(by_spelling).collect();
    for &(key, word) in &source.keys {
        for &(translation, weight) in &candidates[&key] {
            let link = |partner| Link { words: Both::new(word as usize, partner), weight };
            links.extend(target.words_with(translation).map(link));
        }
    }
    for link in &mut links {
        let distance = (source.position(link.words.source) - target.position(link.words.target)).abs();
        link.weight *= 1.0 - WORDS.distortion * distance;
    }
    links.sort_by(|one, other| other.weight.total_cmp(&one.weight));
    let mut is_taken = pair.sides.as_ref().map(|passage| vec![false; passage.words.len()]);
    links.retain(|link| {
        let is_free = Side::BOTH.iter().all(|&side| !is_taken[side][link.words[side]]);
        Side::BOTH.into_iter().for_each(|side| is_taken[side][link.words[side]] |= is_free);
        is_free
    });
    links.shrink_to_fit();
    links
}

/// For each key of a side, its discounted links to each key of the other. A word's keys share its link.
pub(super) fn link_counts(pairs: &[&Pair], links: &[Vec<Link>], side: Side) -> Table {
    // The sum of the shares, and their number.
    let mut cells: HashMap<(Key, Key), (f32, f32)> = HashMap::default();
    for (pair, links) in pairs.iter().zip(links) {
        let (passage, other) = (&pair.sides[side], &pair.sides[side.other()]);
        for link in links {
            let partner = link.words[side.other()];
            for key in passage.keys_of(link.words[side]) {
                for translation in other.keys_of(partner) {
                    let cell = cells.entry((key, translation)).or_default();
                    *cell = (cell.0 + 1.0 / f32::from(other.words[partner].key_count), cell.1 + 1.0);
                }
            }
        }
    }
    let mut table = Table::default();
    for ((key, translation), (shares, count)) in cells {
        table.entry(key).or_default().push((translation, shares * (1.0 - WORDS.discount / count)));
    }
    table
}
